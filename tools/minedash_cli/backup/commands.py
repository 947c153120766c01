def backup() -> None:
    pass


def restore() -> None:
    pass
