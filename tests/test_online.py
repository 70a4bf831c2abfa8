"""A room with no host, on the simulator: its evening, its invitation, and pages that go away."""

import pytest

from engine import Match
from engine.game import GAMES
from proofs.network import evening
from proofs.network_world import Device, Weather
from tests.online_party import Party, cards, easy, key, move, only_draws, story
from ui.features.online.protocol import entries as e
from ui.features.online.protocol.peers import SILENCE


def names(room):
    return [room.named(seat).name for seat in room.seats]


def tally(room):
    return {wins.name: wins.matches for wins in room.tally}


@pytest.mark.parametrize(("seed", "rough"), [(3, False), (2, True)])
def test_a_short_evening_of_the_proof(seed, rough):
    counts = evening(seed, rough, minutes=1)
    assert counts["hands"] > 0


@pytest.mark.parametrize("game", GAMES)
@story
async def test_everyone_ends_with_the_same_match_and_clean_shuffles(game):
    party = await Party.dealt(2, game, "hands=2", bots=1)
    await party.finish()
    (first, one), (second, other) = (device.history[0] for device in party.devices)
    match, room = Match.from_text(first), party.state.room
    assert (first, {one, other}) == (second, {1, 3})
    assert match.winner and {"1.0", "2.0"} <= dict(match.header.shuffles).keys()
    assert (room.results, room.audits, party.news("cheat")) == ((), (), [])
    assert sum(tally(room).values()) == 1


@pytest.mark.parametrize("people", [2, 3])
@story
async def test_on_a_slow_line_everyone_stays_at_the_table_to_see_the_result(people):
    party = await Party.dealt(people)
    sessions = [device.member.session for device in party.devices]
    party.world.weather = Weather(delay=1.5)
    await party.finish()
    await party.wait(10)
    assert [device.member.session for device in party.devices] == sessions
    assert all(session.view().winner for session in sessions)


@pytest.mark.parametrize("goodbye", [False, True])
@story
async def test_play_goes_on_without_the_owner_who_comes_back_to_their_seat_and_the_match(goodbye):
    party = await Party.dealt(bots=1)
    owner, guest, _ = party.devices
    await party.turn_of(owner)
    if goodbye:
        owner.member.show(False)
        await party.wait(0.05)
    owner.kill()
    await party.until(lambda: guest.member.wait(), 2 if goodbye else 12)
    assert guest.member.wait() == ("away", (key(owner),), False)
    guest.member.go_on()
    await party.finish()
    await party.start()
    await owner.reload()
    await party.until(lambda: owner.history and not party.state.room.seats[0].stand_in, 5)
    await party.agree()
    assert owner.history[0] == (guest.history[0][0], 1)
    assert cards(owner) and party.state.room.misdeals == 0


@story
async def test_a_stand_in_gives_the_seat_back_and_sees_no_more_of_it():
    party = await Party.dealt()
    ana, beto, cora = party.devices
    await party.turn_of(cora)
    cora.freeze()
    await party.until(beto.member.wait)
    beto.member.go_on()
    await party.until(lambda: party.state.turn != 3)
    assert beto.member.session.bots == ["", "", "normal"]
    cora.thaw()
    await party.until(lambda: not party.state.bot_at(3), 5)
    seen = set(beto.member._participant.keyring.faces)
    await party.turn_of(cora)
    move(cora, "draw")
    await party.agree()
    drawn = set(cora.member._participant.keyring.faces) - seen
    assert drawn and not drawn & set(beto.member._participant.keyring.faces)


@story
async def test_someone_who_is_there_but_does_not_move_can_be_played_for_until_they_stir():
    party = await Party.dealt(2)
    ana, beto = party.devices
    await party.turn_of(beto)
    await party.wait(40)
    assert ana.member.wait() is None
    await party.until(ana.member.wait, 10)
    ana.member.go_on()
    await party.until(lambda: party.state.turn != 2, 5)
    beto.member.stir()
    await party.until(lambda: not party.state.bot_at(2), 5)
    assert party.state.room.misdeals == 0


@story
async def test_a_move_shows_at_once_and_waits_across_a_reload():
    party = await Party.dealt(2, "loba")
    mover = party.on_turn()
    other = next(device for device in party.devices if device is not mover)
    move(mover, "draw")
    await party.agree()
    other.freeze()
    card = next(card for card in cards(mover) if card != "JK")
    move(mover, f"discard {card}")
    assert mover.member.session.view().table.pile[-1] == card
    held = cards(mover)
    await party.wait(15)
    await mover.reload()
    assert (cards(mover), mover.member.move_waits) == (held, True)
    other.thaw()
    await party.agree()
    assert other.member.session.view().table.pile[-1] == card


@story
async def test_a_move_shows_on_a_third_page_before_the_leader_has_logged_it():
    party = await Party.dealt(3, "loba")
    leader, mover, third = sorted(party.devices, key=lambda each: not each.member.peers.leading)
    await party.turn_of(mover, easy)
    move(mover, "draw")
    await party.agree()
    leader.freeze()
    card, number = next(c for c in cards(mover) if c != "JK"), third.member.session.view().move
    move(mover, f"discard {card}")
    await party.wait(0.1)
    shown = third.member.session.view()
    assert (shown.move, shown.table.pile[-1]) == (number + 1, card)
    assert third.member.held.next_move[1] == number
    mover.kill()
    await party.wait(SILENCE + 1)
    assert third.member.session.view().move == number


@pytest.mark.parametrize("mover_dies", [False, True])
@story
async def test_a_move_that_answers_an_overheard_one_outlasts_the_leader(mover_dies):
    party = await Party.dealt(4, "loba")
    leader = next(each for each in party.devices if each.member.peers.leading)
    mover, follower = (party.devices * 2)[party.devices.index(leader) + 1 :][:2]
    await party.turn_of(mover, easy)
    move(mover, "draw")
    await party.agree()
    leader.kill()
    move(mover, f"discard {next(c for c in cards(mover) if c != 'JK')}")
    await party.wait(0.1)
    held, shown = len(cards(follower)), [follower.member.session.view().move]
    move(follower, "draw")
    if mover_dies:
        mover.kill()
    follower.member.listeners.append(lambda: shown.append(follower.member.session.view().move))
    await party.until(lambda: len(cards(follower)) == held + 1, 15)
    assert shown == sorted(shown)


@pytest.mark.parametrize("goes", ["hidden", "left"])
@story
async def test_a_name_given_just_before_going_to_the_chat_is_on_the_invitation(goes):
    party = await Party.gather(1)
    (owner,) = party.devices
    await party.until(lambda: owner.member.door.card)
    owner.member.introduce("Abuela", "")
    if goes == "hidden":
        owner.member.show(False)
        await party.wait(0.05)
    else:
        await owner.member.leave()
    owner.kill()
    guest = Device(party.world, "Beto")
    await guest.join(party.invitation)
    await party.until(lambda: guest.member.room)
    assert guest.member.room.name_of(key(owner)) == "Abuela"


@story
async def test_a_reload_while_a_card_is_on_its_way_still_shows_the_hand():
    party = await Party.dealt(2, "loba")
    mover = party.on_turn()
    other = next(device for device in party.devices if device is not mover)
    held = cards(mover)
    other.freeze()
    move(mover, "draw")
    await mover.reload()
    assert cards(mover) == held
    other.thaw()
    await party.agree()
    assert len(cards(mover)) == 10


@story
async def test_of_two_people_the_one_left_may_have_the_hand_dealt_again_with_a_bot():
    party = await Party.dealt(2, rules="hands=2")
    ana, beto = party.devices
    await party.turn_of(beto)
    beto.kill()
    await party.until(ana.member.wait, 12)
    assert ana.member.wait() == ("away", (key(beto),), True)
    ana.member.go_on()
    await party.until(lambda: party.state.table and party.state.room.misdeals)
    await beto.reload()
    await party.agree()
    assert cards(beto) == ()
    await party.play(lambda: party.state.table and party.state.room.rank.hands)
    await party.agree()
    assert cards(beto) and len(party.state.hand.pack.holders) == 2


@story
async def test_the_leader_settles_a_race_to_shout_and_the_loser_is_told():
    party = await Party.dealt(rules="catch=called deal=3 limit=1000")

    def forgets(view):
        actions = [action for action in view.actions() if action.verb not in ("call", "catch")]
        return next((action for action in actions if action.verb == "play"), actions[0])

    await party.play(lambda: party.state.table and party.state.table.interjectors(), forgets)
    await party.agree()
    sessions = [device.member.session for device in party.devices]
    for session in sessions:
        ((seat, (shout,)),) = session.out_of_turn().items()
        session.interject(seat, shout)
    await party.agree()
    assert sum(session.too_late is not None for session in sessions) == 2
    assert len({session.view().public().table[2:] for session in sessions}) == 1


@story
async def test_an_invitation_shows_the_room_and_guests_start_without_the_owner():
    party = await Party.gather(1, "chinchon")
    (owner,) = party.devices
    await party.wait(1)
    owner.kill()
    first = Device(party.world, "Beto")
    await first.join(party.invitation)
    await party.wait(0.1)
    assert (first.member.room.game, names(first.member.room)) == ("chinchon", ["Ana"])
    await party.wait(6)
    first.kill()
    second = await party.arrive("Cora")
    assert [person.name for person in second.member.door.visitors(party.state.room)] == ["Beto"]
    party.devices.append(first)
    await first.reload()
    await party.until(lambda: len(party.state.room.seats) == 3)
    await party.start(owner)
    held = cards(first)
    await owner.reload()
    await party.until(lambda: owner.member.session)
    assert (cards(first), cards(owner), owner.member.session.local) == (held, (), ())


@story
async def test_guests_meet_though_the_broker_has_forgotten_the_room():
    party = await Party.gather(1)
    party.devices[0].kill()
    party.world.retained.clear()
    await party.arrive()
    await party.arrive()
    await party.start()
    assert names(party.state.room) == ["Beto", "Cora"]


@story
async def test_two_who_missed_last_week_do_not_lose_their_match_when_the_others_come():
    party = await Party.gather(4)
    ana, beto, cora, dani = party.devices
    for device in (cora, dani):
        device.kill()
    await party.start(cora, dani)
    await party.finish()
    for device in (ana, beto):
        device.kill()
    for device in party.devices:
        device.clock_ahead = 7 * 24 * 3600
    await cora.reload()
    await dani.reload()
    await party.wait(8)
    await party.start(ana, beto)
    held = cards(cora)
    await ana.reload()
    await party.wait(3)
    assert (cards(cora), tally(party.state.room)) == (held, {})


@story
async def test_a_latecomer_watches_and_takes_a_chair_at_the_next_match():
    party = await Party.dealt(2, bots=6, rules="hands=1 packs=2")
    late = await party.arrive("Ana")
    assert (cards(late), late.member.room.name_of(key(late))) == ((), "Ana 2")
    assert not late.member.propose(e.Cover(1))
    await party.finish()
    await party.until(lambda: party.state.room.seat_of(key(late)))
    assert late.history == [] and len(party.state.room.seats) == 8


@story
async def test_someone_on_a_new_phone_is_given_their_seat_and_plays_from_the_next_hand():
    party = await Party.dealt(rules="hands=2")
    ana, _, cora = party.devices
    cora.kill()
    new = await party.arrive("Cora")
    assert ana.member.propose(e.GiveSeat(3, key(new)))
    await party.play(lambda: party.state.table and party.state.room.rank.hands)
    await party.agree()
    assert cards(new) and names(party.state.room) == ["Ana", "Beto", "Cora"]


@story
async def test_a_bot_finishes_for_someone_removed_and_a_newcomer_has_to_be_let_in():
    party = await Party.dealt()
    ana, beto, cora = party.devices
    assert not beto.member.propose(e.Remove(key(cora)))
    ana.member.propose(e.Remove(key(cora)))
    await party.until(lambda: cora.member.standing == "removed")
    cora.kill()
    await party.finish()
    again = await party.arrive("Cora")
    await party.wait(5)
    assert again.member.standing == "knocking" and not again.member.propose(e.Sit())
    beto.member.propose(e.Admit(key(again)))
    await party.until(lambda: party.state.room.seat_of(key(again)))
    assert Match.from_text(ana.history[0][0]).header.bots == ("", "", "normal")


@story
async def test_a_guest_who_is_away_when_the_room_closes_still_gets_the_match():
    party = await Party.dealt()
    ana, beto, cora = party.devices
    await party.turn_of(cora)
    cora.kill()
    await party.until(ana.member.wait)
    ana.member.go_on()
    await party.finish()
    beto.member.close_room()
    assert beto.member.standing == "in"
    ana.member.close_room()
    await party.until(lambda: ana.member.door.delivered and beto.member.standing == "closed")
    for device in (ana, beto):
        device.kill()
    await cora.reload()
    await party.wait(1)
    assert cora.member.standing == "closed" and (ana.history[0][0], 3) in cora.history


@story
async def test_when_both_halves_of_a_split_room_draw_the_hand_is_dealt_again():
    party = await Party.dealt(4, rules="hands=1 packs=2")
    await party.turn_of(party.devices[0])
    for device in party.devices[2:]:
        device.half = 1
    await party.wait(12)
    for _ in range(12):
        for device in party.devices:
            device.member.go_on()
            if (session := device.member.session).accepts(view := session.view()):
                session.submit(only_draws(view), view.move)
        await party.wait(0.3)
    for device in party.devices:
        device.half = 0
    await party.until(lambda: party.news("misdeal"))
    await party.agree()
    assert party.news("misdeal") == [("", "split")]


@story
async def test_a_page_that_is_cut_off_cannot_fork_the_hand():
    party = await Party.dealt(rules="hands=1")
    mover = party.on_turn()
    rank, mover.half = party.state.room.rank, 1
    await party.wait(20)
    move(mover, "draw")
    await party.wait(20)
    assert mover.member.held.table.moves == () and mover.member.held.room.rank >= rank
    mover.half = 0
    await party.agree()
    assert len(party.state.table.moves) == 1 and party.state.room.misdeals == 0


@story
async def test_any_leader_that_reloads_at_once_leads_again():
    party = await Party.gather()
    for device in party.devices:
        for visible in (False, True):
            for other in party.devices:
                other.member.show(visible or other is device)
            await party.wait(2)
        assert device.member.peers.leading
        await device.reload()
        await party.wait(3)
        assert device.member.peers.leading


@story
async def test_a_page_that_wakes_offers_no_misdeal_before_it_has_heard_the_others():
    party = await Party.dealt()
    sleeper = next(device for device in party.devices if device is not party.on_turn())
    sleeper.freeze()
    await party.wait(100)
    sleeper.thaw()
    assert sleeper.member.wait() is None
