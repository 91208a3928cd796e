"""One file for each change to the tables, oldest first."""
