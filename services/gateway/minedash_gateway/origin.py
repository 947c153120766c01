"""Which sites may open a socket."""

from urllib.parse import urlsplit

from minedash_gateway.settings import Settings


def origin_is_allowed(origin: str, hosts: list[str], settings: Settings) -> bool:
    """Browsers say which site a socket is opened from. Other clients say nothing, and may pass.

    `hosts` are the names that the request was addressed to, before and after any proxy.
    """
    origin = origin.lower()
    listed = [*settings.allowed_origins, settings.public_url or ""]
    if not origin or any(url.startswith(f"{origin}/") for url in listed):
        return True
    try:
        site = urlsplit(origin)
    except ValueError:
        return False
    # Some proxies pass the host on without its port.
    return any(host and host.lower() in (site.netloc, site.hostname) for host in hosts)
