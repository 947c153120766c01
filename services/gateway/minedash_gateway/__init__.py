"""The HTTP and WebSocket frontend: it validates, limits and forwards."""
