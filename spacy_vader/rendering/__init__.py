"""HTML pages, charts and terminal output."""
