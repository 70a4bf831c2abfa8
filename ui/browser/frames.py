"""Work that waits for the coming frame, so that the first answer to a tap is painted without it."""

from collections.abc import Callable
from typing import Any

from js import Array, MessageChannel, document, window
from pyodide.ffi import create_proxy

from ui.browser import motion, tasks

Work = Callable[[], object]

_waiting: list[Work] = []


def after(work: Work) -> None:
    """Asked for twice, it runs once. With reduced motion nothing answers first, so it runs now."""
    if motion.is_reduced():
        tasks.call(work)
    elif work not in _waiting:
        if not _waiting:
            _ask_for_frame()
        _waiting.append(work)


def catch_up() -> None:
    """Also runs before any input is handled, so that no handler meets a screen that is behind."""
    while _waiting:
        tasks.call(_waiting.pop(0))


def _connect() -> Any:
    """A message that is posted during a frame arrives after its paint."""
    channel, heard = MessageChannel.new(), create_proxy(lambda _: catch_up())
    channel.port1.onmessage = heard
    # A page that is hidden or left has no next frame, and what waits may be a move to save.
    document.addEventListener("visibilitychange", heard)
    window.addEventListener("pagehide", heard)
    post = channel.port2.postMessage.bind(channel.port2, 0, Array.new())
    return window.requestAnimationFrame.bind(window, post)


_ask_for_frame = _connect()
