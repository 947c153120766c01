"""Passwords go in a file for its owner alone, since anyone can read a command line."""

from pathlib import Path


def write_private(path: Path, *lines: str) -> None:
    """A reader finds the whole file or none of it."""
    draft = path.with_name(f"{path.name}.draft")
    draft.unlink(missing_ok=True)
    draft.touch(mode=0o600)
    draft.write_text("\n".join(lines) + "\n")
    draft.replace(path)
