"""Defines the plain data that stands for an element or a text. `ui.kit.markup.h` makes it."""

from collections.abc import Callable, Iterable
from typing import Union

Child = Union["Node", str, None, Iterable["Child"]]


class Node:
    __slots__ = ("attributes", "children", "handlers", "key", "number", "tag", "text")

    def __init__(self, tag: str, text: str = "") -> None:
        self.tag = tag  # A text has "".
        self.text = text
        self.key: object = None
        self.attributes: dict[str, str] = {}
        self.handlers: dict[str, Callable[..., object]] = {}
        self.children: list[Node] = []
        self.number = 0  # The page knows the node by this, once it is there.


def flatten(children: Iterable[Child], into: list[Node]) -> None:
    for child in children:
        if isinstance(child, Node):
            into.append(child)
        elif isinstance(child, str):
            if child:
                into.append(Node("", child))
        elif child is not None:
            flatten(child, into)
