"""How often each person wins, on each size. It is seeded, so every run gives the same figures."""

from itertools import count
from statistics import fmean, median

from minedash.board.sizes import RACE_SHAPES
from minedash_cli.bench.findings import Findings, Verdict
from minedash_cli.bench.matching.people import BY_HABIT, BY_SKILL
from minedash_cli.bench.matching.races import RACES_EACH, race_matched_bots
from minedash_cli.bench.rig import Rig

FAIR_PERCENT = (25, 42)
_HABITS_SIZE = "medium"


def matching(rig: Rig) -> Findings:
    people, seeds = max(round(1.6 * rig.seconds), 1), count()
    verdicts, figures = [], {}
    for name, person in (BY_SKILL | BY_HABIT).items():
        rig.say(f"Racing matched bots as the {name} player")
        percents, medians_s = {}, {}
        for size in RACE_SHAPES:
            if name in BY_SKILL or size == _HABITS_SIZE:
                results = race_matched_bots(person, size, people, next(seeds))
                percents[size] = round(100 * fmean(result.won for result in results), 1)
                medians_s[size] = round(median(result.time_ms for result in results) / 1000, 1)
        figures[name] = {"wins_percent": percents, "median_s": medians_s}
        rates = ", ".join(f"{size.capitalize()} {rate:.0f}%" for size, rate in percents.items())
        least, most = FAIR_PERCENT
        verdicts.append(
            Verdict(
                what=f"The {name} player's wins against matched bots",
                target=f"about one in three ({least} to {most}%)",
                measured=f"{rates}, over {people * RACES_EACH:,} races on a size",
                met=all(least <= rate <= most for rate in percents.values()),
            )
        )
    return Findings(verdicts=verdicts, figures=figures)
