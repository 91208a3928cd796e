"""Continual learning: one file for each method, and the protocol that compares them."""
