"""From sentences to the features that heads read. The one scoring path."""
