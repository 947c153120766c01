"""`minedash backup` and `restore`. As in `main`, each imports what it needs when it runs."""

from pathlib import Path
from typing import Annotated

import typer

from minedash_cli.admin.options import DataDir


def backup(
    file: Annotated[str, typer.Argument(help="Where to write it, or - for standard output.")],
    data_dir: DataDir = None,
) -> None:
    """Back up a running server: shared races, tables, and the key to saved games."""
    from minedash_cli.backup.saving import back_up

    back_up(_path(file), data_dir)


def restore(
    file: Annotated[str, typer.Argument(help="A backup, or - for standard input.")],
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Where the server has something newer, replace it.")
    ] = False,
    data_dir: DataDir = None,
) -> None:
    """Add what is in a backup to a running server."""
    from minedash_cli.backup.restoring import restore_from

    restore_from(_path(file), data_dir, overwrite=overwrite)


def _path(file: str) -> Path | None:
    return None if file == "-" else Path(file).expanduser()
