"""What the table needs from a match, wherever that match is run."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from engine import IllegalMove
from engine.cards import Cards
from engine.moves import Action
from engine.view import View


class Session(ABC):
    helps = False  # whether hints, reviews and taking back are allowed
    skipping = False  # whether the rest of the match is being played unseen

    def __init__(
        self, names: Sequence[str], bots: Sequence[str], local: Sequence[int], seed_hash: str
    ) -> None:
        self.names = list(names)  # by seat; "" where none is given
        self.bots = list(bots)  # by seat; "" for a person
        self.local = tuple(local)  # the seats played on this device; none for a spectator
        self.seed_hash = seed_hash
        self.listeners: list[Callable[[], object]] = []

    @abstractmethod
    def view(self) -> View:
        """The view of the seat that this device shows."""

    @abstractmethod
    def submit(self, action: Action, move: int) -> None:
        """Answers the view with that move number. An answer to any other is dropped."""

    @abstractmethod
    def record(self) -> str | None:
        """The record, where this device has it."""

    def send_ahead(self, action: Action, move: int) -> None:  # noqa: B027
        """Comes a frame before `submit`, so that a move with far to go need not wait for it."""

    def changed(self) -> None:
        for listener in self.listeners[:]:
            listener()

    def accepts(self, view: View) -> bool:
        """Whether a move from this device is awaited."""
        return view.turn == view.seat and view.seat in self.local

    def open_hands(self) -> tuple[Cards, ...] | None:
        """Every seat's cards, where they are no secret."""
        return None

    def can_take_back(self) -> bool:
        return False

    def take_back(self) -> None:
        raise IllegalMove("cannot_take_back")

    def can_skip(self) -> bool:
        """Whether only bots are left, so that the rest could be played at once."""
        return False

    def skip_to_end(self) -> None:  # noqa: B027
        """Only where `can_skip`."""

    def resume(self) -> None:  # noqa: B027
        """The table is showing the latest view: play may go on."""

    def pause(self) -> None:  # noqa: B027
        """The table is showing a score."""

    def close(self) -> None:
        """The table has gone from the screen."""
        self.pause()
