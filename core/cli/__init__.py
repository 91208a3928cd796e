"""The commands of `postlens`, a file for each."""
