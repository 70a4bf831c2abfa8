"""A move is painted whole in one frame, and its cards fly from where they were."""

import pytest
from playwright.sync_api import expect

from e2e.harness import run_python, visit
from e2e.playing import drawn, faces, in_hand, my_turn, open_record, spot
from e2e.test_table_input import LOBA, moves, record

WILD = record("descarte", "10o 6b 5c", "8c 9c 1c", "5o", "1e 3e 6e 8e")

# Taps, and stops every flight as it sets off in the next frame.
TAP_AND_FREEZE = """async target => {
    target.click();
    await new Promise(requestAnimationFrame);
    for (const each of document.getAnimations()) each.pause();
}"""
# Gives the spot that a card is over.
OVER = """card => {
    const {x, y, width, height} = card.getBoundingClientRect();
    const under = document.elementsFromPoint(x + width / 2, y + height / 2);
    return under.find(each => each.dataset.spot).dataset.spot;
}"""
LAND = "document.getAnimations().forEach(each => each.finish())"


@pytest.fixture
def phone(new_page):
    return new_page(touch=True, settings={"pace": "instant"})


def own_moves(page):
    return [move for move in moves(page) if move[0] == "1"]


def test_the_first_frame_is_complete_and_a_card_is_one_element_that_flies(new_page):
    phone = new_page(touch=True, settings={"pace": "slow"})
    open_record(phone, LOBA)
    spot(phone, "stock").evaluate(TAP_AND_FREEZE)
    assert len(faces(phone)) == 10
    assert in_hand(phone, "8H").evaluate(OVER) == "stock"
    phone.evaluate(LAND)
    assert in_hand(phone, "8H").evaluate(OVER) == "hand"

    king = in_hand(phone, "KC").element_handle()
    king.tap()
    spot(phone, "pile").evaluate(TAP_AND_FREEZE)
    assert "KC" not in faces(phone)
    assert king.evaluate("card => card.matches('#pile [data-card]:not([role], [tabindex])')")
    assert king.evaluate(OVER) == "hand"
    assert phone.locator('#air [data-card="JD"]').evaluate(OVER) == "pile"
    phone.evaluate(LAND)
    expect(phone.locator("#air *")).to_have_count(0)


def test_a_penalty_is_dealt_one_card_at_a_time_and_a_last_card_is_an_alarm(phone):
    owing = "1 play 5c\n2 play JK\n"
    open_record(phone, record("descarte", "5c 6b 8b", "JK 9c", "5o", "", "forgot=0", owing))
    expect(phone.locator(".seat.last-card")).to_have_attribute("data-seat", "2")
    phone.evaluate("""() => new MutationObserver(changes => (window.counted ??= []).push(
        ...changes.map(each => each.addedNodes[0]?.textContent).filter(Boolean)
    )).observe(document.querySelector("#air"), {childList: true})""")
    spot(phone, "stock").evaluate(TAP_AND_FREEZE)
    delays = phone.locator("#hand").evaluate("""hand => hand.getAnimations({subtree: true})
        .filter(each => !each.transitionProperty && each.effect.getTiming().duration)
        .map(each => each.effect.getTiming().delay)""")
    assert sorted(delays) == [0, 240, 480, 720, 960]
    phone.wait_for_function("window.counted?.join() === '+1,+2,+3,+4,+5'")


def test_with_reduced_motion_nothing_travels(new_page):
    page = new_page(reduced_motion="reduce")
    open_record(page, LOBA)
    spot(page, "stock").evaluate(TAP_AND_FREEZE)
    assert page.evaluate("document.getAnimations().length") == 0
    assert "8H" in faces(page)


def test_a_move_is_saved_before_any_frame_and_two_taps_in_one_play_once(phone):
    open_record(phone, LOBA)
    twice = "spot => { spot.click(); spot.click(); return Object.values(localStorage).join() }"
    assert "1 draw" in spot(phone, "stock").evaluate(twice)
    in_hand(phone, "KC").tap()
    spot(phone, "pile").evaluate(twice)
    drawn(phone)
    my_turn(phone)
    assert own_moves(phone) == ["1 draw", "1 discard KC"]
    expect(phone.locator("dialog[open], .notice")).to_have_count(0)


def test_closing_a_question_leaves_its_card_in_the_hand(phone):
    open_record(phone, WILD)
    card, question = phone.locator('#hand [data-card="10o"]'), phone.locator("dialog.question")
    card.tap()
    card.tap()
    question.locator(".dialog-header button").tap()
    expect(question).to_have_count(0)
    assert "10o" in faces(phone)
    assert moves(phone) == []


def test_the_score_waits_until_a_dialog_that_is_being_read_is_closed(new_page):
    page = new_page(settings={"pace": "slow"})
    open_record(page, record("descarte", "5c 6b", "9c", "5o", "", "forgot=0"))
    in_hand(page, "5c").click()
    spot(page, "pile").evaluate(
        "pile => { pile.click(); document.querySelector('#open-pad').click() }"
    )
    expect(page.locator(".hand-won")).to_be_attached()
    page.wait_for_timeout(4000)  # The score is due after 3.1 seconds.
    expect(page.locator("dialog[open]")).to_have_count(1)
    page.keyboard.press("Escape")
    expect(page.locator("#next-hand")).to_be_visible()


def test_a_timer_for_a_moment_that_has_just_passed_still_runs(page):
    code = """
import asyncio
from ui.browser import tasks
ran = asyncio.Event()
tasks.later(-0.001, ran.set)
result = await ran.wait()
"""
    assert run_python(visit(page), code) is True
