"""The `minedash` command.

A command imports what it needs when it runs, so that no service pays for another's libraries
in start-up time or memory.
"""

from pathlib import Path
from typing import Annotated, Literal

import typer

from minedash import __version__
from minedash.board.sizes import MAX_SIDE, MIN_SIDE, RaceSize, Shape, most_mines
from minedash_cli.admin.commands import admin
from minedash_cli.backup.commands import backup, restore
from minedash_cli.bench.command import bench
from minedash_cli.loadtest.command import loadtest, loadtest_merge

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


@app.command()
def serve(
    host: Annotated[
        str, typer.Option(envvar="MINEDASH_HOST", help="The address to listen on.")
    ] = "0.0.0.0",
    port: Annotated[
        int, typer.Option(envvar="MINEDASH_PORT", min=1, max=65535, help="The port to listen on.")
    ] = 8080,
    data_dir: Annotated[
        Path | None,
        typer.Option(
            envvar="MINEDASH_DATA_DIR",
            show_default="~/.local/share/minedash",
            help="Where to keep rooms, shared races and logs.",
        ),
    ] = None,
) -> None:
    """Run the whole game on this machine, and print its address."""
    from minedash_cli.launcher import LaunchError
    from minedash_cli.launcher.serve import default_data_directory, serve

    try:
        serve(host, port, data_dir.expanduser() if data_dir else default_data_directory())
    except LaunchError as error:
        raise SystemExit(str(error)) from None


_Side = Annotated[int | None, typer.Option(min=MIN_SIDE, max=MAX_SIDE, help="Of a custom board.")]


@app.command()
def boards(
    size: Annotated[
        Literal[RaceSize, "custom"] | None,
        typer.Option(case_sensitive=False, help="The size of board.", show_default="easy"),
    ] = None,
    count: Annotated[int, typer.Option(min=0, max=10**9, help="How many to print.")] = 1,
    width: _Side = None,
    height: _Side = None,
    mines: Annotated[int | None, typer.Option(min=1, help="Of a custom board.")] = None,
) -> None:
    """Print guess-free race boards as JSON lines. A cell is row * width + column."""
    from minedash_cli.boards import print_boards

    if size != "custom" and not (width or height or mines):
        print_boards(size or "easy", count)
    elif size not in (None, "custom"):
        raise typer.BadParameter(f"--size {size} has its own width, height and mines.")
    elif not (width and height and mines):
        raise typer.BadParameter("A custom board needs --width, --height and --mines.")
    elif mines > (most := most_mines(width, height, no_guess=True)):
        raise typer.BadParameter(f"--mines can be at most {most} on a board of that size.")
    else:
        print_boards(Shape(width, height, mines), count)


app.add_typer(admin, name="admin")
app.command()(backup)
app.command()(restore)
app.command()(loadtest)
app.command()(loadtest_merge)
app.command()(bench)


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
