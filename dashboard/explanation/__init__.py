"""From a post's records to what a reader sees. `view` is the way in."""
