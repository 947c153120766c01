"""A room's match, as a part of its envelope."""

from typing import Any

from minedash.rules.model.match import Match, Side, Tally
from minedash_rooms.storage.records import schema
from minedash_rooms.storage.records.fields import dump, load


def dump_match(match: Match) -> Any:
    return dump(
        match,
        schema.StoredMatch,
        sides=[dump(side, schema.StoredSide) for side in match.sides.values()],
        tallies=[dump(tally, schema.StoredTally) for tally in match.tallies.values()],
        podium=None if match.podium is None else list(match.podium.items()),
    )


def load_match(record: schema.StoredMatch) -> Match:
    return load(
        Match,
        record,
        sides={side["number"]: Side(**side) for side in record["sides"]},
        tallies={tally["seat"]: Tally(**tally) for tally in record["tallies"]},
        podium=None if record["podium"] is None else dict(record["podium"]),
    )
