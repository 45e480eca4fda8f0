"""What the server has said so far, kept up to date."""

from dataclasses import replace
from typing import Any

from springberry import events
from springberry.model import Entity, Item, Partner, Record, Stack
from springberry.snapshots import Body, Snapshot


class SaveMirror:
    """The party's records and the player's own."""

    def __init__(self) -> None:
        self._records: dict[tuple[str, int, int, str], Record] = {}

    def apply(self, event: events.Save) -> None:
        if event.whole:
            self._records.clear()
        for record in event.records:
            name = record.container or record.name
            self._records[record.type + record.kind, record.area, record.slot, name] = record

    def record(self, kind: str, slot: int = 0, *, area: int = 0, container: str = "") -> Record:
        """For instance `record("flagvar", 14).value`. One never sent is all zeroes."""
        return self._records.get((kind, area, slot, container), Record(kind))

    @property
    def money(self) -> int:
        return self.record("money").amount

    def named(self, kind: str, name: str, *, area: int = 0) -> int:
        """For instance `named("variable", "bells")`, spelled as the world declares it."""
        return self.record("named" + kind, area=area, container=name).value

    def flag(self, slot: int | str) -> bool:
        if isinstance(slot, str):
            return bool(self.named("flag", slot))
        return self.record("flag", slot).on

    def timers(self, frame: int) -> dict[str, int]:
        """The frames left of each timer that is running at that frame of the session."""
        return {record.name: record.until - frame for record in self._records.values()
                if record.type == "timer" and record.until > frame}

    def stacks(self, container: str) -> tuple[Stack, ...]:
        return self.record("container", container=container).stacks


class World:
    def __init__(self) -> None:
        self.me = 0  # the player's entity
        self.map = events.Map()
        self.body = Body()
        self.items: dict[str, Item] = {}
        self.entities: dict[int, Entity] = {}
        self.partners: dict[int, str] = {}
        self.elsewhere: dict[int, Partner] = {}  # needs the feature "partners"
        self.quests: dict[str, events.Quest] = {}
        self.save = SaveMirror()
        self.dialogue: events.Dialogue | None = None
        self._described_at: dict[int, int] = {}

    @property
    def ready(self) -> bool:
        """Whether the map, its entities and the body have arrived and are all of one visit."""
        return self.me in self.entities and self.body.command > 0 and (
            self.body.visit == self.map.visit)

    def leave(self) -> None:
        """Forgets what holds for one login only. The next brings the rest afresh."""
        self.me, self.body, self.dialogue = 0, Body(), None
        self.map = replace(self.map, visit=0)
        self.entities.clear()
        self.partners.clear()
        self.elsewhere.clear()

    def apply_event(self, event: events.Event) -> None:
        match event:
            case events.Joined():
                self.me = event.entity
            case events.Catalogue():
                self.items = {item.id: item for item in event.items}
                self.quests.clear()
            case events.Save():
                self.save.apply(event)
            case events.Map():
                self.map = event
                self.entities.clear()
            case events.Entities():
                for entity in event.entities:
                    self.entities[entity.id] = entity
                    self._described_at[entity.id] = event.frame
            case events.Vanished():
                self.entities.pop(event.entity, None)
            case events.PlayerJoined():
                self.partners[event.entity] = event.player
            case events.PlayerLeft():
                self.partners.pop(event.entity, None)
                self.elsewhere.pop(event.entity, None)
            case events.Partners():
                self.elsewhere = {partner.entity: partner for partner in event.partners}
            case events.Quest(state="hidden"):
                self.quests.pop(event.id, None)
            case events.Quest():
                self.quests[event.id] = event
            case events.Dialogue():
                self.dialogue = event
            case events.DialogueEnd():
                self.dialogue = None

    def apply_snapshot(self, snapshot: Snapshot) -> None:
        body = self.body = snapshot.body
        if body.visit != self.map.visit:
            return
        for number, row in snapshot.rows.items():
            self._update(number, snapshot.frame, position=row.position, facing=row.facing,
                         pose=row.pose, marks=row.marks, inside=row.inside)
        self._update(self.me, snapshot.frame, position=body.position, facing=body.facing,
                     inside=body.inside)

    def _update(self, number: int, frame: int, **changes: Any) -> None:
        if number in self.entities and frame >= self._described_at[number]:
            self.entities[number] = replace(self.entities[number], **changes)
