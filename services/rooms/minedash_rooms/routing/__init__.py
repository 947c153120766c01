"""Takes each request from a frontend to its room."""
