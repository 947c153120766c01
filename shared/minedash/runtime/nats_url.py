"""Reads MINEDASH_NATS_URL. It may hold a password, so no error quotes any part of it."""

import re
from dataclasses import dataclass, field
from urllib.parse import unquote, urlsplit

# A comma inside a password does not start another server.
_BEFORE_A_SCHEME = re.compile(r",\s*(?=\w+://)")


@dataclass(frozen=True)
class NatsServers:
    urls: list[str]
    """Without credentials, because nats-py does not undo their percent-encoding."""
    user: str | None
    password: str | None = field(repr=False)
    token: str | None = field(repr=False)


def parse_nats_url(text: str) -> NatsServers:
    """Takes `nats://a,nats://b` and `nats://a,b`. Credentials given once serve for all."""
    urls: list[str] = []
    schemes, credentials = set(), set()
    for url in _BEFORE_A_SCHEME.split(text.strip()):
        scheme, _, rest = url.partition("://")
        if (scheme := scheme.lower()) not in ("nats", "tls"):
            raise ValueError("expected a URL that starts with nats:// or tls://")
        user_info, _, addresses = rest.rpartition("@")
        schemes.add(scheme)
        credentials.add(user_info)
        for address in addresses.split(","):
            if not (host_and_port := _host_and_port(address.strip())):
                raise ValueError(f"server {len(urls) + 1} is not a host or a host:port")
            urls.append(f"{scheme}://{host_and_port}")
    credentials.discard("")
    if len(schemes) > 1:
        raise ValueError("either every server is nats:// or every server is tls://")
    if len(credentials) > 1:
        raise ValueError("the servers of one cluster take the same credentials")
    user, _, password = (unquote(part) for part in "".join(credentials).partition(":"))
    if password:
        return NatsServers(urls, user or None, password, token=None)
    return NatsServers(urls, None, None, token=user or None)


def _host_and_port(address: str) -> str | None:
    try:
        url = urlsplit(f"//{address}")
        return url.netloc if url.hostname and url.port != 0 and " " not in address else None
    except ValueError:
        return None
