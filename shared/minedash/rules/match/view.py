"""Where a match stands, for everyone in the room."""

from minedash.protocol.server import MatchRow, MatchView
from minedash.rules.match import awards, progress, sides
from minedash.rules.model.match import Match
from minedash.rules.model.room import Room


def match_view(room: Room, match: Match) -> MatchView:
    players = sides.players(room, match)
    ranked = sides.ranked(match, players)
    merits = [sides.merit(match, side) for side in ranked]
    winners = progress.winners(match)
    # Whoever has left the race that is being run will be its last.
    racers = room.race.racers.values() if room.race and not room.is_between_races else ()
    gone = len({sides.number_of(match, r.seat, r.board.team) for r in racers} - players.keys())
    contenders = sum(side.out_after is None for side in ranked) + gone
    everyone = [player for side in ranked for player in players[side.number]]
    return MatchView(
        format=match.format,
        teams=match.teams,
        races=progress.length(match, contenders),
        played=match.played,
        deciding=match.deciding,
        dropping=progress.dropping(match, contenders),
        rows=[
            MatchRow(
                team=side.number if match.teams else None,
                players=players[side.number],
                place=merits.index(merit) + 1,
                points=side.points,
                playing=side.out_after is None and winners is None,
                out_after=side.out_after if match.is_knockout else None,
            )
            for side, merit in zip(ranked, merits, strict=True)
        ],
        winners=winners,
        awards=[] if winners is None else awards.choose(match, everyone, winners),
    )
