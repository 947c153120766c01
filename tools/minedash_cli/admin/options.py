"""The option by which a command finds its server."""

from pathlib import Path
from typing import Annotated

import typer

DataDir = Annotated[
    Path | None,
    typer.Option(
        show_default="MINEDASH_NATS_URL if it is set, or else the directory that `serve` uses",
        help="The data directory of a running `minedash serve`.",
    ),
]
