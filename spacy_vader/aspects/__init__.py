"""Aspect matching, attribution of sentiment to targets, opinions and aspect suggestion."""
