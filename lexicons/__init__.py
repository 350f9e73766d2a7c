"""The bundled lexicons: one directory of data for each language."""
