"""From a post to its sentences, words and mentions."""
