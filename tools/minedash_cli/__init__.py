"""The `minedash` command."""
