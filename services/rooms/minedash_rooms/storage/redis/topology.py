"""Which server holds a key, as redis-py's Cluster and Sentinel clients find it."""

from typing import Any, Protocol

from redis.asyncio import RedisCluster, Sentinel
from redis.asyncio.cluster import ClusterNode
from redis.exceptions import ConnectionError, RedisClusterException

from minedash_rooms.storage.redis.url import RedisUrl

UNKNOWN = ""
"""The node of a key whose server has not been found."""

_DISCOVERY_TIMEOUT_S = 1.5


class Topology(Protocol):
    refresh_s: float
    """How often to look again while all is well."""

    def node_of(self, key: str) -> str:
        """As `host:port`."""

    async def refresh(self) -> None: ...

    async def aclose(self) -> None: ...


def topology_of(url: RedisUrl) -> Topology:
    match url.kind:
        case "single":
            return _SingleServer(url)
        case "cluster":
            return _Cluster(url)
        case "sentinel":
            return _Sentinels(url)


class _SingleServer:
    refresh_s = float("inf")

    def __init__(self, url: RedisUrl) -> None:
        self._node: str = url.options.get("path") or "{}:{}".format(*url.addresses[0])

    def node_of(self, key: str) -> str:
        return self._node

    async def refresh(self) -> None:
        """There is nothing to find."""

    async def aclose(self) -> None:
        """Nor any connection."""


class _Cluster:
    refresh_s = 30.0

    def __init__(self, url: RedisUrl) -> None:
        self._cluster = RedisCluster(
            startup_nodes=[ClusterNode(*address) for address in url.addresses],
            require_full_coverage=False,
            # The URL's names still lead to the cluster after every node's address has changed.
            dynamic_startup_nodes=False,
            username=url.options.get("username"),
            password=url.options.get("password"),
            **_discovery_options(url),
        )

    def node_of(self, key: str) -> str:
        try:
            node = self._cluster.get_node_from_key(key)
        except RedisClusterException:
            return UNKNOWN
        return node.name if node else UNKNOWN

    async def refresh(self) -> None:
        try:
            await self._cluster.nodes_manager.initialize()
        except (RedisClusterException, IndexError) as error:  # IndexError: no slot is assigned.
            raise ConnectionError(f"no cluster found: {error}") from None

    async def aclose(self) -> None:
        await self._cluster.aclose()


class _Sentinels:
    # After a planned failover the old primary takes writes for some seconds, and then loses them.
    refresh_s = 0.5

    def __init__(self, url: RedisUrl) -> None:
        options = _discovery_options(url) | url.sentinel_credentials
        self._sentinel: Any = Sentinel(url.addresses, sentinel_kwargs=options)
        self._name, self._node = url.primary_name, UNKNOWN

    def node_of(self, key: str) -> str:
        return self._node

    async def refresh(self) -> None:
        self._node = "{}:{}".format(*await self._sentinel.discover_master(self._name))

    async def aclose(self) -> None:
        await self._sentinel.aclose()


def _discovery_options(url: RedisUrl) -> dict[str, Any]:
    return {
        "ssl": "connection_class" in url.options,
        **{name: value for name, value in url.options.items() if name.startswith("ssl_")},
        "protocol": 2,
        "socket_timeout": _DISCOVERY_TIMEOUT_S,
        "socket_connect_timeout": _DISCOVERY_TIMEOUT_S,
    }
