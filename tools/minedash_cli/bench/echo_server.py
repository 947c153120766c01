"""The least that a FastAPI WebSocket server can do with a message, run as the gateway is run."""

import gc

import uvicorn
import uvloop
from fastapi import FastAPI, WebSocket

from minedash_gateway.service import uvicorn_config
from minedash_gateway.settings import Settings

app = FastAPI(
    telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False}
)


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
