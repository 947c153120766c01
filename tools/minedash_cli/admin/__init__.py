"""`minedash admin`: looking at a running server and acting on it, over NATS."""
