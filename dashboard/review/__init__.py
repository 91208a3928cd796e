"""The parts of the Import, Queue and Audit pages."""
