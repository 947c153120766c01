"""Compares JSON from two releases, of which the later may have added fields."""


def leaves(value, path=""):
    """Each plain value by its path."""
    if isinstance(value, dict | list):
        items = value.items() if isinstance(value, dict) else enumerate(value)
        return {
            at: leaf for key, item in items for at, leaf in leaves(item, f"{path}/{key}").items()
        }
    return {path: value}


def fields_lost(old, new):
    """The paths that `new` lacks, or at which it has another type."""

    def kind(value):
        return float if type(value) is int else type(value)

    now = leaves(new)
    return [at for at, was in leaves(old).items() if at not in now or kind(now[at]) != kind(was)]


def values_changed(old, new):
    now = leaves(new)
    return {
        at: (was, now.get(at)) for at, was in leaves(old).items() if (at, was) not in now.items()
    }
