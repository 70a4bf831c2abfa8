"""Listening to the page with one delegated listener for each kind of event.

A listener on every element would need a proxy each, and proxies leak unless destroyed.
"""

from collections.abc import Callable
from itertools import count
from typing import Any

from js import document, window
from pyodide.ffi import create_proxy

from ui.browser import frames
from ui.browser.tasks import call

Handlers = dict[str, Callable[..., object]]

_handlers: dict[str, Handlers] = {}
_numbers = count(1)
_delegated: set[str] = set()
_clicked: Any = None


def listen(target: Any, kind: str, handler: Callable[[Any], object]) -> Callable[[], None]:
    """Listens on any target, or on "window" or "document". Returns the way to stop."""
    if isinstance(target, str):
        target = {"window": window, "document": document}[target]

    def heard(event: Any) -> None:
        frames.catch_up()
        call(handler, event)

    proxy = create_proxy(heard)
    target.addEventListener(kind, proxy)

    def stop() -> None:
        target.removeEventListener(kind, proxy)
        proxy.destroy()

    return stop


def attach(element: Any, listener: str, handlers: Handlers) -> str:
    """Gives an element its handlers, under its listener number or a new one."""
    if not listener:
        listener = str(next(_numbers))
        element.setAttribute("data-on", listener)
    _handlers[listener] = handlers
    for kind in handlers.keys() - _delegated:
        _delegated.add(kind)
        listen(document, kind, _dispatch)
    return listener


def detach(listener: str) -> None:
    del _handlers[listener]


def click(element: Any) -> None:
    """Runs an element's own `on_click`."""
    global _clicked
    if handler := _handler(element, "click"):
        _clicked = element
        call(handler)
        _clicked = None


def clicked() -> Any:
    """The element whose `on_click` is running, or None."""
    return _clicked


def _handler(element: Any, kind: str) -> Callable[..., object] | None:
    return _handlers.get(element.getAttribute("data-on"), {}).get(kind)


def _dispatch(event: Any) -> None:
    kind, element = event.type, event.target
    while element and (element := element.closest("[data-on]")):
        if handler := _handler(element, kind):
            if kind != "click":
                call(handler, *_arguments(kind, event))
            elif not element.hasAttribute("disabled"):  # as catching up may just have made it
                click(element)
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
