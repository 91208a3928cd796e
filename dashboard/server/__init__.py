"""Starting the server, and deciding whom it answers."""
