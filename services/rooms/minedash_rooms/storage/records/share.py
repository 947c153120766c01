"""A shared race, as one Redis string. Since version 2, the data in its envelope is packed."""

from dataclasses import replace

from minedash.board.layout import Layout
from minedash.board.sizes import BoardSpec
from minedash.rules.model.log import Start
from minedash.rules.model.record import RaceRecord, RacerRecord
from minedash_rooms.storage.records import schema, version_1
from minedash_rooms.storage.records.fields import dump, dump_standing, load
from minedash_rooms.storage.records.formats import StoredFormat, unwrap
from minedash_rooms.storage.records.packing import pack_json, pack_rows, unpack_json, unpack_log

SHARE_FORMAT = StoredFormat(schema.StoredShare, [version_1.upgrade_share])


def write_share(record: RaceRecord) -> bytes:
    runs = [
        dump(
            racer,
            schema.StoredRun,
            standing=dump_standing(racer.standing),
            start=dump(racer.start, schema.StoredStart),
            moves="" if _follows_teammate(record.racers, index) else pack_rows(racer.moves.rows),
        )
        for index, racer in enumerate(record.racers)
    ]
    spec, layout = dump(record.spec, schema.StoredSpec), dump(record.layout, schema.StoredLayout)
    share = dump(record, schema.StoredShare, spec=spec, layout=layout, racers=runs)
    return SHARE_FORMAT.wrap(pack_json(share))


def read_share(stored: bytes) -> RaceRecord:
    version, data = unwrap(stored)
    is_packed = 1 < version <= SHARE_FORMAT.version
    share = SHARE_FORMAT.upgrade(version, unpack_json(data) if is_packed else data)
    racers = [
        load(RacerRecord, run, start=Start(**run["start"]), moves=unpack_log(run["moves"]))
        for run in share["racers"]
    ]
    for index, racer in enumerate(racers):
        if _follows_teammate(racers, index):
            racers[index] = replace(racer, moves=racers[index - 1].moves)
    spec, layout = BoardSpec(**share["spec"]), Layout(**share["layout"])
    return load(RaceRecord, share, spec=spec, layout=layout, racers=racers)


def _follows_teammate(racers: list[RacerRecord], index: int) -> bool:
    team = racers[index].standing["team"]
    return index > 0 and team is not None and racers[index - 1].standing["team"] == team
