"""What the gateway answers over HTTP to browsers and chat apps."""
