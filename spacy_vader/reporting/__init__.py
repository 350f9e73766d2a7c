"""The data of a report: what a corpus complains about, and whether it is getting worse."""
