"""MINEDASH_REDIS_URL, which may name one server, a cluster's nodes, or sentinels."""

from dataclasses import dataclass
from typing import Any, Literal
from urllib.parse import parse_qs, unquote, urlsplit

from redis.asyncio.connection import parse_url

Kind = Literal["single", "cluster", "sentinel"]

_SCHEMES: dict[str, Kind] = {
    **dict.fromkeys(("redis", "rediss", "unix"), "single"),
    **dict.fromkeys(("redis+cluster", "rediss+cluster"), "cluster"),
    **dict.fromkeys(("redis+sentinel", "rediss+sentinel"), "sentinel"),
}
_DEFAULT_PORTS = {"single": 6379, "cluster": 6379, "sentinel": 26379}


@dataclass(frozen=True, repr=False)
class RedisUrl:
    kind: Kind
    addresses: list[tuple[str, int]]
    primary_name: str
    """What the sentinels call it."""
    options: dict[str, Any]
    """For redis-py's connections: credentials, TLS, the database, and a single server's address."""
    sentinel_credentials: dict[str, str]


def parse_redis_url(text: str) -> RedisUrl:
    """Raises `ValueError`, and never quotes the URL, which may hold a password."""
    scheme, _, rest = text.strip().partition("://")
    kind = _SCHEMES.get(scheme := scheme.lower())
    if kind is None:
        raise ValueError(f"expected a URL that starts with {'://, '.join(_SCHEMES)}://")
    location, _, query = rest.partition("?")
    if not scheme.startswith("rediss") and any(name.startswith("ssl_") for name in parse_qs(query)):
        raise ValueError("the ssl_ options need TLS, and so a URL that starts with rediss")
    authority, _, path = location.partition("/")
    credentials, at, hosts = authority.rpartition("@")
    if kind == "single" and path and not hosts:
        hosts = "localhost"  # As redis-py reads it.
    addresses = [] if scheme == "unix" else [_address(host, kind) for host in hosts.split(",")]
    if kind == "single":
        if len(addresses) > 1:
            raise ValueError("several servers need redis+cluster:// or redis+sentinel://")
        if not (addresses or path):
            raise ValueError("expected the path of a socket after unix://")
        return RedisUrl(kind, addresses, "", dict(parse_url(f"{scheme}://{rest}")), {})

    name, _, database = path.partition("/") if kind == "sentinel" else ("", "", path)
    if kind == "sentinel" and not name:
        raise ValueError("expected the primary's name after the sentinels, as in host:26379/name")
    if kind == "cluster" and database not in ("", "0"):
        raise ValueError("a cluster has only database 0")
    plain_url = f"{scheme.partition('+')[0]}://{credentials}{at}/{database}?{query}"
    options: dict[str, Any] = dict(parse_url(plain_url))
    sentinel_credentials = {
        option: options.pop(f"sentinel_{option}")
        for option in ("username", "password")
        if f"sentinel_{option}" in options
    }
    return RedisUrl(kind, addresses, unquote(name), options, sentinel_credentials)


def _address(text: str, kind: Kind) -> tuple[str, int]:
    try:
        parts = urlsplit(f"//{text.strip()}")
        if parts.hostname and parts.port != 0:
            return parts.hostname, parts.port or _DEFAULT_PORTS[kind]
    except ValueError:
        pass
    raise ValueError("expected host:port for each server. Percent-encode any password")
