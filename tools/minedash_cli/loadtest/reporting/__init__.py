"""From a measurement to its verdict, its JSON, its summary and its page."""
