"""A crowd shared out among processes, so that it can use several cores."""
