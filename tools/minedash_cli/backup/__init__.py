"""`minedash backup` and `minedash restore`."""
