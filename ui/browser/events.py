"""Listens to the page with one delegated listener for each kind of event.

A listener on every element would need a proxy each, and proxies leak unless destroyed.
"""

from asyncio import Task
from collections.abc import Callable
from functools import cache
from typing import Any

from pyscript import document, window
from pyscript.ffi import create_proxy

from ui.browser import frames, loader
from ui.browser.tasks import call

Handlers = dict[str, Callable[..., object]]

# These come many times in a frame, and must not each force a drawing.
_STREAMS = ("pointermove", "touchmove", "scroll", "resize")

_handlers: dict[str, Handlers] = {}
_delegated: set[str] = set()
_last_click: "Task[None] | None" = None  # This is the latest async `on_click`.
_ignoring = False


def listen(target: Any, kind: str, handler: Callable[[Any], object]) -> Callable[[], None]:
    """Listens on an object, a selector, "window" or "document". Returns the way to stop."""
    if isinstance(target, str):
        named = {"window": window, "document": document}
        target = named[target] if target in named else document.querySelector(target)

    def heard(event: Any) -> None:
        if _ignoring:
            return
        if kind not in _STREAMS:
            frames.catch_up()
        call(handler, event)

    proxy = create_proxy(heard)
    target.addEventListener(kind, proxy)

    def stop() -> None:
        target.removeEventListener(kind, proxy)
        proxy.destroy()

    return stop


def ignoring(change: Callable[[str], object], edits: str) -> None:
    """Changes the page with events ignored, so that no handler draws it again meanwhile.

    Removing a box that someone is typing in, for one, fires its "change" at once.
    """
    global _ignoring
    _ignoring = True
    try:
        change(edits)
    finally:
        _ignoring = False


def attach(number: int, handlers: Handlers) -> bool:
    """Gives these handlers to the element whose `data-on` has that number. Says if it had none."""
    had_none = _handlers.pop(str(number), None) is None
    if handlers:
        _handlers[str(number)] = handlers
        for kind in handlers.keys() - _delegated:
            _delegated.add(kind)
            listen(document, kind, _dispatch)
    return had_none


@cache
def quicken_taps() -> None:
    """From now on, a tap at the table acts as the finger lifts: see assets/js/touch.js."""

    def tapped(button: Any) -> None:
        frames.catch_up()
        _click(button)
        frames.catch_up()  # Drawing now uses the time that would be spent waiting for the frame.

    loader.page.quickenTaps(create_proxy(tapped))


def is_touching() -> bool:
    """Says whether a finger has been used since the last key."""
    return bool(loader.page.isTouching())


def _click(element: Any) -> None:
    global _last_click
    handler = _handler(element, "click")
    # Catching up may just have disabled it.
    if handler and not element.hasAttribute("disabled") and not _is_stray_tap(element):
        _last_click = call(handler)


def _is_stray_tap(element: Any) -> bool:
    """Judges the double taps that only Python can see. assets/js/double-tap.js judges the rest.

    The first tap's handler may still be at work, or what it changed may only now have been drawn.
    """
    if not loader.is_second_tap():
        return False
    return bool(_last_click and not _last_click.done()) or loader.has_just_appeared(element)


def _handler(element: Any, kind: str) -> Callable[..., object] | None:
    return _handlers.get(element.getAttribute("data-on"), {}).get(kind)


def _dispatch(event: Any) -> None:
    kind = event.type
    # Catching up may just have moved the focus, and a quick key is meant for where it went.
    element = document.activeElement if kind == "keydown" else event.target
    while element and (element := element.closest("[data-on]")):
        if handler := _handler(element, kind):
            if kind == "click":
                _click(element)
            else:
                call(handler, *_arguments(kind, event))
            return
        element = element.parentElement


def _arguments(kind: str, event: Any) -> tuple[object, ...]:
    if kind == "submit":
        event.preventDefault()
        return ()
    if kind not in ("input", "change"):
        return (event,)
    control = event.target
    if control.type == "file":
        return (control.files.item(0) if control.files.length else None,)
    return (control.checked if control.type == "checkbox" else control.value,)
