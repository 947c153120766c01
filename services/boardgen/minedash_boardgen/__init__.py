"""The worker pool that deals guess-free boards and analyses finished games."""
