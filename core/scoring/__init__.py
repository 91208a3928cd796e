"""Scoring files of any length, in one process or on Ray."""
