"""The report as a page, a summary and JSON."""
