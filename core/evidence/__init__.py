"""Measurements of whether the explanations can be believed."""
