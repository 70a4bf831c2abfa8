"""Keeps elements that outlive a drawing, change parents and fly. The browser does the moving."""

from collections.abc import Iterable

from pyscript import window

from ui.browser import dom
from ui.browser.nodes import Node

_reduced = window.matchMedia("(prefers-reduced-motion: reduce)")


def is_motion_reduced() -> bool:
    return bool(_reduced.matches)


class Sprite:
    """A sprite is a node in a plain box. Moving the box spares the browser restyling the node."""

    def __init__(self, node: Node, classes: str = "", style: str = "") -> None:
        self.node, self.box = node, Node("div")
        self.box.attributes = {"class": classes, "style": style}
        self.box.children = [node]

    def set_box(self, classes: str, style: str) -> None:
        dom.update(self.box, {"class": classes, "style": style})

    def redraw(self, node: Node) -> None:
        dom.patch(self.node, node)
        self.node = self.box.children[0] = node

    def put(self, parent: str) -> "Sprite":
        arrange(parent, [self])
        return self

    def remove(self) -> None:
        dom.remove(self.box)

    def fly(self, start: str, seconds: float, delay: float, raises: bool) -> None:
        """Brings it from a transform to its own. If it `raises` its parent, that lies on top."""
        dom.edit("fly", self.box.number, start, seconds, delay, raises)

    def fly_away(self, start: str, end: str, seconds: float) -> None:
        """Takes it from one transform to another, and then out of the page."""
        dom.edit("flyAway", self.box.number, (start, end), seconds)
        dom.forget(self.box)


def arrange(parent: str, sprites: Iterable[Sprite]) -> None:
    """Puts them in that order in the element that a selector finds."""
    dom.edit("arrange", parent, [each.box.number or dom.described(each.box) for each in sprites])


def shake(selector: str, degrees: float, seconds: float) -> None:
    turns = [f"rotate({degrees * part:.1f}deg)" for part in (0, -1, 0.7, -0.3, 0)]
    dom.edit("play", selector, {"transform": turns}, seconds)


def scroll_to(selector: str, x: float, y: float, width: float, height: float) -> None:
    """Scrolls an element the least that shows a box, which is measured from its offset parent."""
    dom.edit("scroll", selector, x, y, width, height)


def scrolled(selector: str) -> tuple[float, float]:
    """Returns how far an element is scrolled, across and down."""
    element = dom.find(selector)
    return element.scrollLeft, element.scrollTop
