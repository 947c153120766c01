"""Every way in which the server says no: a stable code, a key and a plain sentence."""

from typing import Literal, cast

ErrorCode = Literal[
    "malformed",
    "too_large",
    "unsupported_protocol",
    "bad_name",
    "bad_code",
    "out_of_range",
    "out_of_turn",
    "not_host",
    "not_seated",
    "room_not_found",
    "room_full",
    "room_locked",
    "room_unreadable",
    "bad_token",
    "seat_in_use",
    "bad_save",
    "share_not_found",
    "attempt_running",
    "replay_withheld",
    "newer_format",
    "replaced",
    "removed",
    "left",
    "room_closed",
    "frozen",
    "paused",
    "not_racing",
    "stale_race",
    "out_of_sequence",
    "no_board",
    "rate_limited",
    "too_many_connections",
    "too_many_rooms",
    "too_many_attempts",
    "entry_timeout",
    "busy",
    "unavailable",
    "internal",
]

SENTENCES: dict[ErrorCode, str] = {
    "malformed": "That message is not valid.",
    "too_large": "That message is too large.",
    "unsupported_protocol": "This server speaks another version of the protocol. Reload the page.",
    "bad_name": "That name cannot be used.",
    "bad_code": "A room code is five letters, with no vowels.",
    "out_of_range": "There is no such square or seat.",
    "out_of_turn": "That cannot be done right now.",
    "not_host": "Only the host can do that.",
    "not_seated": "Watchers cannot do that.",
    "room_not_found": "There is no room with that code. It may have closed.",
    "room_full": "That room is full.",
    "room_locked": "The host has locked that room.",
    "room_unreadable": "The server cannot read that room. Please open a new one.",
    "bad_token": "Your seat in that room is gone.",
    "seat_in_use": "You are already in this room in another tab.",
    "bad_save": "The saved game is damaged, or comes from another server.",
    "share_not_found": "This link has expired, or was never valid. Links last 30 days.",
    "attempt_running": "You have begun today's board already.",
    "replay_withheld": "Finish today's board first. Then you can watch the others.",
    "newer_format": "That was stored by a newer version of Mine Dash than this server runs.",
    "replaced": "You are now playing in another tab.",
    "removed": "The host removed you from the room.",
    "left": "You left the room.",
    "room_closed": "The room has closed.",
    "frozen": "You are frozen.",
    "paused": "The race is paused.",
    "not_racing": "Your board is not in play.",
    "stale_race": "That move belongs to another race.",
    "out_of_sequence": "An earlier move is missing. Send your unanswered moves again.",
    "no_board": "No board could be dealt. Please try again.",
    "rate_limited": "Too many actions at once. Slow down a little.",
    "too_many_connections": "There are too many connections from your network.",
    "too_many_rooms": "Too many rooms were opened from your network. Try again shortly.",
    "too_many_attempts": "Too many wrong codes were tried from your network. Try again shortly.",
    "entry_timeout": "The connection did not enter a room in time.",
    "busy": "The server is too busy. Try again shortly.",
    "unavailable": "The server is having trouble. Try again in a moment.",
    "internal": "The server could not do that.",
}


ErrorDetail = Literal[
    "dealing",
    "already_paused",
    "not_paused",
    "race_over",
    "no_hints",
    "nothing_provable",
    "host_cannot_be_removed",
    "cannot_be_joined",
    "ends_when_cleared",
    "not_classic",
    "nothing_to_review",
    "no_question_marks",
    "not_entered",
    "already_entered",
    "no_restart",
    "match_running",
    "no_match",
    "nobody_to_race",
    "last_of_team",
    "needs_two_teams",
    "not_cleared",
    "still_racing",
    "not_until_tomorrow",
    "no_such_day",
    "no_such_run",
    "no_such_team",
    "cheered_too_often",
    "no_such_size",
    "too_many_mines",
    "custom_needs_shape",
    "no_such_seat",
    "no_such_square",
    "seat_not_in_race",
    "field_out_of_range",
    "bad_field",
    "unknown_type",
    "not_an_invite",
    "message_too_large",
    "name_invisible",
    "name_too_long",
    "watchers_full",
    "was_removed",
    "server_full",
    "shares_full",
]
ErrorKey = ErrorCode | ErrorDetail
"""Names one sentence, for a client to say in its own words. Each code is a key too."""

DETAILS: dict[ErrorKey, tuple[ErrorCode, str]] = {
    "dealing": ("out_of_turn", "A board is being dealt."),
    "already_paused": ("out_of_turn", "The race is paused already."),
    "not_paused": ("out_of_turn", "The race is not paused."),
    "race_over": ("out_of_turn", "The race is over."),
    "no_hints": ("out_of_turn", "Hints are for playing alone."),
    "nothing_provable": ("out_of_turn", "No square can be proved safe right now."),
    "host_cannot_be_removed": ("out_of_turn", "The host cannot be removed, only leave."),
    "cannot_be_joined": ("out_of_turn", "Nobody can join a challenge."),
    "ends_when_cleared": ("out_of_turn", "A game played alone ends when it is cleared."),
    "not_classic": ("out_of_turn", "This is not a classic room."),
    "nothing_to_review": ("out_of_turn", "There is no finished race to look at."),
    "no_question_marks": ("out_of_turn", "Only classic has question marks."),
    "not_entered": ("out_of_turn", "Enter a room first, and wait for the welcome."),
    "already_entered": ("out_of_turn", "A connection enters one room, once."),
    "no_restart": ("out_of_turn", "Only a solo game can be restarted."),
    "match_running": ("out_of_turn", "End the match first."),
    "no_match": ("out_of_turn", "No match is being played."),
    "nobody_to_race": ("out_of_turn", "Everyone who is still in the match is away."),
    "last_of_team": ("out_of_turn", "A team in a match needs at least one player."),
    "needs_two_teams": ("out_of_turn", "A match needs players on at least two teams."),
    "not_cleared": ("out_of_turn", "Clear your own board first."),
    "still_racing": ("out_of_turn", "Cheer once your race is over."),
    "not_until_tomorrow": ("out_of_turn", "Today's board can be shared once the day is over."),
    "no_such_day": ("out_of_range", "Only today's and yesterday's boards are kept."),
    "no_such_run": ("out_of_range", "That run is not kept."),
    "no_such_team": ("out_of_range", "There is no such team."),
    "cheered_too_often": ("rate_limited", "Wait a moment before you cheer again."),
    "no_such_size": ("out_of_range", "This game has no board of that name."),
    "too_many_mines": ("out_of_range", "A board of that size can have at most {count} mines."),
    "custom_needs_shape": (
        "malformed",
        "Width, height and mines go together, with size custom.",
    ),
    "no_such_seat": ("out_of_range", "There is no such seat."),
    "no_such_square": ("out_of_range", "There is no such square."),
    "seat_not_in_race": ("out_of_range", "That seat was not in the race."),
    "field_out_of_range": ("out_of_range", "{field}: {problem}."),
    "bad_field": ("malformed", "{field}: {problem}."),
    "unknown_type": ("malformed", "That type of message is not known."),
    "not_an_invite": ("malformed", "Only an invite link can be drawn."),
    "message_too_large": ("too_large", "A message can have at most {count} bytes."),
    "name_invisible": ("bad_name", "A name needs at least one visible character."),
    "name_too_long": ("bad_name", "A name can have at most {count} characters."),
    "watchers_full": ("room_full", "That room has as many watchers as it can take."),
    "was_removed": ("bad_token", "The host removed you from the room."),
    "server_full": ("busy", "The server has as many rooms as it can take. Try again shortly."),
    "shares_full": ("busy", "This server has no room for more shared races."),
}
_KEYS = {detail: key for key, detail in DETAILS.items()}


class RefusalError(Exception):
    """A request that was turned down. Without a `key`, it has that of its sentence or its code."""

    def __init__(
        self,
        code: ErrorCode,
        message: str | None = None,
        *,
        retry_after_ms: int | None = None,
        key: ErrorKey | None = None,
        params: dict[str, str | int] | None = None,
    ) -> None:
        self.code: ErrorCode = code
        self.message = message or SENTENCES[code]
        self.retry_after_ms = retry_after_ms
        self.key: ErrorKey = key or _KEYS.get((code, self.message), code)
        self.params = params or {}
        super().__init__(self.message)

    @staticmethod
    def of(
        key: ErrorKey, params: dict[str, str | int] | None = None, retry_after_ms: int | None = None
    ) -> "RefusalError":
        if key not in DETAILS:
            return RefusalError(cast(ErrorCode, key), retry_after_ms=retry_after_ms)
        code, sentence = DETAILS[key]
        message = sentence.format_map(params or {})
        return RefusalError(code, message, retry_after_ms=retry_after_ms, key=key, params=params)
