"""What gives the table its life: effects, shouts, the end of a hand, sound and decoration."""

from random import Random

from playwright.sync_api import expect

from e2e import crowded
from e2e.harness import axe_violations, run_python, visit
from e2e.playing import make, open_record, saved_record, spot
from engine import Match, bots
from engine.moves import Action

HEADER = """sobremesa 1
game: descarte
players: 3
seed: effects
name 1: Ana
name 2: Beto
name 3: Caro
dealer: 3
up: 5o
"""


def play(page, card):
    if page.locator("#uncover").count():
        page.locator("#uncover").click()
    make(page, Action("play", (card,)))


def mark(page, seat):
    return page.locator(f'.seat[data-seat="{seat}"] .effect')


def test_every_effect_is_seen_and_heard(new_page):
    page = new_page(viewport=(360, 640))
    hands = "hand 1: 7o 4o 2o 1e 3e\nhand 2: 2c 3o 5e 6e\nhand 3: 12o JK 8e 9e\n"
    open_record(page, HEADER + "rules: joker_draws=3\n" + hands)
    heard = page.locator("#announcer")
    play(page, "7o")
    expect(page.locator(".callout")).to_have_text("Plays again!")
    expect(heard).to_contain_text("Ana played the 7 of coins. Ana plays again.")
    play(page, "4o")
    expect(mark(page, 2)).to_have_text("Skipped")
    expect(heard).to_contain_text("Ana skipped Beto.")
    play(page, "12o")
    expect(page.locator(".round-arrows.turned")).to_have_attribute("aria-label", "Play goes left")
    expect(heard).to_contain_text("Caro turned play round.")
    play(page, "3o")
    play(page, "2o")
    expect(mark(page, 3)).to_have_text("+2")
    play(page, "JK")
    play(page, "2c")
    expect(mark(page, 1)).to_have_text("+7")
    expect(page.locator(".chip.debt")).to_have_text("Draws 7!")
    expect(heard).to_contain_text("Beto played +7 on Ana.")
    assert not axe_violations(page)


def test_a_debt_shows_the_suit_that_its_joker_named(page):
    open_record(page, crowded.TABLES["descarte"]())
    expect(page.locator(".chip.debt")).to_have_text("Draw 7!")
    expect(page.locator(".chip.debt .suit")).to_have_attribute("data-suit", "c")


def test_the_race_is_run_from_the_cover_by_tap_and_by_key(new_page):
    page = new_page(viewport=(360, 640))
    hands = "hand 1: 1o 1e\nhand 2: 3o 3e\nhand 3: 6o 6e 8e\n"
    open_record(page, HEADER + "rules: catch=called\n" + hands)
    spot(page, "catch").click()
    expect(page.locator(".notice")).to_contain_text("Nobody forgot")
    play(page, "1o")
    expect(page.locator(".ticker .alarm")).to_contain_text("Ana has one card left!")
    spot(page, "call").click()
    expect(page.locator(".ticker")).to_contain_text("Ana called just in time.")
    play(page, "3o")
    expect(page.locator(".cover")).to_contain_text("Caro")
    page.keyboard.press("j")
    expect(page.locator(".callout")).to_have_text("¡Jodete!")
    expect(mark(page, 2)).to_have_text("+2")
    expect(page.locator("#hand [data-card]")).to_have_count(0)
    assert saved_record(page).endswith("1 play 1o\n1 call\n2 play 3o\n3 catch\n")
    assert not axe_violations(page)


def test_a_bot_catches_you_and_you_are_told_why_until_you_move(new_page):
    page = new_page(viewport=(360, 640), settings={"pace": "instant"}, locale="es-AR")
    hands = "hand 1: 1o 1e\nhand 2: 3o 3e 5e\nhand 3: 6o 6e 8e\n"
    open_record(page, HEADER + "bot 2: expert\nbot 3: expert\nrules: catch=called\n" + hands)
    play(page, "1o")
    expect(page.locator("#hand [data-card]")).to_have_count(3)
    expect(page.locator("#table")).to_have_attribute("data-turn", "you")
    ticker = page.locator(".ticker")
    expect(ticker.locator(".yours")).to_contain_text("te agarró sin cantar: +2.")
    assert ticker.evaluate("ticker => ticker.scrollHeight <= ticker.clientHeight + 1")
    make(page, Action("draw"))
    expect(page.locator(".ticker")).not_to_contain_text("te agarró")


def test_a_hand_is_won_on_the_table_and_eight_scores_fit_a_small_phone(new_page):
    match, chance = Match.new("loba", 8, bots=["", *["easy"] * 7], seed="eight"), Random(0)
    while not match.view(1).results:
        before = match.to_text()
        match.play(match.turn, bots.choose("easy", match.view(match.turn), chance))
    page = new_page(viewport=(360, 640))
    page.add_init_script("""new MutationObserver(() => {
        window.bannerAlone ||= document.querySelector("body:not(:has(.score-sheet)) .banner");
    }).observe(document, {childList: true, subtree: true})""")
    open_record(page, before)
    expect(page.locator(".banner")).to_contain_text("went out")
    assert page.evaluate("Boolean(bannerAlone)")
    for _ in "as it comes up", "after a reload":
        rows = page.locator(".hand-score li")
        expect(rows).to_have_count(8)
        expect(rows.last.locator(".card").last).to_be_visible()  # The cards come row by row.
        expect(rows.last).to_be_in_viewport(ratio=1)
        page.reload()
    page.locator("#next-hand").click()
    page.locator("#open-pad").click()
    expect(page.locator(".pad tfoot td").last).to_be_in_viewport(ratio=1)
    assert not axe_violations(page)


# The share of a sound's energy that comes again one period later, at the best period. It is near
# 1 for a beep.
MEASURE = """
from ui.browser import sound
from ui.browser.sound_recipes import RECIPES
result = {}
for name in RECIPES:
    wave = list((await sound.rendered(name)).getChannelData(0).to_py())
    peak = max(map(abs, wave))
    start = next(at for at, level in enumerate(wave) if abs(level) > peak / 2)
    part = wave[start : start + 800]
    echoes = [sum(a * b for a, b in zip(part, part[lag:])) for lag in range(16, 200)]
    result[name] = peak, max(echoes) / sum(a * a for a in part)
"""


def test_the_choices_dress_the_table_and_cards_sound_like_noise_unless_muted(page):
    page.add_init_script("""{
        const start = AudioBufferSourceNode.prototype.start;
        window.played = 0;
        AudioBufferSourceNode.prototype.start = function () {
            window.played += this.context instanceof AudioContext;
            start.call(this);
        };
    }""")
    visit(page, "settings")
    for name in "Grandmother", "Wine", "Sun":
        page.get_by_role("radio", name=name).check()
    assert not axe_violations(page)
    measured = run_python(page, MEASURE)
    assert all(0.03 < peak < 0.9 for peak, _ in measured.values()), measured
    assert max(measured[name][1] for name in ("snap", "slide", "shuffle")) < 0.5, measured
    assert measured["turn"][1] > 0.8

    # A fixed deal, since in a few the bot goes out before the second turn.
    open_record(page, "sobremesa 1\ngame: loba\nplayers: 2\nbot 2: easy\nseed: sound\ndealer: 2\n")
    expect(page.locator('.seat[data-seat="1"] .avatar')).to_have_attribute("data-avatar", "abuela")
    expect(page.locator(".cloth")).to_have_css("background-color", "rgb(94, 28, 38)")
    back = "card => getComputedStyle(card, '::before').backgroundColor"
    assert page.locator("#stock .card").first.evaluate(back) == "rgb(91, 159, 214)"
    make(page, Action("draw"))
    page.locator("#hand [data-card]:not([data-card=JK])").first.click()
    spot(page, "pile").click()
    page.wait_for_function("() => played > 0")
    page.locator("#open-menu").click()
    page.locator("[data-do=sound]").click()
    page.keyboard.press("Escape")
    expect(page.locator("#announcer p").last).to_contain_text("Your turn")
    played = page.evaluate("played")
    make(page, Action("draw"))
    expect(page.locator("#announcer p").last).to_contain_text("You get")
    assert page.evaluate("played") == played
