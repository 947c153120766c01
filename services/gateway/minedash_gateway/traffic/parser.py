"""picows's server, as the handshake and the frame parser of a connection that uvicorn accepted.

It is fed by hand, a slice at a time. Reading for itself, it would parse all of a flood at once, and
keep a buffer of that size. It leaves fragments, reserved bits and UTF-8 for its user to check.
"""

import asyncio
import logging
from collections.abc import Callable
from typing import Any

from picows import (
    WSAutoPingStrategy,
    WSCloseCode,
    WSFrame,
    WSListener,
    WSMsgType,
    WSProtocolError,
    WSTransport,
    WSUpgradeRequest,
    WSUpgradeResponse,
    WSUpgradeResponseWithListener,
)
from picows.picows import WSProtocol  # type: ignore[attr-defined]

TEXT, FRAGMENT = WSMsgType.TEXT, WSMsgType.CONTINUATION
_DATA = (TEXT, FRAGMENT, WSMsgType.BINARY)
_SLICE_BYTES = 1024

# It would log every connection, and an error for every client that breaks the protocol.
_SILENT = logging.Logger("picows", logging.CRITICAL)
_SILENT.disabled = True

Frame = tuple[WSMsgType, bytes]
"""The last frame of any message is `TEXT`, and has the whole message."""


class Parser(WSListener):
    def __init__(self, transport: asyncio.Transport, max_message_bytes: int) -> None:
        self._transport, self._max_bytes = transport, max_message_bytes
        self._protocol: Any = None
        self._frames: list[Frame] = []
        self._fragments: bytes | None = None
        self._is_text = False

    def shake_hands(
        self, request: bytes, answer: Callable[[WSUpgradeRequest], WSUpgradeResponse]
    ) -> WSTransport | None:
        """The WebSocket, unless the request was refused."""

        def listen(request: WSUpgradeRequest) -> WSUpgradeResponseWithListener:
            # uvicorn has checked this header. picows would refuse Firefox's `keep-alive, Upgrade`.
            request.headers["Connection"] = "upgrade"
            response = answer(request)
            return WSUpgradeResponseWithListener(response, self if response.status < 400 else None)

        self._protocol = WSProtocol(
            host_port=None,
            ws_path=None,
            is_client_side=False,
            ws_listener_factory=listen,
            logger=logging.LoggerAdapter(_SILENT),
            disconnect_on_exception=True,
            websocket_handshake_timeout=None,
            enable_auto_ping=False,
            auto_ping_idle_timeout=0,
            auto_ping_reply_timeout=0,
            auto_ping_strategy=WSAutoPingStrategy.PING_WHEN_IDLE,
            enable_auto_pong=False,
            max_frame_size=self._max_bytes,
            extra_headers=None,
            read_buffer_init_size=2 * _SLICE_BYTES,
        )
        self._protocol.connection_made(self._transport)
        read = 0
        while read < len(request) and not self._transport.is_closing():
            read += self.read(request, read)[0]
        return None if self._transport.is_closing() else self._protocol.transport

    def read(self, data: bytes, start: int) -> tuple[int, list[Frame]]:
        """How many bytes it took from `start` on, and the frames that they completed."""
        space = self._protocol.get_buffer(-1)
        count = min(len(data) - start, len(space), _SLICE_BYTES)
        space[:count] = data[start : start + count]
        frames = self._frames = []
        self._protocol.buffer_updated(count)
        return count, frames

    def close(self) -> None:
        if self._protocol:
            self._protocol.connection_lost(None)
            self._protocol = None

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        kind, payload = frame.msg_type, frame.get_payload_as_bytes()
        if frame.rsv1 or frame.rsv2 or frame.rsv3:
            raise WSProtocolError(WSCloseCode.PROTOCOL_ERROR, "reserved bits must be 0")
        is_plain = kind is TEXT and frame.fin and self._fragments is None and payload.isascii()
        if not is_plain and kind in _DATA:
            kind, payload = self._join(kind, payload, is_last=frame.fin)
        if not transport.is_close_frame_sent or kind is WSMsgType.CLOSE:
            self._frames.append((kind, payload))

    def _join(self, kind: WSMsgType, payload: bytes, *, is_last: bool) -> Frame:
        if (kind is FRAGMENT) != (self._fragments is not None):
            raise WSProtocolError(WSCloseCode.PROTOCOL_ERROR, "fragments out of order")
        if self._fragments is None:
            self._is_text = kind is TEXT
        elif len(payload := self._fragments + payload) > self._max_bytes:
            raise WSProtocolError(WSCloseCode.MESSAGE_TOO_BIG, "message too big")
        if not is_last:
            self._fragments = payload
            return FRAGMENT, b""
        self._fragments = None
        try:
            if self._is_text:
                payload.decode()
        except UnicodeDecodeError:
            raise WSProtocolError(WSCloseCode.INVALID_TEXT, "invalid UTF-8") from None
        return TEXT, payload
