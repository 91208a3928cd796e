"""The review queue: a store of posts, an append-only log of decisions, and audits of both."""
