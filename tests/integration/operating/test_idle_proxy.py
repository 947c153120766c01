import asyncio
from urllib.parse import urlsplit

from websockets.asyncio.client import connect

from minedash_cli.player.link import socket_url
from tests.support.relay import Relay

# Far stricter than the usual 60 s, and so quicker to wait out.
IDLE_S = 6


async def hear(socket, text):
    while text not in await socket.recv():
        pass


async def test_a_proxy_that_drops_idle_sockets_drops_nobody_in_a_lobby_or_a_pause(stack):
    """These clients never speak unasked, as a page whose timers are throttled does not."""
    async with (
        Relay(stack.url, idle_s=IDLE_S) as proxy,
        connect(socket_url(proxy.url), ping_interval=None, proxy=None) as in_lobby,
        connect(socket_url(proxy.url), ping_interval=None, proxy=None) as paused,
        asyncio.timeout(60),
    ):
        await in_lobby.send('{"type":"create","protocol":1}')
        await paused.send('{"type":"create","protocol":1,"game":"solo"}')
        await hear(paused, '"phase":"setup"')
        await paused.send('{"type":"start_race"}')
        await hear(paused, '"phase":"racing"')
        await paused.send('{"type":"pause"}')
        await hear(paused, '"paused_by":"')

        # A connection that fell silent after theirs is dropped.
        await asyncio.sleep(0.2)
        reader, writer = await asyncio.open_connection("127.0.0.1", urlsplit(proxy.url).port)
        assert await reader.read() == b""
        writer.close()

        for socket in (in_lobby, paused):
            await socket.send('{"type":"ping"}')
            await hear(socket, '"pong"')
