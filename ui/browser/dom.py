"""Makes the page match a tree of nodes.

Calls into the browser cost, so trees are compared here, and assets/js/edits.js is handed all the
differences at once.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any

from pyscript import document
from pyscript.ffi import to_js

from ui.browser import events, loader
from ui.browser.nodes import Child, Node, flatten

_CONTROLS = ("input", "select", "textarea")

_numbers = count(1)
_edits: list[tuple[object, ...]] = []
_is_batching = False
_encode = json.JSONEncoder(check_circular=False).encode
_edit_page, _find = loader.page.edit, loader.page.find


class Mount:
    """Draws the children of one element of the page."""

    def __init__(self, element_id: str) -> None:
        self._selector = f"#{element_id}"
        self.children: list[Node] = []

    def render(self, *children: Child) -> None:
        """A node drawn last time may be passed again, in the same place, to skip its subtree."""
        nodes: list[Node] = []
        flatten(children, nodes)
        with batch():
            _patch_children(self._selector, self.children, nodes)
        self.children = nodes


def edit(kind: str, target: int | str, *arguments: object) -> None:
    """Makes one of the edits of edits.js, to the node with that number or selector."""
    _edits.append((kind, target, *arguments))
    if not _is_batching:
        _send()


@contextmanager
def batch() -> Iterator[None]:
    """Keeps the edits back until the end, or until something is read from the page."""
    global _is_batching
    _is_batching = True
    try:
        yield
    finally:
        _is_batching = False
        _send()


def _send() -> None:
    if _edits:
        text = _encode(_edits)
        _edits.clear()
        events.ignoring(_edit_page, text)


def find(target: int | str) -> Any:
    """Returns the element with that number, or the first that matches a selector, or None."""
    _send()
    return _find(target) or None


def exists(selector: str) -> bool:
    return find(selector) is not None


def value_of(selector: str) -> str | None:
    """Returns what is typed in a control, or None if there is no such control."""
    return str(control.value) if (control := find(selector)) else None


def swap_classes(selector: str, old: list[str], new: list[str]) -> None:
    classes = find(selector).classList
    classes.remove(*old)
    classes.add(*new)


def take_attribute(selector: str, name: str) -> str:
    """Removes an attribute and returns its value, which is "" if it was not there."""
    element = find(selector)
    value = element.getAttribute(name) or ""
    element.removeAttribute(name)
    return str(value)


def set_attribute(selector: str, name: str, value: str) -> None:
    """Sets an attribute that no node draws, if there is such an element."""
    if element := find(selector):
        element.setAttribute(name, value)


def focus(element: Any) -> None:
    if element:
        element.focus(to_js({"preventScroll": True}))


def focus_first(*selectors: str) -> None:
    focus(next(filter(None, map(find, selectors)), None))


def start_typing(*selectors: str, select: bool = False) -> bool:
    """Focuses the first of these that exists, scrolling to it. Returns whether one did."""
    if box := next(filter(None, map(find, selectors)), None):
        if select:
            box.select()
        box.focus()
    return bool(box)


def scroll_to(selector: str, with_focus: bool = False) -> bool:
    """Brings an element to the top of the view, and returns whether there was one."""
    if element := find(selector):
        element.scrollIntoView()
        focus(element if with_focus else None)
    return bool(element)


def focus_along(selector: str, step: int) -> None:
    """Moves the focus round the elements that match, and scrolls to where it goes."""
    elements = list(document.querySelectorAll(selector))
    elements[(elements.index(focused()) + step) % len(elements)].focus()


def has_focus(selector: str) -> bool:
    return bool(document.activeElement.matches(selector))


def focused() -> Any:
    """Returns the element that has the focus, or None when nothing does."""
    element = document.activeElement
    return element if element and element != document.body else None


def _patch_children(parent: int | str, old: list[Node], new: list[Node]) -> None:
    changed = [pair for pair in zip(old, new, strict=False) if pair[0] is not pair[1]]
    # Nearly always the same elements stay in the same order.
    stay = len(old) == len(new) and all(a.tag == b.tag and a.key == b.key for a, b in changed)
    if any(not node.tag for node in old) and not (
        stay and all(a.text == b.text for a, b in changed)
    ):
        edit("untranslate", parent, [node.number for node in old])
    if stay:
        for before, node in changed:
            patch(before, node)
        return
    waiting: dict[tuple[str, object], list[Node]] = {}
    for node in reversed(old):
        waiting.setdefault((node.tag, node.key), []).append(node)
    pairs = [(same.pop() if (same := waiting.get((n.tag, n.key))) else None, n) for n in new]
    for node in (node for nodes in waiting.values() for node in nodes):
        remove(node)
    if new:
        edit("arrange", parent, [patch(same, n) if same else described(n) for same, n in pairs])


def described(node: Node) -> tuple[object, ...]:
    """Numbers a new node and all that is in it, and returns what edits.js makes them from."""
    number = node.number = next(_numbers)
    if not node.tag:
        return number, node.text
    attributes = node.attributes
    if node.handlers and events.attach(number, node.handlers):
        attributes = attributes | {"data-on": str(number)}
    return number, node.tag, attributes, [described(child) for child in node.children]


def patch(old: Node, new: Node) -> int:
    """Gives the element of `old` to `new`, and returns its number."""
    number = new.number = old.number
    if new is old:
        return number
    if new.text != old.text:
        edit("text", number, new.text)
    if new.attributes != old.attributes:
        wanted, new.attributes = new.attributes, old.attributes
        update(new, wanted)
    if (new.handlers or old.handlers) and events.attach(number, new.handlers):
        edit("attributes", number, {"data-on": str(number)})
    if old.children or new.children:
        _patch_children(number, old.children, new.children)
    if new.tag in _CONTROLS:
        edit("state", number)
    return number


def update(node: Node, attributes: dict[str, str]) -> None:
    """Gives a node that is in the page these attributes, and no others."""
    old, node.attributes = node.attributes, attributes
    if differing := attributes.items() ^ old.items():
        edit("attributes", node.number, {name: attributes.get(name) for name, _ in differing})


def remove(node: Node) -> None:
    edit("remove", node.number)
    forget(node)


def forget(node: Node) -> None:
    """Lets go of a node and all that is in it, though its element may stay in the page."""
    nodes = [node]
    for each in nodes:
        nodes += each.children
        if each.handlers:
            events.attach(each.number, {})
    edit("forget", node.number, [each.number for each in nodes])
