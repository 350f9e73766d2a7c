"""Readers for corpora, lexicon files and aspects files."""
