"""Browser contexts that stand for people's devices."""

import re

from tests.support.browser.words import LANGUAGE_OF_CONTEXT

LAN_NAME = "party.test"
"""Resolves to loopback, but is not a secure context as localhost is."""

PATIENCE_S = 45
"""For any one step. It only ends a hang: a shared machine can stand still for many seconds."""

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
SMALL_PHONE = PHONE | {"viewport": {"width": 320, "height": 568}}
TV = {"viewport": {"width": 1280, "height": 720}}

# A page asks for it whenever the machine is slow. Without it, a number shown is a move answered.
_WITHOUT_LOOKAHEAD = """{
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (text) {
    if (!text.includes('"set_lookahead"')) send.call(this, text);
  };
}"""


def phone_of(width, height):
    return PHONE | {"viewport": {"width": width, "height": height}}


class Devices:
    def __init__(self, browser, url):
        self._browser = browser
        self._url = url
        self._contexts = []
        self._errors = []
        self._allowed = []

    async def open(self, *, lookahead=False, profile=None, language=None, **options):
        """A blank page with storage of its own. Takes the options of `new_context`.

        With a `profile` directory it starts a browser of its own, and takes those of `launch` too.
        With a `language`, that is its browser's, and the helpers look for its words.
        """
        # Without animations, Playwright has nothing to wait for before it clicks.
        defaults = {"base_url": self._url, "color_scheme": "dark", "reduced_motion": "reduce"}
        if language:
            defaults["locale"] = language
        if profile:
            launch = self._browser.browser_type.launch_persistent_context
            context = await launch(profile, **defaults | options)
        else:
            context = await self._browser.new_context(**defaults | options)
        LANGUAGE_OF_CONTEXT[context] = language or "en"
        if not lookahead:
            await context.add_init_script(_WITHOUT_LOOKAHEAD)
        context.set_default_timeout(PATIENCE_S * 1000)
        context.on("console", self._on_console)
        context.on("weberror", lambda error: self._errors.append(str(error.error.stack)))
        self._contexts.append(context)
        return await context.new_page()

    def allow_errors(self, pattern):
        """For what the browser itself logs when a test breaks the network on purpose."""
        self._allowed.append(re.compile(pattern))

    def unexpected_errors(self):
        return [text for text in self._errors if not any(p.search(text) for p in self._allowed)]

    async def close(self):
        for context in self._contexts:
            await context.close()

    def _on_console(self, message):
        if message.type == "error":
            self._errors.append(f"{message.text} ({message.location['url']})")
