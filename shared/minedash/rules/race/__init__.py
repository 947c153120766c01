"""One game of any variant, from the deal to the standings."""
