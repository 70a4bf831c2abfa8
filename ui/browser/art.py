"""Has the browser read the cards' pictures in idle moments, so that no move waits for one.

Each is an SVG document, and reading one takes a slow phone longer than the rest of a move.
"""

import re
from functools import cache
from typing import Any

from pyscript import document, window
from pyscript.ffi import create_proxy

from ui.browser import pointer, tasks

_PICTURE = re.compile(r'url\("(data:[^"]*)"\)')
_ON_A_TABLE = re.compile(r"data-(?:card|suit|effect|icon)=|\.flourish|\.card\.back")
_RULES_AT_ONCE = 50

_seen: set[str] = set()  # These are the addresses of stylesheets.
_unread: list[tuple[Any, int]] = []  # Each has a stylesheet's rules and a rule's number.
# The browser keeps a picture only while something holds it.
_pictures = document.createDocumentFragment()


@cache
def read_ahead() -> None:
    """Starts reading, also of any stylesheet that comes later, as the French courts do."""
    document.head.addEventListener("load", create_proxy(lambda _: _find_rules()), True)
    _find_rules()


def _find_rules() -> None:
    was_idle = not _unread
    for sheet in document.styleSheets:
        if sheet.href not in _seen:
            _seen.add(sheet.href)
            rules = sheet.cssRules
            _unread.extend((rules, number) for number in reversed(range(rules.length)))
    if was_idle and _unread:
        _when_idle(_on_idle)


def _read_one() -> None:
    """Starts from the last stylesheets, which are the cards'. It waits while a finger is down."""
    for _ in range(0 if pointer.is_down() else min(_RULES_AT_ONCE, len(_unread))):
        rules, number = _unread.pop()
        rule = rules.item(number)
        is_wanted = _is_wanted(getattr(rule, "selectorText", ""))
        if is_wanted and (found := _PICTURE.search(rule.style.cssText)):
            _pictures.appendChild(window.Image.new()).src = found[1]
            break
    if _unread:
        _when_idle(_on_idle)


def _is_wanted(selector: str) -> bool:
    """Four colours are a rare choice, and would take half as much memory again."""
    unused = "four-colour" in selector and not document.body.matches(".four-colour")
    return bool(_ON_A_TABLE.search(selector)) and not unused


_on_idle = create_proxy(lambda *_: tasks.call(_read_one))
# Safari has only the second.
_when_idle = getattr(window, "requestIdleCallback", window.setTimeout)
