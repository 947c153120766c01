"""Which games the players play, and how many of them ask for reviews and lookahead."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, get_args

Game = Literal["race", "teams", "solo", "daily"]

TYPICAL = "race=45,teams=15,solo=25,daily=15,reviews=30,lookahead=50"


class Traits(NamedTuple):
    is_private: bool = False
    in_teams: bool = False
    has_one_race: bool = False
    """So its player leaves, and opens another room for the next."""


_TRAITS: dict[Game, Traits] = {
    "race": Traits(),
    "teams": Traits(in_teams=True),
    "solo": Traits(is_private=True),
    "daily": Traits(is_private=True, has_one_race=True),
}


class RoomPlan(NamedTuple):
    game: Game
    players: int

    @property
    def traits(self) -> Traits:
        return _TRAITS[self.game]


class Mix(NamedTuple):
    """The games are shares of the players. The other two are percentages."""

    race: int = 0
    teams: int = 0
    solo: int = 0
    daily: int = 0
    reviews: int = 0
    lookahead: int = 0

    def __str__(self) -> str:
        return ",".join(f"{name}={share}" for name, share in self._asdict().items() if share)

    def with_lookahead_for_all(self) -> "Mix":
        return self._replace(lookahead=100)

    def rooms(self, players: int, room_size: int) -> Iterator[RoomPlan]:
        """More players only add rooms at the end, so a stage keeps those of the stage before."""
        shares = {game: share for game in get_args(Game) if (share := getattr(self, game))}
        sizes = {game: 1 if _TRAITS[game].is_private else room_size for game in shares}
        seated = dict.fromkeys(shares, 0)
        while players:
            # The Sainte-Laguë method, which keeps every game near its share at any total.
            game = min(shares, key=lambda game: (seated[game] + sizes[game] / 2) / shares[game])
            room = RoomPlan(game, min(sizes[game], players))
            seated[game] += room.players
            players -= room.players
            yield room


RACES = Mix(race=100)


def parse_mix(text: str) -> Mix:
    shares: dict[str, int] = {}
    for part in (TYPICAL if text.strip().lower() == "typical" else text).lower().split(","):
        name, _, share = (word.strip() for word in part.partition("="))
        if name not in Mix._fields:
            raise ValueError(
                f"{name!r} is not one of {', '.join(Mix._fields)}. "
                "Write 'typical', or shares such as race=70,solo=30."
            )
        if name in shares:
            raise ValueError(f"{name} is given twice.")
        if not (share.isdecimal() and int(share) <= 100):
            raise ValueError(f"{name} needs a whole number from 0 to 100, as in {name}=30.")
        shares[name] = int(share)
    games = [shares[game] for game in get_args(Game) if game in shares]
    if games and not any(games):
        raise ValueError("At least one game needs a share above 0.")
    return (Mix() if games else RACES)._replace(**shares)
