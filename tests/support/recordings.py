"""Compares what a server says with what an earlier release was recorded saying."""

# Fields that differ from run to run, or are wording or analysis: they need only keep their type.
VARYING = {"build", "code", "token", "save", "share", "message", "reason", "missing"}
VARYING |= {"uncovered_count", "timeline", "three_bv_per_s", "stalls", "puzzles", "pattern_times"}
VARYING |= {"proof", "proofs", "start_proof", "move_proof", "proof_steps", "steps_of_proofs"}


def varies_between_runs(where):
    field = where.rpartition(".")[2]
    is_listed = field in VARYING and where != "error.code"
    return is_listed or field.endswith("_ms") or where == "hint.steps"


def assert_keeps(old, new, where="", varies=varies_between_runs):
    """`new` says all that `old` did. It may say more."""
    if varies(where):
        assert type(new) is type(old), where
    elif isinstance(old, dict):
        for key in old:
            assert_keeps(old[key], new[key], f"{where}.{key}", varies)
    elif isinstance(old, list):
        for old_item, new_item in zip(old, new, strict=True):
            assert_keeps(old_item, new_item, where, varies)
    else:
        assert new == old, where


def says(old, new):
    try:
        assert_keeps(old, new, old["type"])
    except (AssertionError, KeyError, TypeError, ValueError):
        return False
    return True
