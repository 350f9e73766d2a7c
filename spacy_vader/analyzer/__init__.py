"""Score strings without creating a Doc."""
