"""Python's entry point in the page: it opens the screen that the fragment names."""

import asyncio
import re

from ui import language, screen, settings
from ui.browser import address, events, loader, tasks
from ui.i18n import t

_ROUTE = re.compile(r"[a-z]{1,20}")
_opening: "asyncio.Task[None] | None" = None


async def start() -> None:
    await language.load()
    settings.tell_stylesheets()
    events.listen("window", "hashchange", lambda _: _follow_address())
    _follow_address()


def _follow_address() -> None:
    global _opening
    if _opening:
        _opening.cancel()
    screen.leave()
    _opening = tasks.spawn(_open(address.follow()))


async def _open(fragment: str) -> None:
    name, _, argument = (fragment or "lobby").partition("=")
    module = f"ui.screens.{name.lower()}"
    try:
        route = await loader.load_module(module) if _ROUTE.fullmatch(name.lower()) else None
    except ModuleNotFoundError as error:
        if error.name != module:
            raise
        route = None
    if route:
        await route.show(argument)
    else:
        screen.show_problem("error.link_title", lambda: t("error.unknown_link"))
