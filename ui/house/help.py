"""The rules page: the game as it is played at one table, with pictures."""

from engine.game import load_game
from engine.options import Rules
from ui.browser import loader
from ui.browser.dom import find
from ui.dialogs import Dialog
from ui.house import describe, help_descarte, help_loba
from ui.house.help_parts import lines, section
from ui.i18n import t
from ui.markup import Child, h

_CHAPTERS = {"loba": help_loba.chapters, "descarte": help_descarte.chapters}


async def open_rules(game: str, rules: Rules) -> None:
    await load_pictures(game)
    if find("dialog .help"):  # a second tap, made while this was on its way
        return
    Dialog(lambda: title(game), lambda: rules_page(game, rules), classes="wide").open()


async def load_pictures(game: str) -> None:
    await loader.load_art(load_game(game).pack.name)


def title(game: str) -> str:
    return t(f"help.{game}.title")


def rules_page(game: str, rules: Rules) -> Child:
    return h(
        "div.help",
        h("p.help-lead", t(f"help.{game}.goal")),
        h("p.note", t("help.in_play", rules=describe.summary(game, rules))),
        _CHAPTERS[game](rules),
        section(
            t("help.match"),
            lines(describe.sentence("limit", rules), describe.sentence("hands", rules)),
            h("p.note", t("help.rare")),
        ),
        section(t("help.table"), lines(t(f"help.{game}.tap"), t("help.drag")), _keys()),
    )


def _keys() -> Child:
    keys = {
        "Tab": t("help.key.tab"),
        "← →": t("help.key.arrows"),
        "↑ ↓": t("help.key.up_down"),
        t("help.key.shift_name"): t("help.key.shift"),
        t("help.key.enter_name"): t("help.key.enter"),
        "Esc": t("help.key.escape"),
    }
    rows = [(h("dt", h("kbd", key)), h("dd", does)) for key, does in keys.items()]
    return h("p", t("help.keyboard")), h("dl.help-keys", rows)
