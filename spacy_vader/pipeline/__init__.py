"""The spaCy components. Every pipeline imports this package, so it imports nothing itself."""
