"""Prints the interface of whichever Mine Dash this Python has installed, as JSON."""

import inspect
import json
import pkgutil
import re
from importlib import import_module

import typer.main
from pydantic import SecretStr

from minedash_cli.main import app

SERVICES = ("gateway", "rooms", "boardgen", "bots")
PACKAGES = ("minedash.board", "minedash.protocol", "minedash_cli.player")


def options():
    root = typer.main.get_command(app)
    for command in (root, *root.commands.values()):
        name = "minedash" if command is root else f"minedash {command.name}"
        yield name, describe_option(None)
        for option in command.params:
            for spelling in option.opts:
                yield f"{name} {spelling}", describe_option(option)


def describe_option(option):
    kind = getattr(option, "type", None)
    return {
        "required": getattr(option, "required", False),
        "variable": getattr(option, "envvar", None),
        "choices": list(getattr(kind, "choices", ())),
        "min": getattr(kind, "min", None),
        "max": getattr(kind, "max", None),
    }


def settings():
    for service in SERVICES:
        fields = import_module(f"minedash_{service}.settings").Settings.model_fields
        for name, field in fields.items():
            default = field.default
            shown = default.get_secret_value() if isinstance(default, SecretStr) else default
            yield f"MINEDASH_{name.upper()} of {service}", str(shown)


def modules():
    for package in map(import_module, PACKAGES):
        yield package
        for found in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
            yield import_module(found.name)


def names():
    """Each public name, whether its module merely imports it, and its parameters."""
    for module in modules():
        source, exported = inspect.getsource(module), getattr(module, "__all__", ())
        for name, value in vars(module).items():
            if name.startswith("_"):
                continue
            defined = re.search(rf"^((async )?def |class )?{name}\b", source, re.MULTILINE)
            imported = not defined and name not in exported
            found = {name: value}
            if inspect.isclass(value):
                found |= {f"{name}.{each}": getattr(value, each, None) for each in members(value)}
            for path, each in found.items():
                described = {"imported": imported, "parameters": parameters(each)}
                yield f"{module.__name__}.{path}", described


def members(cls):
    """Its methods and fields, and the attributes that its constructor sets."""
    found = set()
    for base in cls.__mro__:
        if base.__module__.startswith("minedash"):
            found |= {*vars(base), *inspect.get_annotations(base)}
            found |= set(re.findall(r"\bself\.(\w+)", inspect.getsource(base)))
    return sorted(name for name in found if not name.startswith("_"))


def parameters(function):
    """Each one's name, its kind, and whether it has a default."""
    try:
        listed = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return None
    return [(each.name, each.kind, each.default is not each.empty) for each in listed]


if __name__ == "__main__":
    print(json.dumps({part.__name__: dict(part()) for part in (options, settings, names)}))
