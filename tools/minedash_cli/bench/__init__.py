"""`minedash bench`: measures private stacks on this machine against the project's targets."""
