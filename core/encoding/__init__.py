"""From windows of text to word and sentence vectors."""
