"""The shards that a replica holds, and their rooms in memory."""
