"""The least that a FastAPI WebSocket server can do with a message, run as the gateway is run."""

import gc

import uvicorn
import uvloop
from fastapi import WebSocket

from minedash_gateway.service import bare_app, uvicorn_config
from minedash_gateway.settings import Settings

app = bare_app()


@app.websocket("/ws")
async def echo(socket: WebSocket) -> None:
    await socket.accept()
    async for text in socket.iter_text():
        await socket.send_text(text)


if __name__ == "__main__":
    settings = Settings()
    config = uvicorn_config(app, settings)
    config.host, config.port = settings.host, settings.port
    gc.freeze()
    uvloop.run(uvicorn.Server(config).serve())
