"""DepressionX's own knowledge graph, from REBEL and Wikipedia."""
