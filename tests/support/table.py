"""A room under test: boards drawn in ASCII, people called by name, and time moved by hand."""

from itertools import count

from minedash.board.layout import Layout
from minedash.board.sizes import RACE_PRESETS
from minedash.protocol import client
from minedash.rules import machine, views
from minedash.rules.model import events
from minedash.rules.race import ranking


def drawn(picture):
    return "".join(picture.split())


def layout_of(picture):
    """`*` is a mine, and `o` the opening."""
    rows, cells = picture.split(), drawn(picture)
    mines = tuple(cell for cell, shown in enumerate(cells) if shown == "*")
    return Layout(len(rows[0]), len(rows), mines, max(cells.find("o"), 0))


# Easy's size. The opening uncovers the top four rows, and leaves 27 safe cells.
EASY = layout_of("""
    o......
    .......
    .......
    .......
    *.*.*.*
    .*.*.*.
    ...*...
    .......
    .......
""")
MINE, OTHER_MINE = 28, 30
SAFE, OTHER_SAFE = 29, 31
# Hard's size. The opening uncovers all but the last rows.
_SHAPE = RACE_PRESETS["hard"]
HARD_MINES = range(_SHAPE.area - 2 * _SHAPE.mines, _SHAPE.area, 2)
HARD = Layout(_SHAPE.width, _SHAPE.height, tuple(HARD_MINES), 0)
TODAY = "2027-03-27"
KEY = "the-key-of-a-device"


def token_of(name):
    return f"token-of-{name}".ljust(16, "_")


class RacerAndBoard:
    """Reads the fields of both."""

    def __init__(self, racer):
        self._racer = racer

    def __getattr__(self, name):
        return getattr(self._racer if hasattr(self._racer, name) else self._racer.board, name)


class Table:
    def __init__(self, host="Ann", *guests, game="race", **fields):
        self.now = 1_000_000
        self.room = machine.new_room("KWPTR")
        self.events = []
        self.connections, self.seats = {}, {}
        self._numbers = count(1)
        if host:
            self.create(host, game, TODAY, **fields)
        for guest in guests:
            self.join(guest)

    @classmethod
    def racing(cls, *names, **options):
        table = cls(*names)
        table.start(**options)
        return table

    @classmethod
    def attempting(cls, name, *, counts=True, **fields):
        """The day's board, at the end of its countdown."""
        table = cls(name, game="daily", **{"key": KEY} | fields)
        table.deal_days_board(counts=counts)
        table.wait(3)
        return table

    def create(self, name, game, day, **fields):
        entry = client.Create(protocol=1, game=game, name=name, **fields)
        self.open(machine.create, name, entry, day)

    def open(self, opener, name, entry, *source):
        connection = self._connect(name)
        self._note(opener(self.room, self.now, connection, entry, token_of(name), *source), name)

    def enter(self, name, entry):
        """Returns the error's code, if the entry is refused."""
        before = self.connections.get(name)
        happened = machine.enter(self.room, self.now, self._connect(name), entry, token_of(name))
        refusal = self._note(happened, name)
        if refusal and before:
            self.connections[name] = before
        return refusal

    def join(self, person, **fields):
        fields.setdefault("name", person)
        return self.enter(person, client.Join(protocol=1, code="KWPTR", **fields))

    def rejoin(self, name, **fields):
        entry = client.Rejoin(protocol=1, code="KWPTR", token=token_of(name), **fields)
        return self.enter(name, entry)

    def watch(self, name):
        return self.enter(name, client.Watch(protocol=1, code="KWPTR"))

    def play_bot(self, name, seat):
        """The bots service takes the seat."""
        return self._note(
            machine.take_bot_seat(self.room, self.now, self._connect(name), seat), name
        )

    def drop(self, *names):
        self._note(machine.drop(self.room, self.now, [self.connections[n] for n in names]))

    def send(self, who, kind, **fields):
        """Returns the error's code, if the command is refused."""
        command = client.CLIENT_MESSAGE.validate_python({"type": kind, **fields})
        return self._note(machine.command(self.room, self.now, self.connections[who], command), who)

    def move(self, name, action, cell, **fields):
        fields |= {"race": self.race.number, "seq": self.racer(name).seq + 1}
        return self.send(name, "move", action=action, cell=cell, **fields)

    def clear(self, name):
        for cell, shown in enumerate(self.race.layout.solution):
            if shown != "*" and not self.racer(name).cells[cell].isdigit():
                assert self.move(name, "uncover", cell) is None

    def deal(self, layout=EASY):
        self._note(machine.deliver_board(self.room, self.now, self.room.board_request, layout))

    def deal_days_board(self, layout=HARD, *, counts=True):
        self._note(machine.deliver_days_board(self.room, self.now, layout, counts))

    def post(self):
        """The table has taken the room's result."""
        self._note(machine.confirm_posting(self.room, self.now))

    def cut_off(self, name, silent_s):
        """Their gateway has gone."""
        self.wait(silent_s)
        connections = [self.connections[name]]
        self._note(machine.cut_off(self.room, self.now, connections, round(silent_s * 1000)))

    def take_hint(self, name):
        """Asks, and plays boardgen's part."""
        assert self.send(name, "get_hint") is None
        return self.give_hint(name, self.race.number)

    def give_hint(self, name, race):
        hint = {"type": "hint", "race": race, "proof": None}
        return self._note(
            machine.deliver_hint(self.room, self.now, self.connections[name], None, hint), name
        )

    def count_down(self, **options):
        host = next(name for name, seat in self.seats.items() if seat == self.room.host)
        self.send(host, "open_setup")
        self.send(host, "set_options", size="easy", **options)
        assert self.send(host, "start_race") is None
        self.deal()

    def start(self, **options):
        self.count_down(**options)
        if self.room.phase == "countdown":
            self.wait(3)

    def wait(self, seconds):
        self.now += round(seconds * 1000)
        self._note(machine.tick(self.room, self.now))

    def outage(self, seconds):
        since, self.now = self.now, self.now + round(seconds * 1000)
        self._note(machine.recover(self.room, self.now, since))

    @property
    def race(self):
        return self.room.race

    @property
    def clock_ms(self):
        return self.race.clock.read(self.now)

    @property
    def host(self):
        return self.room.seats[self.room.host].name

    def racer(self, name):
        return RacerAndBoard(self.race.racers[self.seats[name]])

    def board(self, name):
        seat = self.room.seats.get(self.seats[name])
        racer = self.race.racers[self.seats[name]]
        return views.board_view(self.race, racer, lookahead=bool(seat and seat.lookahead))

    def view(self, name):
        miniatures = views.sees_miniatures(self.race, self.seats.get(name))
        return views.room_view(self.room, self.now, miniatures=miniatures)

    def places(self):
        return [(standing["place"], standing["name"]) for standing in self.race.standings]

    def errors(self, name):
        refused = (event for event in self.events if isinstance(event, events.Refused))
        return [event.error for event in refused if event.connection == self.connections[name]]

    def _connect(self, name):
        self.connections[name] = ("frontend", next(self._numbers))
        return self.connections[name]

    def _note(self, happened, name=None):
        self.events += happened
        for event in happened:
            if getattr(event, "connection", ()) == self.connections.get(name):
                if isinstance(event, events.Refused):
                    return event.error["code"]
                if isinstance(event, events.Admitted):
                    self.seats[name] = event.seat
        return None


def challenge_of(original, **fields):
    table = Table(None)
    entry = client.Challenge(protocol=1, share="s" * 16, name="Cat", **fields)
    table.open(machine.challenge, "Cat", entry, ranking.record(original.race))
    return table
