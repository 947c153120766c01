"""The file in the data directory by which other commands find a running stack's NATS."""

from pathlib import Path

from minedash_cli.launcher.private_file import write_private

_FILE_NAME = "nats-url"


def write_nats_address(directory: Path, url: str, ca_file: Path | None) -> None:
    one_line = " ".join(url.strip().splitlines())
    write_private(directory / _FILE_NAME, one_line, *([str(ca_file.absolute())] if ca_file else []))


def read_nats_address(directory: Path) -> tuple[str, Path | None] | None:
    """The URL, and the CA file if there is one. A launcher that was killed leaves them behind."""
    try:
        text = (directory / _FILE_NAME).read_text()
    except FileNotFoundError:
        return None
    url, _, ca_file = text.removesuffix("\n").partition("\n")
    return url, Path(ca_file) if ca_file else None


def remove_nats_address(directory: Path) -> None:
    (directory / _FILE_NAME).unlink(missing_ok=True)
