"""Word that a room has closed. Brokers keep it for whoever opens the link later."""

from ui.online.line import BEAT
from ui.online.room import Room
from ui.online.saved import Saved
from ui.online.wire import Means, farewell_topic


class Farewells:
    """Each stays saved until a broker sends it back, so that a later room can say it again."""

    def __init__(self, saved: Saved, means: Means) -> None:
        self.unheard: dict[str, str] = {}  # by room
        self._own: dict[str, str] = {}  # said even once heard, as another broker may be down
        self._saved = saved
        self._means = means
        self._due = means.clock()
        for name, farewell in saved.farewells().items():
            self._listen_for(name, farewell)

    def add(self, room: Room) -> None:
        name = room.invitation.room
        self._own[name] = room.farewell
        self._saved.write_farewells(self._saved.farewells() | self._own)
        self._listen_for(name, room.farewell)
        self._due = self._means.clock()

    def tick(self) -> None:
        network, now = self._means.network, self._means.clock()
        if now >= self._due and network.connected:
            self._due = now + BEAT
            for name, farewell in (self.unheard | self._own).items():
                network.publish(farewell_topic(name), bytes.fromhex(farewell), retain=True)

    def _listen_for(self, name: str, farewell: str) -> None:
        def heard(packet: bytes) -> None:
            if packet.hex() == farewell and name in self.unheard:
                del self.unheard[name]
                rest = self._saved.farewells()
                rest.pop(name, None)
                self._saved.write_farewells(rest)

        self.unheard[name] = farewell
        self._means.network.subscribe(farewell_topic(name), heard)
