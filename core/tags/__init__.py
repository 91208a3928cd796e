"""Tags beyond the rules: the semantic tagger, and which tags tend to come first."""
