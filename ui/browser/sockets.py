"""MQTT over WebSocket, to every broker in relays.json at once."""

import asyncio
import time
from collections.abc import Callable
from typing import Any

import js
from pyodide.code import run_js
from pyodide.ffi import JsException, create_proxy, to_js

from engine.shallow import read_json
from ui.browser import events, loader, tasks
from ui.browser.dom import js_object

_MOST_BROKERS = 8
# Pyodide cannot take the client's own kind of byte array, even as an argument.
_AS_PLAIN_BYTES = "deliver => (topic, payload) => deliver(topic, new Uint8Array(payload))"
_DOZE = 5.0  # seconds hidden, after which a socket may be dead without knowing it


class SiteDown(OSError):
    """The site answered, with an error that should pass."""


async def relays() -> list[str]:
    """Raises OSError if relays.json does not arrive, and ValueError if it names no broker."""
    try:
        response = await asyncio.wait_for(js.fetch("relays.json", js_object(cache="no-cache")), 20)
        text = await response.text()
    except JsException as error:
        raise OSError(str(error)) from None
    if response.status >= 500 or response.status == 429:
        raise SiteDown
    listed = read_json(text.removeprefix("\ufeff"))
    urls = [url for url in listed if _is_usable(url)] if isinstance(listed, list) else []
    if not urls:
        raise ValueError("relays.json names no broker that this page may reach")
    return list(dict.fromkeys(urls))[:_MOST_BROKERS]


def _is_usable(url: object) -> bool:
    try:
        address = js.URL.new(url if isinstance(url, str) else "")
    except JsException:
        return False
    on_this_machine = address.hostname in ("localhost", "127.0.0.1", "[::1]")
    plain_allowed = js.location.protocol != "https:" or on_this_machine
    return bool(address.protocol == "wss:" or (address.protocol == "ws:" and plain_allowed))


class Brokers:
    """Publishes to all that are connected, and keeps trying the rest. Nothing is queued."""

    def __init__(self, mqtt: Any, urls: list[str]) -> None:
        self._mqtt = mqtt
        self._urls = urls
        self._receivers: dict[str, Callable[[bytes], None]] = {}
        self._hidden_at = time.time()
        self._deliver = create_proxy(self._message)
        self._on_message = run_js(_AS_PLAIN_BYTES)(self._deliver)
        self._on_connect = create_proxy(lambda *_: tasks.call(self._subscribe_all))
        self._on_error = create_proxy(lambda *_: None)  # the client tries again by itself
        self._clients = [self._dial(url) for url in urls]
        self._stops = [
            events.listen("window", "online", lambda _: self._redial()),
            events.listen("document", "visibilitychange", lambda _: self._visibility_changed()),
        ]

    @classmethod
    async def open(cls) -> "Brokers":
        urls = await relays()
        return cls((await loader.load_script("mqtt")).default, urls)

    @property
    def connected(self) -> bool:
        return any(client.connected for client in self._clients)

    def subscribe(self, topic: str, receive: Callable[[bytes], None]) -> None:
        self._receivers[topic] = receive
        self._subscribe_all()

    def publish(self, topic: str, packet: bytes, retain: bool = False) -> None:
        payload = to_js(packet)
        for client in self._clients:
            if client.connected:
                client.publish(topic, payload, js_object(retain=retain))

    def close(self) -> None:
        for stop in self._stops:
            stop()
        self._hang_up()
        for proxy in (self._deliver, self._on_connect, self._on_error):
            proxy.destroy()

    def _dial(self, url: str) -> Any:
        options = js_object(
            keepalive=10,
            connectTimeout=8000,
            reconnectPeriod=1000,
            reconnectOnConnackError=True,
            queueQoSZero=False,
            resubscribe=False,
            timerVariant="native",  # the other kind needs a worker that the page's policy forbids
            clientId=f"sobremesa{js.crypto.randomUUID()[-12:]}",
        )
        client = self._mqtt.connect(url, options)
        client.on("message", self._on_message)
        client.on("connect", self._on_connect)
        client.on("error", self._on_error)
        return client

    def _subscribe_all(self) -> None:
        for client in self._clients:
            if client.connected and self._receivers:
                client.subscribe(to_js(list(self._receivers)))

    def _message(self, topic: str, payload: Any) -> None:
        if receive := self._receivers.get(topic):
            tasks.call(receive, payload.to_bytes())

    def _visibility_changed(self) -> None:
        if js.document.hidden:
            self._hidden_at = time.time()
        elif time.time() - self._hidden_at > _DOZE or not self.connected:
            self._redial()

    def _redial(self) -> None:
        self._hang_up()
        self._clients = [self._dial(url) for url in self._urls]

    def _hang_up(self) -> None:
        for client in self._clients:
            client.removeListener("message", self._on_message)
            client.removeListener("connect", self._on_connect)
            client.removeListener("error", self._on_error)
            client.on("error", js.Function.prototype)  # with no listener, a late error is thrown
            client.end(not client.connected)
        self._clients = []
