from unittest.mock import Mock

import uvicorn
from uvicorn.server import ServerState

from minedash.runtime.metrics import LoopLag
from minedash_gateway.limits import Limits, Places
from minedash_gateway.service import bare_app
from minedash_gateway.settings import Settings
from minedash_gateway.traffic.http import HttpConnections


async def test_a_full_gateway_closes_the_oldest_silent_connection_to_let_in_a_new_one():
    settings = Settings()
    limits = Limits(settings, LoopLag())
    limits.http_connections = Places(most=3, most_per_address=3)
    connections, config = (
        HttpConnections(settings, limits),
        uvicorn.Config(bare_app(), log_config=None),
    )
    transports = [Mock(is_closing=lambda: False) for _ in range(5)]
    for number, transport in enumerate(transports):
        transport.get_extra_info = {"peername": (f"203.0.113.{number}", 1)}.get
        connection = connections.protocol(config=config, server_state=ServerState(), app_state={})
        connection.connection_made(transport)
    assert [transport.close.called for transport in transports] == [True] * 2 + [False] * 3
    assert limits.http_connections.count == 3
