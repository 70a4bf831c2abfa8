"""The dialog in which a family sets its house rules."""

from collections.abc import Callable, Iterator
from functools import partial

from engine.options import Option, Rules
from ui import screen
from ui.browser.dom import find, focus
from ui.dialogs import Dialog, ask
from ui.house import describe, keeping, saved
from ui.house.controls import choices, menu
from ui.house.draft import Draft
from ui.house.help import open_rules
from ui.i18n import t
from ui.markup import Child, Node, button, h, icon

_MOST_BUTTONS = 3  # an option with more values than this gets a menu
_ENOUGH_HANDS = 12


def edit_rules(game: str, rules: Rules, on_done: Callable[[Rules], object]) -> None:
    """Calls `on_done` with the new rules, however the dialog is closed."""
    dialog = _Editor(game, rules, on_done).dialog.open()
    screen.on_leave(dialog.close)  # while the screen beneath can still take them


def rules_field(game: str, rules: Rules, on_change: Callable[[Rules], object]) -> Node:
    """The rules in short, with the ways to change them and to read them."""
    own = [name for name, kept in saved.of_game(game).items() if kept == rules]
    return h(
        "div.rules-field",
        h("p", h("strong", own[0], ": ") if own else None, describe.summary(game, rules)),
        button([icon("settings"), t("house.change")], lambda: edit_rules(game, rules, on_change)),
        button([icon("book"), t("house.read")], lambda: open_rules(game, rules)),
    )


class _Editor:
    def __init__(self, game: str, rules: Rules, on_done: Callable[[Rules], object]) -> None:
        self._game = game
        self._draft = Draft(game, rules)
        self._picked = ""  # tells apart two starting points that hold the same rules
        self.dialog = Dialog(
            lambda: t("house.title"),
            self._body,
            self._footer,
            on_close=lambda: on_done(dict(self._draft.rules)),
            classes="wide",
        )

    def _body(self) -> Child:
        return self._starting_points(), map(self._option, self._draft.options.values())

    def _footer(self) -> Child:
        keep = partial(self._with_rules, partial(keeping.ask_name, self._game))
        share = partial(self._with_rules, partial(keeping.share, self._game))
        done = partial(self._with_rules, lambda _: self.dialog.close())
        return (
            button(icon("share"), share, "narrow", aria_label=t("house.share")),
            button(t("house.keep"), keep),
            button(t("house.done"), done, "primary"),
        )

    def _with_rules(self, use: Callable[[Rules], object]) -> object:
        """Goes to a number that needs mending, if there is one, rather than drop it unseen."""
        if box := find(".option [aria-invalid=true]"):
            box.scrollIntoView()
            focus(box)
            return None
        return use(dict(self._draft.rules))

    def _starting_points(self) -> Node:
        presets, own = describe.presets(self._game), saved.of_game(self._game)
        points = {f"own {name}": rules for name, rules in own.items()} | presets
        labels = {name: t(f"preset.{name}") for name in presets}
        labels |= {f"own {name}": name for name in own}
        same = [point for point, rules in points.items() if rules == self._draft.rules]
        chosen = self._picked if self._picked in same else next(iter(same), "")

        def start_from(point: str) -> None:
            self._picked = point
            self._draft.start_from(points[point])
            self.dialog.redraw()

        forget = partial(self._forget, labels.get(chosen, ""))
        return h(
            "fieldset.option.starting-points",
            h("legend", t("house.start_from")),
            choices("starting-point", labels, chosen, start_from),
            h("p.note", t(f"preset.{chosen}.about") if chosen in presets else t("house.own")),
            button(t("house.forget"), forget) if chosen.startswith("own ") else None,
        )

    async def _forget(self, name: str) -> None:
        answers = {False: t("common.cancel"), True: t("house.forget")}
        if await ask(t("house.forget"), t("house.forget_ask", name=name), answers):
            saved.forget(self._game, name)
            self.dialog.redraw()
            focus(find(".starting-points input"))

    def _choose(self, name: str, value: object) -> None:
        self._draft.choose(name, str(value))
        self.dialog.redraw()

    def _option(self, option: Option) -> Node:
        name, value = option.name, self._draft.rules[option.name]
        title, choose = t(f"option.{name}"), partial(self._choose, name)
        note = h("div.option-note", self._notes(option), id=f"note-{name}", aria_live="polite")
        if isinstance(option.values, range):
            control = self._number(name, title)
        else:
            labels = {str(each): describe.value_name(name, each) for each in option.values}
            if len(labels) <= _MOST_BUTTONS:
                buttons = choices(f"option-{name}", labels, str(value), choose)
                return h("fieldset.option", h("legend", title), buttons, note, data_option=name)
            control = menu(labels, str(value), choose, id=f"option-{name}")
        label = h("label", title, for_=f"option-{name}")
        return h("div.option.beside", label, control, note, data_option=name)

    def _number(self, name: str, title: str) -> Node:
        def step(direction: int) -> None:
            self._draft.step(name, direction)
            self.dialog.redraw()

        box = h(
            "input",
            id=f"option-{name}",
            value=self._draft.typed.get(name, self._draft.rules[name]),
            inputmode="numeric",
            autocomplete="off",
            aria_invalid=name in self._draft.refused,
            aria_describedby=f"note-{name}",
            on_input=partial(self._choose, name),
        )
        less = button("−", lambda: step(-1), aria_label=t("house.less", option=title))
        more = button("+", lambda: step(1), aria_label=t("house.more", option=title))
        return h("div.stepper", less, box, more)

    def _notes(self, option: Option) -> Iterator[Node]:
        name, draft = option.name, self._draft
        if name in draft.refused:
            yield h("p.problem", t("house.range", low=option.values[0], high=option.values[-1]))
            return
        yield h("p.note", describe.sentence(name, draft.rules))
        if name in ("rejoin", "rejoins") and not draft.rules["stake"]:
            yield h("p.note", t("house.needs_stake"))
        if draft.swapped and draft.swapped[0] == name:
            other = draft.swapped[1]
            now = describe.value_name(other, draft.rules[other])
            yield h("p.caution", t("house.swapped", other=t(f"option.{other}"), value=now))
        if draft.may_never_end and name == ("hands" if draft.latest == "hands" else "scoring"):
            mend = t("house.set_hands", count=_ENOUGH_HANDS)
            yield h(
                "div.caution",
                h("p", t("house.never_ends")),
                button(mend, lambda: self._limit_hands(name)),
            )

    def _limit_hands(self, warned_at: str) -> None:
        self._choose("hands", _ENOUGH_HANDS)
        focus(find(f"[data-option={warned_at}] :is(:checked, [inputmode])"))
