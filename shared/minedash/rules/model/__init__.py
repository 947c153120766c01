"""A room as data, and the events that changing it gives rise to."""
