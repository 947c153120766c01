"""The real links, sessions and replicas in one process, on virtual time, under seeded faults."""
