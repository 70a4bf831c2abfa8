"""What the host knows of one other page, seated or not, and when it must be told again."""

from ui.online.line import Line
from ui.online.messages import Hello, Stamp, State


class Caller:
    def __init__(self, line: Line) -> None:
        self.line = line
        self.hello: Hello | None = None  # the newest that answered this page
        self._news: State | None = None
        self._first_told = Stamp()

    @property
    def present(self) -> bool:
        return self.hello is not None and not self.hello.leaving and self.line.present

    @property
    def left(self) -> bool:
        """On purpose, and has not opened the link since."""
        hello = self.hello
        return hello is not None and hello.leaving and hello.stamp.epoch == self.line.heard.epoch

    @property
    def current_hello(self) -> Hello | None:
        """None while what the guest has on screen is unknown, as just after a reload."""
        reloaded = self.hello is None or self.hello.stamp.epoch != self.line.heard.epoch
        return self.hello if self.present and not reloaded else None

    def stamped(self, state: State, answering: bool) -> State | None:
        """The state to send if it is news, may have been lost, or is due as a sign of life."""
        line = self.line
        news = state._replace(heard=Stamp(line.heard.epoch))  # To a new page, all is news.
        if news != self._news:
            self._news, self._first_told = news, line.sent._replace(number=line.sent.number + 1)
        else:
            acknowledged = self.hello is not None and self.hello.heard >= self._first_told
            if not line.is_due(acknowledged or not line.present, answering):
                return None
        return state._replace(stamp=line.next_stamp(), heard=line.heard)
