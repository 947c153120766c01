from importlib import import_module


def settings_of(service):
    """A service's settings, by the name of their variable."""
    fields = import_module(f"minedash_{service}.settings").Settings.model_fields
    return {f"MINEDASH_{name.upper()}": field for name, field in fields.items()}
