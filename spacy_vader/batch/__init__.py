"""Batch scoring and the worker pool."""
