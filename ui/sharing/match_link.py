"""A whole match, or just its deal, as a text short enough for a link.

The first line is the sender's seat and the moves; the record's header follows. Whose move it is
needs no saying. A card is a letter: its place among the faces that the player holds, in
alphabetical order. So this leans on the rules and the shuffle, as any record does, and on nothing
else. Links are out in the world: what is written here can never change.

    .  ,  -  !  <  >    draw, take, pass, call, rejoin, retire
    c  c2               discard or play the third face; play it and name espadas
    (abd)               meld
    +cb  +cb1           add the third face to meld 2; at its high end
"""

import re
from itertools import accumulate, islice

from engine import BadRecord, IllegalMove, Match
from engine.header import Header
from engine.moves import Action
from engine.record import MOST_MOVES, write_record
from ui.sharing.links import BadLink, pack, unpack

_LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
_SIGNS = {"draw": ".", "take": ",", "pass": "-", "call": "!", "rejoin": "<", "retire": ">"}
_VERBS = {sign: verb for verb, sign in _SIGNS.items()}
_CHOICES = {"add": ("low", "high", "swap"), "play": ("oros", "copas", "espadas", "bastos")}
_PLAIN_VERB = {"loba": "discard", "descarte": "play"}
# The last alternative is a sign, or else junk that is refused when its turn comes.
_MOVE = re.compile(r"[a-zA-Z][0-3]?|\([a-zA-Z]{1,20}\)|\+[a-zA-Z]{2}[0-2]?|.")
# A mail program may break a line anywhere, and start the next with ">".
_ROUTE = re.compile("|".join(r"[\s>]*".join(route) for route in ("#replay=", "#deal=")))
_WORD = re.compile(r"[^\s>]+")
_MOST_TRIED = 1_000_000  # characters, over all the guesses at where a link ends


def pack_match(match: Match, seat: int) -> str:
    again = Match(match.header)
    moves = []
    for player, action in match.moves:
        moves.append(_write_move(action, _faces(again)))
        again.play(player, action)
    return pack(f"{seat}{''.join(moves)}\n{write_record(match.header, [])}")


def pack_deal(header: Header, seat: int) -> str:
    return pack_match(Match(for_one(header, seat)), seat or 1)


def for_one(header: Header, seat: int, name: str = "") -> Header:
    """The same deal for one person in that seat, with bots in those of any other people."""
    mine = [at == (seat or 1) for at in range(1, header.players + 1)]
    bots = ("" if me else bot or "normal" for me, bot in zip(mine, header.bots, strict=True))
    return header._replace(names=tuple(name if me else "" for me in mine), bots=tuple(bots))


def unpack_match(packed: str) -> tuple[Match, int]:
    """The match and the sender's seat, which is 0 if they had none. Raises BadLink."""
    first_line, _, header = unpack(packed).partition("\n")
    moves = [found[0] for found in islice(_MOVE.finditer(first_line, 1), MOST_MOVES + 1)]
    if len(moves) > MOST_MOVES:
        raise BadLink("too_large")
    try:
        match = Match.from_text(header)
        seat = "0123456"[: match.header.players + 1].index(first_line[0])
        for move in moves:
            match.play(match.turn or 0, str(_read_move(move, match)))
    except BadRecord as error:
        # The checksum was right, so what is not understood was written by a later release.
        later = error.code in ("newer_version", "unknown_option", "not_a_choice")
        raise BadLink("newer" if later else "damaged") from None
    except (IllegalMove, ValueError, LookupError):
        raise BadLink from None
    return match, seat


def linked_match(text: str) -> Match | None:
    """Of the first link in a text, or None if it has none. Raises BadLink."""
    route = _ROUTE.search(text)
    if not route:
        return None
    tried = 0
    # Only the checksum can tell the rest of a wrapped link from the words after it.
    for packed in accumulate(word[0] for word in _WORD.finditer(text, route.end())):
        try:
            return unpack_match(packed)[0]
        except BadLink as error:
            if error.key != "link.damaged":
                raise
        tried += len(packed)
        if tried > _MOST_TRIED:
            break
    raise BadLink


def _faces(match: Match) -> list[str]:
    table = match.view(match.turn or 1).table
    return sorted(set(table.cards)) if table else []


def _write_move(action: Action, faces: list[str]) -> str:
    if action.verb in _SIGNS:
        return _SIGNS[action.verb]
    cards = "".join(_LETTERS[faces.index(card)] for card in action.cards)
    choice = str(_CHOICES[action.verb].index(action.choice)) if action.choice else ""
    if action.verb == "meld":
        return f"({cards})"
    if action.verb == "add":
        return f"+{cards}{_LETTERS[action.meld - 1]}{choice}"
    return cards + choice


def _read_move(move: str, match: Match) -> Action:
    if move in _VERBS:
        return Action(_VERBS[move])
    faces = _faces(match)
    meld = 0
    if move[0] == "(":
        verb, letters, choice = "meld", move[1:-1], ""
    elif move[0] == "+":
        verb, letters, choice, meld = "add", move[1], move[3:], _LETTERS.index(move[2]) + 1
    else:
        verb, letters, choice = _PLAIN_VERB[match.header.game], move[0], move[1:]
    cards = tuple(faces[_LETTERS.index(letter)] for letter in letters)
    return Action(verb, cards, meld, choice and _CHOICES[verb][int(choice)])
