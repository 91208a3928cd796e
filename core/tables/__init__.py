"""Reading and writing the files that users keep posts in."""
