"""The HTTP and WebSocket edge: it validates, limits and forwards."""
