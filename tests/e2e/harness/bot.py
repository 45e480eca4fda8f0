"""A running `springberry-bot`, given its script a step at a time."""

import json

from harness.process import Process
from harness.waiting import Message, matches


class Bot(Process):
    _unfinished = 0

    def start(self, *steps: str) -> None:
        """Queues steps without waiting for them."""
        for step in steps:
            self.write_line(step)
        self._unfinished += len(steps)

    def do(self, *steps: str) -> None:
        """Queues steps, and waits for them and for any that were started before."""
        self.start(*steps)
        while self._unfinished:
            self.expect("step")
            self._unfinished -= 1

    def expect(self, event: str, **fields: object) -> Message:
        """Waits for an event with these fields. Each event answers one call."""
        wanted: Message = {"event": event, **fields}
        line = self.output.take(lambda line: matches(json.loads(line), wanted), str(wanted))
        found: Message = json.loads(line)
        return found

    def seen(self, event: str) -> list[Message]:
        return [found for found in map(json.loads, self.output.all()) if found["event"] == event]

    def where(self) -> list[float]:
        self.do("where")
        position: list[float] = self.expect("where")["position"]
        return position

    def read_dialogue(self) -> str:
        """Confirms text boxes until the dialogue ends, and returns their text."""
        texts: list[str] = []
        while True:
            line = self.output.take(
                lambda line: json.loads(line)["event"] in ("dialogue", "dialogue_end"), "dialogue")
            box = json.loads(line)
            if box["event"] == "dialogue_end":
                return "\n".join(texts)
            texts.append(box["text"])
            if box["wait"] == "confirm":
                self.do("confirm")

    def leave(self) -> None:
        assert self.wait() == 0, self.stderr
