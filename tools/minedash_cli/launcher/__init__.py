"""Runs NATS, Redis and the services as local processes, for `serve`, tests and benchmarks."""


class LaunchError(Exception):
    """Why something could not be started, in one line for the person who asked."""
