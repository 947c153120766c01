"""The `minedash` command.

A command imports what it needs when it runs, so that no service pays for another's libraries
in start-up time or memory.
"""

from typing import Annotated

import typer

from minedash import __version__

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)

_SERVICES = "One service, configured by MINEDASH_* variables"


def _print_version(asked: bool) -> None:
    if asked:
        print(f"minedash {__version__}")
        raise typer.Exit


@app.callback()
def options(
    version: Annotated[
        bool,
        typer.Option(
            "--version", help="Print the version.", is_eager=True, callback=_print_version
        ),
    ] = False,
) -> None:
    """Mine Dash: everyone races the same guess-free minesweeper board."""


@app.command(rich_help_panel=_SERVICES)
def gateway() -> None:
    """Serve the web client and the WebSocket protocol."""
    from minedash_gateway.service import main

    main()


@app.command(rich_help_panel=_SERVICES)
def rooms() -> None:
    """Own the rooms, and keep them in Redis."""
    from minedash_rooms.service import main

    main()


@app.command(rich_help_panel=_SERVICES)
def boardgen() -> None:
    """Deal guess-free boards, and work out hints and reviews."""
    from minedash_boardgen.service import main

    main()


@app.command(rich_help_panel=_SERVICES)
def bots() -> None:
    """Play the bots' seats."""
    from minedash_bots.service import main

    main()
