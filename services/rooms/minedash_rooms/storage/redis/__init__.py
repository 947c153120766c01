"""Every call to Redis. docs/architecture.md lists the keys."""
