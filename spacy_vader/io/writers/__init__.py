"""One writer for each output format of `score`, and the checks on the output path."""
