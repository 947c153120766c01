import re
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from minedash.board.sizes import CLASSIC_SHAPES, RACE_SHAPES
from minedash.protocol.client import ClientMessage
from minedash.protocol.review import Puzzle
from minedash.protocol.server import ServerInfo, ServerMessage, SharedRace
from minedash.protocol.tables import ChallengeTable, Daily, RunReplay

ROOT = Path(__file__).parents[2]
each_page = pytest.mark.parametrize(
    "page", sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]), ids=lambda p: p.name
)


def words_of(schema):
    """Every field name and fixed value."""
    if isinstance(schema, list):
        for item in schema:
            yield from words_of(item)
    elif isinstance(schema, dict):
        yield from schema.get("properties", ())
        yield from map(str, schema.get("enum", [schema["const"]] if "const" in schema else ()))
        yield from words_of(list(schema.values()))


def test_the_protocol_page_names_every_message_field_value_and_error():
    answers = ServerInfo | SharedRace | Puzzle | Daily | RunReplay | ChallengeTable
    schema = TypeAdapter(ClientMessage | ServerMessage | answers).json_schema()
    page = (ROOT / "docs" / "protocol.md").read_text()
    assert set(words_of(schema)) - set(re.findall(r"`(\w+)\??`", page)) == set()


def test_the_rules_page_has_every_preset_as_it_is_dealt():
    page = (ROOT / "docs" / "rules.md").read_text("utf-8")
    rows = re.findall(r"^\| (\w+) \|( \d+ \u00d7 .*)", page, re.MULTILINE)
    listed = [(name.lower(), *map(int, re.findall(r"\d+", figures))) for name, figures in rows]
    races = [
        (size, s.width, s.height, s.mines, s.limit_s / 60, *s.opening_percent, *s.three_bv)
        for size, s in RACE_SHAPES.items()
    ]
    classic = [(size, s.width, s.height, s.mines) for size, s in CLASSIC_SHAPES.items()]
    assert listed == races + classic


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@each_page
def test_every_link_between_the_pages_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors_of(target), f"{path}#{anchor}"


@pytest.fixture(scope="module")
def source_paths():
    folders = ("shared", "services", "tools", "tests", "docs")
    return [path.as_posix() for folder in folders for path in (ROOT / folder).rglob("*")]


@each_page
def test_every_source_file_that_a_page_names_is_there(page, source_paths):
    """A page may leave out the start of a path."""
    named = re.findall(r"`(\w[\w./-]*\.(?:py|js|lua|css))`", page.read_text())
    assert [name for name in named if not any(p.endswith(f"/{name}") for p in source_paths)] == []
