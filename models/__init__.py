"""Networks, losses, heads and the bundle format."""
