"""`minedash loadtest`: crowds of players who race real boards over the public protocol."""
