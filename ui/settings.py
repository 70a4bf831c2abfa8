"""The player's preferences on this device."""

from typing import Any

from ui import stored
from ui.browser.dom import find

KEY = "sobremesa.settings"

# Each setting's values, the default first.
CHOICES: dict[str, tuple[Any, ...]] = {
    "language": ("", "es", "en", "tr"),  # "" follows the browser
    "pace": ("normal", "slow", "instant"),
    "sort": ("suit", "number"),
    "highlight": (True, False),
    "auto_call": (False, True),
    "sound": (True, False),
    "four_colour": (False, True),
}

_values = stored.read(KEY)


def get(name: str) -> Any:
    value = _values.get(name)
    return value if value in CHOICES[name] else CHOICES[name][0]


def put(name: str, value: object) -> None:
    _values[name] = value
    stored.write(KEY, **{name: value})
    tell_stylesheets()


def tell_stylesheets() -> None:
    find("body").classList.toggle("four-colour", get("four_colour"))
