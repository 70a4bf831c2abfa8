"""Where things are on the screen, and cards that travel between them. CSS does the moving."""

import json
from typing import Any, NamedTuple

from js import JSON, document, window

_EASING = "cubic-bezier(.25,.7,.3,1)"
_reduced = window.matchMedia("(prefers-reduced-motion: reduce)")


class Box(NamedTuple):
    x: float  # of the centre
    y: float
    width: float
    height: float


def box_of(element: Any) -> Box:
    rect = element.getBoundingClientRect()
    width, height = rect.width, rect.height
    return Box(rect.left + width / 2, rect.top + height / 2, width, height)


def viewport() -> tuple[int, int]:
    return window.innerWidth, window.innerHeight


def is_reduced() -> bool:
    return bool(_reduced.matches)


def now() -> float:
    """By the clock that animations keep."""
    return float(document.timeline.currentTime)


def dip(button: Any) -> None:
    if button and not is_reduced():
        _animate(button, [{"transform": "scale(.88)"}, {"transform": "none"}], 200, 0)


def leave(element: Any, start: Box, end: Box, ms: int, delay: int, since: float) -> Any:
    """Moves a card away from its place, until the animation that this returns is cancelled."""
    frames = [{"transform": "none"}, {"transform": _offset(start, end)}]
    animation = _animate(element, frames, ms, delay, fill="forwards")
    animation.startTime = since
    return animation


def arrive(element: Any, start: Box, end: Box, ms: int, delay: int, since: float | None) -> None:
    """Moves a card that is already in its place there, as if it had set off at `since`."""
    frames: list[Any] = [{"transform": _offset(end, start)}, {"transform": "none"}]
    if delay:  # While it waits it has no size, or it would lie face up on the stock.
        frames[0]["offset"] = 0.01
        frames.insert(0, {"transform": _offset(end, start._replace(width=0))})
    animation = _animate(element, frames, ms, delay)
    element.setAttribute("data-flying", "")
    animation.onfinish = element.removeAttribute.bind(element, "data-flying")
    if since is not None:
        animation.startTime = since


def send(ghost: Any, start: Box, end: Box, ms: int, delay: int = 0) -> None:
    """Moves a stand-in for a card that has no place of its own on the screen, then drops it."""
    put(ghost, start)
    frames = [
        {"transform": "none", "opacity": 0},
        {"opacity": 1, "offset": 0.05},
        {"opacity": 1, "offset": 0.9},
        {"transform": _offset(start, end), "opacity": 0},
    ]
    _animate(ghost, frames, ms, delay).onfinish = ghost.remove.bind(ghost)


def linger(ghost: Any, at: Box, ms: int) -> None:
    """Keeps a covered card in sight until the one that covers it has landed."""
    put(ghost, at)
    ghost.style.zIndex = 1
    _animate(ghost, [{"opacity": 1}, {"opacity": 1}], ms, 0).onfinish = ghost.remove.bind(ghost)


def ghost_of(card: Any) -> Any:
    """A copy of a card that takes no input and says nothing."""
    ghost = document.createElement("span")
    ghost.className = f"{card.className} ghost"
    for name in ("data-card", "data-rank", "data-suit"):
        if card.hasAttribute(name):
            ghost.setAttribute(name, card.getAttribute(name))
    ghost.append(*[child.cloneNode(True) for child in card.children])
    return ghost


def ghost_back() -> Any:
    ghost = document.createElement("span")
    ghost.className = "card back ghost"
    return ghost


def put(ghost: Any, at: Box) -> None:
    left, top = at.x - at.width / 2, at.y - at.height / 2
    ghost.style.cssText = f"--card-w:{at.width}px;left:{left}px;top:{top}px"
    ghost.setAttribute("aria-hidden", "true")
    document.body.appendChild(ghost)


def _offset(place: Box, to: Box) -> str:
    scale = to.width / (place.width or 1)
    return f"translate({to.x - place.x:.0f}px,{to.y - place.y:.0f}px) scale({scale:.2f})"


def _animate(element: Any, frames: list[Any], ms: int, delay: int, fill: str = "backwards") -> Any:
    timing = {"duration": ms, "delay": delay, "easing": _EASING, "fill": fill}
    return element.animate(JSON.parse(json.dumps(frames)), JSON.parse(json.dumps(timing)))
