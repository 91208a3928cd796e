"""The parts of the pages about heads."""
