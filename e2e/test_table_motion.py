"""With motion on, a tap is answered in its first frame and the table is drawn in the next."""

import pytest
from playwright.sync_api import expect

from e2e.playing import drawn, faces, in_hand, my_turn, open_record, spot
from e2e.test_table_input import LOBA, moves, record

WILD = record("descarte", "10o 6b 5c", "8c 9c 1c", "5o", "1e 3e 6e 8e")
FLYING = "card => card.getAnimations().some(each => !(each instanceof CSSTransition))"

# Puts it in the page anew, and sets its clock to each of these milliseconds.
TAKES_TAPS_AFTER = """(element, times) => {
    element.parentNode.append(element);
    const [clock] = element.getAnimations();
    return times.map(time => {
        clock.currentTime = time;
        return getComputedStyle(element.firstChild).pointerEvents !== "none";
    });
}"""


@pytest.fixture
def phone(new_page):
    return new_page(reduced_motion="no-preference", touch=True, settings={"pace": "instant"})


def own_moves(page):
    return [move for move in moves(page) if move[0] == "1"]


def test_a_card_sets_off_at_once_and_the_drawn_one_takes_over_its_flight(phone):
    open_record(phone, LOBA)
    at_once = spot(phone, "stock").evaluate(
        f"""stock => {{
            stock.click();
            const {{turn, move}} = document.querySelector("#table").dataset;
            window.flown = [];
            const animate = Element.prototype.animate;
            Element.prototype.animate = function (...given) {{
                flown.push(this.dataset.card);
                return animate.apply(this, given);
            }};
            return [turn, move, [...stock.querySelectorAll(".card")].some({FLYING})];
        }}"""
    )
    assert at_once == ["other", "0", True]
    my_turn(phone)
    assert "8H" in faces(phone)
    assert "8H" in phone.evaluate("flown")
    assert not any(card.evaluate(FLYING) for card in phone.locator("#stock .card").all())


def test_a_card_takes_no_tap_until_it_has_landed(phone):
    open_record(phone, LOBA)
    phone.evaluate(
        """() => {
            const animate = Element.prototype.animate;
            Element.prototype.animate = function (...given) {
                const animation = animate.apply(this, given);
                if (this.dataset.card === "8H") queueMicrotask(() => {
                    animation.pause();
                    animation.currentTime = 0;
                });
                return animation;
            };
        }"""
    )
    spot(phone, "stock").tap()
    card = in_hand(phone, "8H")
    under = """card => {
        const {x, y, width, height} = card.getBoundingClientRect();
        return document.elementFromPoint(x + width / 2, y + height / 2).closest("button").id;
    }"""
    assert card.evaluate(under) == "stock"
    card.evaluate("card => card.getAnimations().forEach(each => each.finish())")
    card.tap()
    expect(phone.locator('#hand [aria-pressed="true"]')).to_have_attribute("data-card", "8H")


def test_with_reduced_motion_the_table_is_drawn_at_once_and_nothing_travels(page):
    open_record(page, LOBA)
    at_once = spot(page, "stock").evaluate(
        """stock => {
            stock.click();
            const card = document.querySelector('#hand [data-card="8H"]');
            return [!!card, document.getAnimations().length];
        }"""
    )
    assert at_once == [True, 0]


def test_a_move_is_saved_though_the_page_is_left_before_the_next_frame(phone):
    open_record(phone, LOBA)
    saves = spot(phone, "stock").evaluate(
        """stock => {
            stock.click();
            dispatchEvent(new Event("pagehide"));
            return Object.values(localStorage).join();
        }"""
    )
    assert "1 draw" in saves


def test_two_taps_within_a_frame_play_once(phone):
    open_record(phone, LOBA)
    twice = "spot => { spot.click(); spot.click() }"
    spot(phone, "stock").evaluate(twice)
    in_hand(phone, "KC").tap()
    spot(phone, "pile").evaluate(twice)
    drawn(phone)
    my_turn(phone)
    assert own_moves(phone) == ["1 draw", "1 discard KC"]


def test_a_question_ignores_a_double_tap_and_its_card_comes_back_if_it_is_closed(phone):
    open_record(phone, WILD)
    card, question = phone.locator('#hand [data-card="10o"]'), phone.locator("dialog.question")
    card.tap()
    card.tap()
    assert question.locator(".options").evaluate(TAKES_TAPS_AFTER, [300, 400]) == [False, True]
    assert card.evaluate(FLYING)
    question.locator(".dialog-header button").tap()
    expect(question).to_have_count(0)
    assert not card.evaluate(FLYING)
    assert moves(phone) == []
