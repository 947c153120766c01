"""A shared race, as one Redis string."""

from minedash.board.layout import Layout
from minedash.board.sizes import BoardSpec
from minedash.rules.model.record import LoggedMove, RaceRecord, RacerRecord, Start
from minedash_rooms.storage.records import schema, version_1
from minedash_rooms.storage.records.fields import dump, dump_standing, load
from minedash_rooms.storage.records.formats import StoredFormat

SHARE_FORMAT = StoredFormat(schema.StoredShare, [version_1.upgrade_share])


def write_share(record: RaceRecord) -> bytes:
    runs = [
        dump(
            racer,
            schema.StoredRun,
            standing=dump_standing(racer.standing),
            start=dump(racer.start, schema.StoredStart),
            moves=[tuple(move) for move in racer.moves],
        )
        for racer in record.racers
    ]
    spec, layout = dump(record.spec, schema.StoredSpec), dump(record.layout, schema.StoredLayout)
    share = dump(record, schema.StoredShare, spec=spec, layout=layout, racers=runs)
    return SHARE_FORMAT.wrap(share)


def read_share(stored: bytes) -> RaceRecord:
    share = SHARE_FORMAT.read(stored)
    racers = [
        load(
            RacerRecord,
            run,
            start=Start(**run["start"]),
            moves=[LoggedMove(*move) for move in run["moves"]],
        )
        for run in share["racers"]
    ]
    spec, layout = BoardSpec(**share["spec"]), Layout(**share["layout"])
    return load(RaceRecord, share, spec=spec, layout=layout, racers=racers)
