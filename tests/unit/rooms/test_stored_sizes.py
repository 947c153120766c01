"""What a room or a shared race takes in Redis has a bound, and a change writes little."""

from random import Random

from minedash.rules.model.log import ACTIONS, LoggedMove, MoveLog
from minedash.rules.race import ranking
from minedash_rooms.storage.records.room import RoomWriter, read_room
from minedash_rooms.storage.records.share import read_share, write_share
from tests.support.crowded import crowded_race
from tests.support.table import MINE, Table


class Hash:
    def __init__(self, room):
        self._room, self._writer, self.fields = room, RoomWriter(None), {}
        self.store()

    def store(self):
        """Returns the names of the fields that were written."""
        write = self._writer.everything(self._room)
        self.fields = {} if write.replace else self.fields
        self.fields |= {name.encode(): value for name, value in write.fields.items()}
        assert read_room(self.fields)[0] == self._room
        return set(write.fields)


def test_full_logs_of_random_moves_take_under_five_and_a_half_bytes_a_move():
    table, rng = crowded_race(racers=2), Random(0)
    for seat, racer in table.race.racers.items():
        racer.board.log = MoveLog.of(
            LoggedMove(at_ms, rng.choice(ACTIONS), rng.randrange(143), n // 10, seat)
            for n, at_ms in enumerate(sorted(rng.sample(range(900_000), 1000)))
        )
    record = ranking.record(table.race)
    stored = write_share(record)
    assert len(stored) < 2 * 5500 + 1000
    assert read_share(stored) == record
    assert write_share(read_share(stored)) == stored
    assert sum(map(len, Hash(table.room).fields.values())) < 2 * 5500 + 4000


def test_a_rename_after_the_race_writes_neither_logs_nor_standings_nor_other_boards():
    table = crowded_race(racers=3)
    stored = Hash(table.room)
    table.send("Racer 1", "rename", name="Bea")
    assert stored.store() == {"room", "board:2"}


def test_those_who_come_and_go_in_a_race_leave_nothing_behind_to_pile_up():
    table = Table.racing("Ann", "Bob")
    stored = Hash(table.room)
    for n in range(5):
        table.join(f"Guest {n}")
        for _ in range(40 - 9 * n):
            table.move(f"Guest {n}", "flag", MINE)
        assert stored.store() == {"room", "board:3", "position:3", "log:3"}
        table.send("Ann", "remove_seat", seat=table.seats[f"Guest {n}"])
        assert stored.store() == {"room"}


def test_a_move_on_a_team_of_32_writes_only_the_board_and_whoever_made_it():
    table = Table.racing(*(f"P{n}" for n in range(32)), teams=1)
    writer = RoomWriter(None)
    writer.everything(table.room)
    table.move("P7", "flag", MINE)
    write = writer.moves(table.room, [table.seats["P7"]])
    assert set(write.fields) == {"position:1", "teammate:1.7"}
    assert sum(map(len, write.fields.values())) < 1000
