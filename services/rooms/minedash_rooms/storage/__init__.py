"""Everything that outlives the process: Redis, and the saves that devices keep."""
