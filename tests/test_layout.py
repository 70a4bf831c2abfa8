"""Where things lie on the table, how cards get there, and their order in the hand."""

from itertools import combinations, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.cards import FRENCH
from engine.game import load_game
from engine.moves import Transfer, Zone
from ui.games.loba.grouping import ace_sits_high, best_melds
from ui.table.layout import flights
from ui.table.layout.fan import LIFT
from ui.table.layout.flights import Slot
from ui.table.layout.frame import Needs, Window, lay_out
from ui.table.layout.geometry import Box
from ui.table.layout.lettering import bubble_box, fitted_name, width_of
from ui.table.layout.shelf import row_height, shelve
from ui.table.order import HandOrder, Sorting

QUICK = settings(max_examples=80, deadline=None, derandomize=True, database=None)
SLACK = 0.01
PHONE = Window(390, 844, 16)
NEEDS = {
    "loba": Needs(1, 10, melds=True),
    "descarte": Needs(1, 6, chips=True, badges=True),
    "chinchon": Needs(1, 8),
}
NAMES = ["Vos", "Don Tito", "Şükrü", "María de los Ángeles Fernández", "Abuela Ermenegilda"]

sizes = st.one_of(
    st.tuples(st.integers(260, 440), st.integers(560, 950)),
    st.tuples(st.integers(260, 2600), st.integers(560, 1500)),
    st.tuples(st.integers(640, 950), st.integers(340, 440)),  # a phone on its side
)
windows = st.builds(
    lambda size, rem, large: Window(*size, rem, large), sizes, st.integers(12, 64), st.booleans()
)
needs = st.builds(
    Needs,
    others=st.integers(1, 7),
    usual_hand=st.sampled_from([0, 6, 8, 10]),
    melds=st.booleans(),
    chips=st.booleans(),
    badges=st.booleans(),
    talk=st.booleans(),
    panel=st.sampled_from([0, 0, 3, 4.8]),
    open_hands=st.sampled_from([0, 0, 0, 9, 30]),
).filter(lambda needs: not (needs.melds and needs.chips))
hands = st.one_of(st.tuples(st.integers(1, 99)), st.lists(st.integers(1, 7), max_size=4).map(tuple))
blocks = st.lists(st.lists(st.integers(1, 13), min_size=1, max_size=3).map(tuple), max_size=20)


def overlap(a, b):
    across, down = min(a.right, b.right) - max(a.x, b.x), min(a.bottom, b.bottom) - max(a.y, b.y)
    return across > SLACK and down > SLACK


def within(inner, outer):
    margins = inner.x - outer.x, inner.y - outer.y, outer.right - inner.right
    return min(*margins, outer.bottom - inner.bottom, inner.width, inner.height) > -SLACK


def assert_apart(boxes, outer):
    assert [name for name, box in boxes.items() if not within(box, outer)] == []
    assert [pair for pair in combinations(boxes, 2) if overlap(*map(boxes.get, pair))] == []


@QUICK
@given(windows, needs, hands)
def test_nothing_leaves_the_window_or_covers_anything_else(window, needs, hand):
    frame = lay_out(window, needs, hand, sum(hand) * bool(needs.usual_hand)).frame
    parts = {name: getattr(frame, name) for name in ("bar", "melds", "chips", "panel", "hand")}
    for name in ("stock", "pile"):
        parts[name] = getattr(frame, name).box.inset(bottom=-frame.text)  # with its caption
    chairs = {f"chair {at}": chair.box for at, chair in enumerate(frame.chairs)}
    if needs.open_hands:
        assert_apart(chairs, frame.open_hands._replace(height=9999))
        chairs = {"open hands": frame.open_hands}
    if frame.talk.height and frame.talk.y == frame.actions.y:
        assert within(frame.talk, frame.actions)
        assert frame.talk.width > 14 * frame.text
    else:
        parts["talk"] = frame.talk
    assert_apart(
        parts | chairs | {"actions": frame.actions}, Box(0, 0, window.width, window.height)
    )
    assert len(frame.chairs) == needs.others
    assert min(chair.text for chair in frame.chairs) > 9.5
    assert frame.text >= 12
    assert frame.stock.width >= 32


def covers(card, part):
    """A card that leans may reach a little further than its box."""
    return overlap(card.box.inset(-2, 0, -2), part)


@QUICK
@given(windows, needs, hands, st.integers(0, 1))
def test_every_corner_in_the_hand_can_be_read_whichever_cards_are_lifted(window, needs, hand, more):
    frame, fan, _ = lay_out(window, needs._replace(usual_hand=8), hand, sum(hand) + more)
    assert len(fan.places) == sum(hand)
    room = Box(0, 0, 9999 if fan.scrolls else frame.hand.width, frame.hand.height)
    for at, place in enumerate(fan.places):
        assert within(place.box, room) and within(place.shifted(0, -LIFT).box, room)
        assert place.width >= 44
        assert fan.nearest(place.x + 5, place.y + 5) == at
        # The corner reaches the middle of the card, and a badge goes on to a width down.
        depth = 1 if needs.badges else 0.73
        corner = Box(place.x, place.y, place.width / 2, place.width * depth)
        for later in fan.places[at + 1 :]:
            assert not covers(later, corner) and not covers(later.shifted(0, -LIFT), corner)


@QUICK
@given(windows, st.integers(1, 7), blocks)
def test_melds_lie_apart_and_scroll_only_at_their_least_size(window, others, melds):
    frame, _, shelf = lay_out(window, Needs(others, 10, melds=True), (10,), 10, tuple(melds))
    room = Box(0, 0, frame.melds.width, 9999 if shelf.scrolls else frame.melds.height)
    assert [tray.length for tray in shelf.trays] == [length for each in melds for length in each]
    assert_apart(dict(enumerate(tray.box for tray in shelf.trays)), room)
    if shelf.scrolls:
        assert max(tray.card for tray in shelf.trays) <= (48 if window.large else 30)


def test_rows_of_melds_close_up_rather_than_scroll():
    room = Box(0, 0, 120, 3 * row_height(30, gap=2))
    shelf = shelve(((4,),) * 3, room.width, room.height, 30, 60)
    assert len({tray.y for tray in shelf.trays}) == 3 and not shelf.scrolls
    assert_apart(dict(enumerate(tray.box for tray in shelf.trays)), room)


@pytest.mark.parametrize("game", NEEDS)
@pytest.mark.parametrize("others", [1, 2, 3])
def test_a_hand_of_ten_or_fewer_is_large_on_a_phone_and_drawing_moves_nothing(game, others):
    needs = NEEDS[game]._replace(others=others)
    melds = ((3,), (4,), (3,), (5,), (3,), (4,)) * needs.melds
    for count in range(2, 11):
        before = lay_out(PHONE, needs, (count - 1,), count, melds)
        for groups in groupings(count):
            frame, fan, shelf = lay_out(PHONE, needs, groups, count, melds)
            assert min(place.width for place in fan.places) >= 88
            assert frame == before.frame and not (fan.scrolls or shelf.scrolls)
    assert frame.stock.width < fan.places[0].width * 1.15


def groupings(count):
    sizes = [(), (3,), (4,), (3, 3), (3, 4), (5, 3), (3, 3, 3)]
    return [(*each, count - sum(each)) for each in sizes if sum(each) < count]


def test_the_hand_yields_only_as_melds_need_the_room():
    layouts = [lay_out(PHONE, NEEDS["loba"], (10,), 10, ((4,),) * melds) for melds in range(20)]
    widths = [layout.fan.places[0].width for layout in layouts]
    assert widths == sorted(widths, reverse=True)
    assert widths[0] > 100 and widths[9] >= 88 > widths[-1]
    assert not any(layout.shelf.scrolls for layout in layouts)


def test_rivals_are_larger_when_they_are_fewer():
    frames = [lay_out(PHONE, Needs(others, 8), (7,), 8).frame for others in (1, 2, 3, 7)]
    faces = [min(chair.face for chair in frame.chairs) for frame in frames]
    assert faces == sorted(faces, reverse=True) and faces[0] > 2 * faces[-1]


@pytest.mark.parametrize("rem", [16, 28, 48])
@pytest.mark.parametrize("cards", [1, 10, 25])
def test_large_cards_stay_large_on_a_crowded_phone(rem, cards):
    window, needs = Window(390, 844, rem, large=True), Needs(7, 10, melds=True)
    _, fan, shelf = lay_out(window, needs, (cards,), cards, ((4,),) * 12)
    assert min(place.width for place in fan.places) >= 90
    assert min(tray.card for tray in shelf.trays) >= 48


@pytest.mark.parametrize("game", NEEDS)
def test_a_usual_hand_of_large_cards_is_seen_whole_in_the_smallest_window(game):
    count = NEEDS[game].usual_hand
    fan = lay_out(Window(260, 560, 16, large=True), NEEDS[game], (count,), count).fan
    assert not fan.scrolls and fan.places[0].width >= 60


@pytest.mark.parametrize("melds", [False, True])
def test_eight_sit_round_a_small_phone_in_order(melds):
    frame = lay_out(Window(360, 640, 16), Needs(7, 10, melds, chips=not melds), (10,), 10).frame
    edges = [chair.edge for chair in frame.chairs]
    assert edges == sorted(edges, key=["left", "top", "right"].index)
    assert (edges[0], edges[-1], frame.text) == ("left", "right", 16)
    for a, b in pairwise(chair.box for chair in frame.chairs):
        assert b.x >= a.right or (b.bottom <= a.y if a.x < 180 else b.y >= a.bottom)


def test_groups_have_gaps_between_them():
    places = lay_out(PHONE, Needs(1, 8), (3, 3, 2), 8).fan.places
    apart = [not overlap(a.box, b.box) or a.y != b.y for a, b in pairwise(places)]
    assert apart == [False, False, True, False, False, True, False]


@QUICK
@given(windows, needs, st.sampled_from(NAMES))
def test_a_seat_has_room_for_whole_words_of_its_name_and_for_its_points(window, needs, name):
    frame = lay_out(window, needs._replace(usual_hand=8), (8,), 8).frame
    for chair in (*frame.chairs, frame.own):
        shown, size = fitted_name(name, chair.name_width, chair.text * 0.9, 2)
        assert name.split()[: len(shown.split())] == shown.split() != []
        assert max(map(width_of, shown.split())) * size <= chair.name_width + SLACK
        if chair.shape in ("upright", "flat"):
            assert width_of("199 / 200") * chair.text * 0.74 <= chair.name_width
            assert chair.face >= 18


def test_a_long_name_is_shortened_between_its_words():
    name = "María de los Ángeles Fernández"
    assert [fitted_name(name, room, 14, 1)[0] for room in (250, 130, 90)] == [
        name,
        "María de los Ángeles",
        "María",
    ]


@QUICK
@given(windows, needs, blocks, st.sampled_from(["¡Epa!", "Esta mano es mía, ya vas a ver."]))
def test_a_remark_covers_no_seat_pile_meld_or_message(window, needs, melds, words):
    melds = tuple(melds) * needs.melds
    frame, _, shelf = layout = lay_out(
        window, needs._replace(open_hands=0, usual_hand=8), (8,), 8, melds
    )
    trays = [
        tray.box.inset(frame.melds.x, frame.melds.y, -frame.melds.x, -frame.melds.y)
        for tray in shelf.trays
    ]
    parts = [chair.box for chair in frame.chairs] + [
        tray for tray in trays if tray.y < frame.melds.bottom
    ]
    parts += [frame.pile.box, frame.chips, frame.talk, frame.actions, frame.bar]
    for chair in frame.chairs:
        if box := bubble_box(words, 14, chair.box, frame.felt, layout.taken):
            assert within(box, Box(0, 0, window.width, window.height))
            assert not any(overlap(box, part) for part in parts[: len(frame.chairs)] + parts[-5:])
            assert shelf.scrolls or not any(overlap(box, part) for part in parts)


@pytest.mark.parametrize("game", NEEDS)
@pytest.mark.parametrize("others", [1, 2, 3])
def test_every_rival_of_a_small_table_has_room_for_a_remark(game, others):
    needs, count = NEEDS[game]._replace(others=others), NEEDS[game].usual_hand
    frame, _, _ = layout = lay_out(PHONE, needs, (count,), count)
    words = "Esta mano es mía, ya vas a ver."
    assert all(bubble_box(words, 14, each.box, frame.felt, layout.taken) for each in frame.chairs)


def flown(left, came, *seen, givers=None):
    """Takes cards as "seat-1:4S", and transfers as "seat-2 pile 3H" or "stock seat-2 2"."""

    def slots(text):
        return [Slot(*each.split(":"), 1) for each in text.split()]

    def transfer(source, target, *cards):
        ends = (
            Zone(name, int(n or 0)) for name, _, n in (e.partition("-") for e in (source, target))
        )
        is_hidden = cards[0].isdigit()
        return Transfer(
            *ends, () if is_hidden else cards, int(cards[0]) if is_hidden else len(cards)
        )

    transfers = [transfer(*each.split()) for each in seen]
    found = flights.between(slots(left), slots(came), transfers, givers or {})
    return [f"{end.face or '?'} {start.zone}>{end.zone}" for start, end, *_ in found]


def test_a_card_flies_from_where_it_was_seen_to_leave():
    assert flown("", "seat-1:9D", "stock seat-1 1") == ["9D stock>seat-1"]
    assert flown("seat-1:2H pile:2H", "pile:2H", "seat-1 pile 2H") == ["2H seat-1>pile"]
    assert flown("pile:2H", "pile:KC", "pile seat-2 2H") == ["2H pile>seat-2"]
    crossing = flown("pile:2H", "pile:3H", "seat-2 pile 3H", "stock seat-2 2")
    assert crossing == ["3H seat-2>pile", "? stock>seat-2", "? stock>seat-2"]


def test_a_card_that_nobody_saw_move_comes_from_its_face_or_from_its_giver():
    assert flown("meld-1:4S", "seat-1:4S") == ["4S meld-1>seat-1"]
    assert flown("", "seat-1:4S", givers={"seat-1": "stock"}) == ["4S stock>seat-1"]
    assert flown("seat-1:4S", "seat-2:4S") == flown("seat-1:4S", "") == []


def test_a_penalty_is_counted_card_by_card_and_a_single_draw_is_not():
    def counted(size):
        drawn = Transfer(Zone("stock"), Zone("seat", 2), (), size)
        return [(flight.nth, flight.of) for flight in flights.between([], [], [drawn], {})]

    assert (counted(1), counted(3)) == ([(0, 0)], [(1, 3), (2, 3), (3, 3)])


def test_of_two_copies_the_one_played_leaves():
    order = HandOrder(own=["4S", "KC", "4S"])
    assert order.follow(("4S", "KC"), played=[order.cards[0]]) == []
    assert [held.face for held in order.cards] == ["KC", "4S"]


@pytest.mark.parametrize(
    ("rules", "hand", "in_order", "groups"),
    [
        ("", "4S 4H 4C 5H 6H 7H KC", "4S 4H 4C 5H 6H 7H KC", (3, 3, 1)),
        ("", "AS 5S QS KS", "QS KS AS 5S", (3, 1)),
        ("", "AS 5S KS AH 2H KH", "5S KS AS AH 2H KH", (6,)),
        ("ace=high", "AS 2S JK 9D", "2S AS 9D JK", (4,)),
        ("", "5H 5H 6H 6H 7H 7H", "5H 6H 7H 5H 6H 7H", (3, 3)),
        ("jokers=2 run=4", "5H 8H KC JK JK", "5H JK JK 8H KC", (4, 1)),
        ("pierna_joker=yes", "2C 9H 9D JK", "9H 9D JK 2C", (3, 1)),
    ],
)
def test_a_hand_sorts_into_its_melds_with_the_ace_where_it_plays(rules, hand, in_order, groups):
    rules, cards = load_game("loba").read_rules(rules), FRENCH.sort(hand.split())

    def rank(face):
        return 14 if face[0] == "A" and ace_sits_high(rules, face, cards) else FRENCH.rank[face]

    order = HandOrder()
    order.follow(cards)
    order.sort(Sorting(FRENCH, False, rank, best_melds(rules, cards)))
    assert (" ".join(held.face for held in order.cards), order.groups) == (in_order, groups)
