"""Readers and writers for users' files, and validation of their texts and labels."""
