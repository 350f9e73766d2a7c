"""The top-level functions for strings. Each has a module, so that it imports only what it uses."""
