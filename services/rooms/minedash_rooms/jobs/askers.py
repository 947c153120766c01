"""Whose share pays for what a whole room asks for."""

from minedash_rooms.hosting.hosted import HostedRoom


def host_address(hosted: HostedRoom) -> str:
    """If the host is away, that of someone who is there."""
    room = hosted.room
    present = sorted(room.clients_present(), key=lambda seat: seat.number != room.host)
    known = (hosted.addresses[seat.holder] for seat in present if seat.holder in hosted.addresses)
    return next(known, "")
