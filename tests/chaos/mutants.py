"""Copies of the rooms service with one safeguard taken out, to show that the harness can fail."""

import shutil
from pathlib import Path
from typing import NamedTuple

import minedash_rooms

_PACKAGE = Path(minedash_rooms.__file__).parent


class Mutant(NamedTuple):
    file: str
    original: str
    replacement: str


MUTANTS = {
    # Redis takes a commit from a replica whose lease has gone to another.
    "lease-check": Mutant("storage/redis/scripts/commit.lua", "== expected\n", "~= nil\n"),
    # Players are answered before their moves are in Redis.
    "commit-gate": Mutant(
        "leasing/leases.py",
        "        if needed := [",
        "        for batch in batches:\n"
        "            self._frontends.queue(batch.shard.epoch, batch.messages.answers)\n"
        "            batch.messages.answers.clear()\n"
        "        await self._frontends.send(None)\n"
        "        if needed := [",
    ),
}


def mutated_source(name):
    mutant = MUTANTS[name]
    text = (_PACKAGE / mutant.file).read_text()
    if text.count(mutant.original) != 1:
        raise LookupError(f"{mutant.file} has changed: mend the mutant {name} in {__file__}.")
    return text.replace(mutant.original, mutant.replacement)


def mutate(name, directory):
    """Write the copy into `directory`, and return the environment that makes a stack run it."""
    package = directory / "minedash_rooms"
    shutil.copytree(_PACKAGE, package, ignore=shutil.ignore_patterns("__pycache__"))
    (package / MUTANTS[name].file).write_text(mutated_source(name))
    return {"PYTHONPATH": str(directory)}
