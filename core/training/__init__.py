"""From the data sets to a bundle."""
