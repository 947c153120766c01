"""What a mine costs."""

from minedash.protocol.terms import FREEZE_MS, GENTLE_FREEZE_MS, SOLO_FREEZE, Penalty


def puts_out(penalty: Penalty, *, gentle: bool) -> bool:
    return penalty == "out" and not gentle


def freeze_ms(penalty: Penalty, *, gentle: bool) -> int:
    """For a hit that was played on from. Under Out, it came while the game was still solo."""
    return GENTLE_FREEZE_MS if gentle else FREEZE_MS.get(penalty, FREEZE_MS[SOLO_FREEZE])
