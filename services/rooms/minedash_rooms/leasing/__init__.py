"""Which shards this replica owns, and its commits to them."""
