"""The empty fragment. assets/lobby.html is already showing; this adds what needs Python."""

from ui import language, screen, settings
from ui.browser import address, events, loader
from ui.browser.dom import Mount, find
from ui.i18n import t
from ui.markup import Node, h, icon
from ui.saves import listing, store
from ui.saves.save import Entry

_resume, _matches = Mount("lobby-resume"), Mount("lobby-matches")


async def show(argument: str) -> None:
    if address.fragment():  # "#lobby", typed by hand; or the player has already moved on
        address.redirect("")
        return
    screen.on_leave(events.listen(find("#lobby-language"), "change", lambda _: _follow_language()))
    await _follow_language()
    latest = await store.entries(finished=False, most=1)
    draw_list = await listing.lobby_list()

    def draw() -> None:
        _resume.render(map(_ribbon, latest))
        _matches.render(draw_list())

    def clear() -> None:
        language.listeners.remove(draw)
        _resume.render()
        _matches.render()

    language.listeners.append(draw)
    screen.on_leave(clear)
    draw()
    loader.screen_shown()


async def _follow_language() -> None:
    """Takes up what was chosen in the lobby's menu, which works without Python."""
    menu = find("#lobby-language")
    while chosen := menu.getAttribute("data-chosen"):
        menu.removeAttribute("data-chosen")
        settings.put("language", chosen)
        await language.load()


def _ribbon(entry: Entry) -> Node:
    where = f"{listing.title_of(entry)} · {listing.outcome(entry)}"
    return h(
        "a.lobby-ribbon",
        icon("play"),
        h("span", h("strong", t("lobby.resume")), " ", where),
        icon("next"),
        href=f"#match={entry.id}",
    )
