"""The services. Gateways and rooms replicas are the real code; boardgen deals one fixed board."""

import asyncio
from datetime import UTC
from random import Random

from minedash.bus import calls
from minedash.bus.link import Link
from minedash.runtime.metrics import LoopLag
from minedash_gateway import settings as gateway_settings
from minedash_gateway.limits import Limits
from minedash_gateway.session import Gateway
from minedash_rooms import settings as rooms_settings
from minedash_rooms.jobs.shares import Shares
from minedash_rooms.replica import Replica
from minedash_rooms.storage.cipher import Cipher
from minedash_rooms.tables.calendar import Calendar
from minedash_rooms.tables.service import Tables
from tests.simulation.fakes.bus import Network, SimulatedBus
from tests.simulation.fakes.store import Database, SimulatedStore
from tests.simulation.fakes.virtual_time import Process
from tests.support.table import EASY

ROOMS_REPLICAS = 3
GATEWAYS = 2

# The defaults, whatever the environment says.
_GATEWAY_SETTINGS = gateway_settings.Settings.model_construct()
_ROOMS_SETTINGS = rooms_settings.Settings.model_construct()
_CIPHER = Cipher(b"simulation")


class Servers:
    def __init__(self, scheduler, rng):
        self.scheduler, self.rng = scheduler, rng
        self.network, self.database = Network(scheduler, rng), Database(scheduler)
        self.running = []
        BoardgenServer(self)
        for kind in [RoomsServer] * ROOMS_REPLICAS + [GatewayServer] * GATEWAYS:
            kind(self)

    def of(self, kind):
        return [server for server in self.running if isinstance(server, kind)]


class Server:
    def __init__(self, servers):
        self._servers, self._rng = servers, Random(servers.rng.random())
        self.process = Process(servers.scheduler, clock_offset_s=self._rng.uniform(0, 10_000))
        self.bus = SimulatedBus(servers.network, self.process)
        self.stopping = asyncio.Event()
        self.process.create_task(self._live())
        servers.running.append(self)

    def crash(self):
        if self.process.alive:
            self._servers.running.remove(self)
            self.process.crash()

    async def _live(self):
        await self._serve()
        self.crash()


class RoomsServer(Server):
    async def _serve(self):
        servers = self._servers
        store = SimulatedStore(servers.database, servers.scheduler, self.process, self._rng)
        shares = Shares(store, _CIPHER, _ROOMS_SETTINGS)
        tables = Tables(store, Calendar(UTC, self.process.now), _ROOMS_SETTINGS)
        replica = Replica(
            *(self.bus, store, self.process, self._rng),
            *(_CIPHER, shares, tables, _ROOMS_SETTINGS, LoopLag()),
        )
        await replica.run(self.stopping)


class GatewayServer(Server):
    def __init__(self, servers):
        super().__init__(servers)
        link = Link(self.bus, self.process, self._rng)
        self.gateway = Gateway(_GATEWAY_SETTINGS, link, Limits(_GATEWAY_SETTINGS, LoopLag()), "")
        self.sockets = []

    def crash(self):
        super().crash()
        for socket in list(self.sockets):
            socket.close()

    async def _serve(self):
        await self.gateway.link.run(self.stopping)


class BoardgenServer(Server):
    async def _serve(self):
        async def deal(_):
            return EASY

        await calls.DEAL_RACE.serve(self.bus, deal)
        await self.stopping.wait()
