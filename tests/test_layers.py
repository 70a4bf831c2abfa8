"""The layers inside ui/, and how little the shared code knows of any one game."""

import re
from graphlib import TopologicalSorter
from pathlib import Path

from engine.game import GAMES
from tests.test_imports import ROOT, imports

# Highest first. Each may import only those after it.
LAYERS = ["main", "app", "games", "features", "table", "play", "storage", "kit", "browser"]


def inside_ui():
    """Both ends of each import, as their paths under ui/."""
    for file, module in imports("ui"):
        if module.startswith("ui."):
            yield file.with_suffix("").parts[1:], tuple(module.split(".")[1:])


def shared_source():
    files = [ROOT / "index.html"]
    for folder in ("engine", "ui", "sobremesa", "assets/js"):
        files += (ROOT / folder).rglob("*")
    for file in files:
        path = file.relative_to(ROOT)
        if file.suffix in (".py", ".js", ".mjs", ".css", ".html") and path.parts[1:2] != ("games",):
            yield path, file.read_text(encoding="utf-8")


def test_ui_holds_nothing_but_its_layers():
    found = {Path(f.relative_to(ROOT).parts[1]).stem for f in (ROOT / "ui").rglob("*.py")}
    assert found == {"__init__", *LAYERS}


def test_imports_point_down_the_layers():
    assert [(a, b) for a, b in inside_ui() if LAYERS.index(b[0]) < LAYERS.index(a[0])] == []


def test_features_import_one_another_in_no_cycle():
    order = TopologicalSorter()
    for source, target in inside_ui():
        if source[0] == target[0] == "features" and source[1] != target[1]:
            order.add(source[1], target[1])
    assert "solo" in list(order.static_order())  # which raises at a cycle


def test_only_a_games_own_folders_import_from_it():
    for top in ("engine", "ui"):
        for file, module in imports(top):
            _, layer, game, *_ = [*module.split("."), "", ""]
            if layer == "games" and game in GAMES:
                assert file.parts[1:3] == ("games", game), (file, module)


def test_only_routes_and_games_are_imported_by_name():
    by_name = re.compile(r"\b(import_module|load_module|__import__)\(")
    found = {
        path.as_posix()
        for path, text in shared_source()
        if path.parts[0] in ("engine", "ui") and by_name.search(text)
    }
    games = {"engine/game.py", "engine/bots/game_bots.py", "ui/kit/games.py"}
    assert found == games | {"ui/app/routes.py", "ui/browser/loader.py"}


def test_at_most_ten_shared_lines_name_a_game():
    name = re.compile(rf"(?i)(?<![a-z])({'|'.join(GAMES)})".replace("o", "[oó]"))
    found = [
        f"{path}: {line}"
        for path, text in shared_source()
        for line in text.splitlines()
        if name.search(line)
    ]
    assert 0 < len(found) <= 10, found


def test_no_two_folders_style_one_class():
    """The stylesheets are joined, so a name that is used twice wrecks a screen far away."""
    owners = {}
    for file in (ROOT / "ui").rglob("*.css"):
        layer, name, *_ = file.relative_to(ROOT / "ui").parts
        folder = name if layer in ("features", "games") else layer
        for style in re.findall(r"(?m)^\.([\w-]+) \{", file.read_text(encoding="utf-8")):
            owners.setdefault(style, set()).add(folder)
    assert len(owners) > 100
    assert {style: found for style, found in owners.items() if len(found) > 1} == {}


def test_only_ui_browser_holds_the_pages_elements():
    holding = re.compile(r"\bdom\.(find|focus)\(|dom import .*\b(find|focus)\b")
    found = {path.parts[:2] for path, text in shared_source() if holding.search(text)}
    assert {parts for parts in found if parts[0] == "ui"} == {("ui", "browser")}
