"""The data sets behind the shipped heads."""
