"""Finds MINEDASH_* variables that nothing reads, since a misspelt setting would pass unnoticed."""

import difflib
import re
from collections.abc import Iterator, Mapping

PREFIX = "MINEDASH_"

# One environment often serves all four services, and none of them may import another's settings.
SERVICE_SETTINGS = frozenset(
    """
    NATS_URL NATS_CA_FILE OPS_HOST OPS_PORT LOG_LEVEL OVERLOAD_LAG_MS

    HOST PORT PUBLIC_URL LAN_URL ALLOWED_ORIGINS TRUSTED_PROXIES EXEMPT_ADDRESSES
    MAX_MESSAGE_BYTES ACTIONS_PER_SECOND ACTIONS_BURST MAX_OUTBOX_BYTES
    ENTRY_TIMEOUT_S SILENCE_TIMEOUT_S SEND_TIMEOUT_S
    MAX_CONNECTIONS MAX_CONNECTIONS_PER_ADDRESS REQUESTS_PER_ADDRESS_PER_SECOND
    ROOMS_PER_ADDRESS_PER_MINUTE ROOMS_PER_ADDRESS_BURST
    FAILED_JOINS_PER_ADDRESS_PER_MINUTE FAILED_JOINS_PER_ADDRESS_BURST
    SHARES_PER_ADDRESS_PER_MINUTE SHARES_PER_ADDRESS_BURST
    LOOKUPS_PER_ADDRESS_PER_MINUTE LOOKUPS_PER_ADDRESS_BURST

    REDIS_URL REDIS_REPLICAS SECRET MAX_ROOMS MAX_SHARES MAX_SHARE_BYTES
    DAILY_TIMEZONE MAX_DAILY_ATTEMPTS TABLES

    BOARD_STOCK MAX_BOTS MAX_BOTS_PER_ADDRESS
    """.split()  # noqa: SIM905
)
_READ_BY_COMMANDS_AND_TESTS = {"DATA_DIR", "CHROMIUM"}
_READ_BY_COMPOSE = {
    *("DOMAIN", "SITE", "HTTP_PORT", "HTTPS_PORT", "IPV6_SUBNET"),
    *("SCALE_GATEWAY", "SCALE_ROOMS", "SCALE_BOARDGEN", "SCALE_BOTS"),
    *("PROMETHEUS_PORT", "GRAFANA_PORT"),
}
_KNOWN = SERVICE_SETTINGS | _READ_BY_COMMANDS_AND_TESTS | _READ_BY_COMPOSE

_SERVICE_LINK = re.compile(r"(?P<service>\w+?)_(SERVICE_HOST|SERVICE_PORT(_\w+)?|PORT(_\d+_\w+)?)")


def unknown_variable_warnings(environment: Mapping[str, str]) -> Iterator[str]:
    """A sentence for each. None quotes a value, which may be a password."""
    for variable in sorted(environment):
        name = variable.upper().removeprefix(PREFIX)
        is_ours = variable.upper().startswith(PREFIX)
        if is_ours and name not in _KNOWN and not _is_service_link(variable, environment):
            nearest = difflib.get_close_matches(name, _KNOWN, n=1)
            advice = f" Did you mean {PREFIX}{nearest[0]}?" if nearest else ""
            yield f"{variable} is not a setting, and is ignored.{advice}"


def _is_service_link(variable: str, environment: Mapping[str, str]) -> bool:
    """Kubernetes sets several for each Service, such as one that is named minedash-gateway."""
    link = _SERVICE_LINK.fullmatch(variable)
    return link is not None and f"{link['service']}_SERVICE_HOST" in environment
