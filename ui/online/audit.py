"""A guest's notes on a match, and the check of its record against them."""

import asyncio
import json
from typing import NamedTuple

from engine.game import load_game
from engine.match import Match
from engine.options import Rules, write_rules
from engine.record import read_record
from engine.shuffle import seed_hash
from engine.view import View
from ui.online.messages import Ending, Table
from ui.online.seed import digest, pledge_of, seed_of

_MOVES_BETWEEN_BREATHS = 50


class Verdict(NamedTuple):
    round: int = 0
    fault: str = ""  # "record", "seed" or "views"; "" when all agrees
    views: int = 0  # how many were compared
    shuffled: bool = False  # whether this guest's word went into the seed
    reshuffles: int = 0
    played_for: int = 0  # this seat's moves that the guest did not make


class Ledger(NamedTuple):
    """One round as a guest saw it. Views are chained into one digest, so that it stays small."""

    round: int = 0
    reshuffles: int = 0  # rounds just before this one that took the guest's word and dealt nothing
    terms: str = ""  # the digest of the table and its pledges, as first seen complete
    shuffled: bool = False
    seat: int = 0
    seed_hash: str = ""
    spans: tuple[tuple[int, ...], ...] = ()  # the first and last move of each run of views shown
    last: str = ""  # the fingerprint of the newest
    chain: str = ""
    sent: tuple[str, ...] = ()  # "move action"

    def following(self, number: int) -> "Ledger":
        return Ledger(number, 0 if self.spans else self.reshuffles + self.shuffled)

    def with_terms(self, table: Table, word: str) -> "Ledger":
        """The first terms stand: the word is told only once they are noted."""
        if self.terms or not table.pledged:
            return self
        pledges = [player.pledge for player in table.players]
        rules = load_game(table.game).read_rules(table.rules)
        return self._replace(
            terms=_terms(table.game, rules, pledges),
            shuffled=pledges[table.seat - 1] == pledge_of(word),
            seat=table.seat,
        )

    def with_view(self, view: View, shown_hash: str) -> "Ledger":
        mark = _fingerprint(view)
        if mark == self.last:
            return self
        spans = self.spans
        if spans and spans[-1][-1] == view.move - 1:
            spans = (*spans[:-1], (spans[-1][0], view.move))
        else:
            spans = (*spans, (view.move, view.move))
        return self._replace(
            seed_hash=self.seed_hash or shown_hash,
            spans=spans,
            last=mark,
            chain=digest(self.chain, mark),
        )

    def with_sent(self, move: int, action: str) -> "Ledger":
        return self._replace(sent=(*self.sent, f"{move} {action}"))


async def audit(ledger: Ledger, ending: Ending) -> Verdict:
    """Replays the record, making again each view that was shown."""
    shown = [move for span in ledger.spans for move in range(span[0], span[-1] + 1)]
    verdict = Verdict(ledger.round, "", len(shown), ledger.shuffled, ledger.reshuffles)
    wanted, sent = set(shown), set(ledger.sent)
    chain, played_for = "", 0
    try:
        header, lines = read_record(ending.record)
        match = Match(header)
        for move, (_, line) in enumerate([*lines, (0, "")]):
            if move in wanted:
                chain = digest(chain, _fingerprint(match.view(ledger.seat)))
            if line:
                seat, _, action = line.partition(" ")
                match.play(int(seat), action)
                played_for += int(seat) == ledger.seat and f"{move} {action}" not in sent
            if move % _MOVES_BETWEEN_BREATHS == 0:
                await asyncio.sleep(0)
    except ValueError:
        return verdict._replace(fault="record")
    if not match.winner:
        return verdict._replace(fault="record")
    pledges = [pledge_of(word) for word in ending.words]
    if (
        _terms(header.game, header.rules, pledges) != ledger.terms
        or len(pledges) != header.players
        or header.seed != seed_of(ending.words)
        or ledger.seed_hash not in ("", seed_hash(header.seed))
        or any((header.dealer, header.scores, header.set_up))
    ):
        return verdict._replace(fault="seed")
    return verdict._replace(fault="" if chain == ledger.chain else "views", played_for=played_for)


def _terms(game: str, rules: Rules, pledges: list[str]) -> str:
    return digest(game, write_rules(rules), *pledges)


def _fingerprint(view: View) -> str:
    # Tuples go straight through json's C encoder, many times faster than View.to_json.
    return digest(json.dumps(view))
