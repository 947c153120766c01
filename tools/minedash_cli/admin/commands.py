"""The commands of `minedash admin`. As in `main`, each imports what it needs when it runs."""

import io
import sys
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from minedash_cli.admin.options import DataDir
from minedash_cli.plurals import counted

if TYPE_CHECKING:
    from minedash.bus.calls import A, Call, Q

admin = typer.Typer(no_args_is_help=True)

_Code = Annotated[str, typer.Argument(help="The room's code, or its invite link.")]
_Json = Annotated[bool, typer.Option("--json", help="Print JSON, for scripts.")]


@admin.callback()
def options(context: typer.Context, data_dir: DataDir = None) -> None:
    """Look at a running server, and act on it."""
    context.default_map = {str(context.invoked_subcommand): {"data_dir": data_dir}}
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


@admin.command()
def rooms(as_json: _Json = False, data_dir: DataDir = None) -> None:
    """List every room, the fullest first."""
    from minedash_cli.admin import printing
    from minedash_cli.admin.rooms import list_rooms
    from minedash_cli.admin.server import run_on_server

    found = run_on_server(data_dir, list_rooms)
    if as_json:
        print(printing.as_json(found.rooms))
        return
    _print_lines([*printing.room_lines(found.rooms), printing.totals(found.rooms)])
    if True in found.draining:
        print("Draining: no room opens until `minedash admin drain --undo`.")


@admin.command()
def show(code: _Code, as_json: _Json = False, data_dir: DataDir = None) -> None:
    """Show one room: its board's size, its race and its seats."""
    from minedash.bus.admin import SHOW_ROOM
    from minedash_cli.admin import arguments, printing

    room = _ask(data_dir, SHOW_ROOM, arguments.room_code(code))
    _print_lines([printing.as_json(room)] if as_json else printing.details_lines(room))


@admin.command()
def close(code: _Code, data_dir: DataDir = None) -> None:
    """Close a room at once, and tell those who are in it."""
    from minedash.bus.admin import CLOSE_ROOM
    from minedash_cli.admin import arguments

    code = arguments.room_code(code)
    told = _ask(data_dir, CLOSE_ROOM, code)
    print(f"Closed {code}, and told {counted(told, 'screen')}.")


@admin.command()
def unshare(
    link: Annotated[str, typer.Argument(help="The shared race's link, or its id.")],
    data_dir: DataDir = None,
) -> None:
    """Take a shared race down, with its table."""
    from minedash.bus.admin import UNSHARE
    from minedash_cli.admin import arguments

    _ask(data_dir, UNSHARE, arguments.share_id(link))
    print("Taken down. The link now says so.")


@admin.command()
def unlist(
    name: Annotated[list[str], typer.Argument(help="As the table shows it, in any case.")],
    day: Annotated[
        datetime | None,
        typer.Option(formats=["%Y-%m-%d"], show_default="today and yesterday", help="Whose table."),
    ] = None,
    link: Annotated[
        str | None, typer.Option(help="A shared race's link, for its table instead.")
    ] = None,
    data_dir: DataDir = None,
) -> None:
    """Take a name out of the day's table, or a shared race's. The result stays, with no name."""
    from minedash.bus.admin import UNLIST, Unlisting
    from minedash_cli.admin import arguments, printing

    if day and link:
        raise typer.BadParameter("Give --day or --link, not both.")
    share = None if link is None else arguments.share_id(link)
    wanted = Unlisting(arguments.one_line(name), share, day.date().isoformat() if day else None)
    rows, shown = _ask(data_dir, UNLIST, wanted), printing.as_text(wanted.name)
    if not rows:
        tip = (
            "If it is in the race itself, use `unshare`." if link else "For a link's, give --link."
        )
        raise SystemExit(f"No row of the table has that name. {tip}")
    print(f"Unlisted {counted(rows, 'row')} named {shown}")


@admin.command()
def announce(
    text: Annotated[list[str] | None, typer.Argument(help="One short line.")] = None,
    minutes: Annotated[int, typer.Option(min=1, max=7 * 24 * 60, help="How long it shows.")] = 10,
    clear: Annotated[bool, typer.Option("--clear", help="Withdraw it instead.")] = False,
    data_dir: DataDir = None,
) -> None:
    """Show a message in every room, and to those who enter one meanwhile."""
    from minedash.bus.admin import ANNOUNCE, Announcing
    from minedash_cli.admin import arguments

    if clear and text:
        raise typer.BadParameter("Give the text or --clear, not both.")
    line = None if clear else arguments.announcement(text or [])
    _ask(data_dir, ANNOUNCE, Announcing(line, 60 * minutes))
    print(f"Showing for {counted(minutes, 'minute')}." if line else "Withdrawn.")


@admin.command()
def drain(
    undo: Annotated[bool, typer.Option("--undo", help="Let rooms open again.")] = False,
    data_dir: DataDir = None,
) -> None:
    """Let no new room open, until this is undone. Those that are open play on."""
    from minedash_cli.admin.printing import totals
    from minedash_cli.admin.rooms import set_draining
    from minedash_cli.admin.server import run_on_server

    found = run_on_server(data_dir, lambda server: set_draining(server, not undo))
    if undo:
        print("Rooms can open again.")
    else:
        print("No room opens until `minedash admin drain --undo`, even after a restart.")
        print(f"Still open: {totals(found.rooms)}")


def _ask(data_dir: Path | None, call: "Call[Q, A]", question: "Q") -> "A":
    from minedash_cli.admin.server import run_on_server

    return run_on_server(data_dir, lambda server: server.ask(call, question))


def _print_lines(lines: Iterable[str]) -> None:
    print("\n".join(lines))
