"""A room as an operator sees it."""

from minedash.bus.admin import RaceDetails, RoomDetails, RoomSummary, SeatDetails
from minedash.rules.model.race import Race
from minedash.rules.model.room import Room, Seat
from minedash_rooms.hosting.shard import Shard


def summary(shard: Shard, code: str) -> RoomSummary:
    """From the index alone if the room is not in memory, so that a listing reads no room."""
    since = shard.index.listings[code].deserted_since
    deserted_s = None if since is None else (shard.now - shard.idle_ms - since) // 1000
    if code not in shard.rooms:
        return RoomSummary(code, deserted_s=deserted_s, readable=code not in shard.unreadable)
    room = shard.rooms[code].room
    return RoomSummary(
        code=code,
        mode=room.variant.name,
        phase=room.phase,
        players=sum(seat.kind == "human" for seat in room.clients_present()),
        bots=sum(seat.kind == "bot" for seat in room.seats.values()),
        watchers=len(room.watchers),
        host=room.seats[room.host].name if room.host in room.seats else None,
        deserted_s=deserted_s,
    )


def details(room: Room, now: int) -> RoomDetails:
    race = room.race
    spec = race.spec if race else room.options.spec
    return RoomDetails(
        code=room.code,
        mode=room.variant.name,
        phase=room.phase,
        locked=room.locked,
        watchers=len(room.watchers),
        width=spec.width,
        height=spec.height,
        mines=spec.mines,
        penalty=race.penalty if race else room.options.penalty,
        race=_race_details(race, now) if race else None,
        seats=[_seat_details(room, seat, now) for seat in room.seats.values()],
    )


def _race_details(race: Race, now: int) -> RaceDetails:
    day, share = (race.entry.day, race.entry.share) if race.entry else (None, None)
    return RaceDetails(race.number, race.clock.read(now) / 1000, day, share)


def _seat_details(room: Room, seat: Seat, now: int) -> SeatDetails:
    race = room.race
    racer = race.racers.get(seat.number) if race else None
    return SeatDetails(
        seat=seat.number,
        name=seat.name,
        kind=seat.kind,
        host=seat.number == room.host,
        away_s=None if seat.away_since is None else (now - seat.away_since) // 1000,
        score=seat.score,
        status=racer.status if racer else None,
        percent=race.percent(racer.board.uncovered) if race and racer else None,
    )
