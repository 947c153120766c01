"""The least that a FastAPI WebSocket server can do with a message, under uvicorn at its leanest."""

import gc

import uvicorn
import uvloop
from fastapi import WebSocket

from minedash_gateway.service import bare_app
from minedash_gateway.settings import Settings

app = bare_app()


@app.websocket("/ws")
async def echo(socket: WebSocket) -> None:
    await socket.accept()
    async for text in socket.iter_text():
        await socket.send_text(text)


if __name__ == "__main__":
    settings = Settings()
    config = uvicorn.Config(
        app,
        settings.host,
        settings.port,
        lifespan="off",
        log_level="warning",
        proxy_headers=False,
        ws_per_message_deflate=False,
    )
    gc.freeze()
    uvloop.run(uvicorn.Server(config).serve())
