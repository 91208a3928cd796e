"""Measuring a head on labelled posts that it was not trained on."""
