"""An explanation as a page and in a terminal."""
