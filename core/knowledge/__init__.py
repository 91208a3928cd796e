"""The knowledge graph of DepressionX: concepts, sourced edges, and links from posts to them."""
