"""Stand-ins for the clock, NATS and Redis, whose every delay and fault a seed decides."""
