"""A shard's rooms in memory: from the rules' events to writes and messages."""
