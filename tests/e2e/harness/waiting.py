"""Waiting on conditions. A deadline is only ever reached by a test that is failing."""

import threading
import time
from collections.abc import Callable
from typing import Any, Generic, TypeVar

DEADLINE = 60.0

T = TypeVar("T")
Message = dict[str, Any]


def until(condition: Callable[[], object], what: str) -> None:
    """Polls for something that raises no event, such as a row reaching the database."""
    give_up = time.monotonic() + DEADLINE
    while not condition():
        if time.monotonic() > give_up:
            raise AssertionError(f"timed out waiting until {what}")
        time.sleep(0.02)


class Inbox(Generic[T]):
    """All that has arrived from one source, filled by one thread and read by the test."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._items: list[T] = []
        self._taken: set[int] = set()
        self._closed = False
        self._changed = threading.Condition()

    def put(self, item: T) -> None:
        with self._changed:
            self._items.append(item)
            self._changed.notify_all()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def all(self) -> list[T]:
        with self._changed:
            return list(self._items)

    def take(self, wanted: Callable[[T], bool], what: str) -> T:
        """Waits for the first wanted item that no earlier call has returned."""
        give_up = time.monotonic() + DEADLINE
        with self._changed:
            while True:
                for index, item in enumerate(self._items):
                    if index not in self._taken and wanted(item):
                        self._taken.add(index)
                        return item
                if self._closed or not self._changed.wait(give_up - time.monotonic()):
                    how = "ended" if self._closed else "timed out"
                    last = "\n".join(str(item)[:300] for item in self._items[-15:])
                    raise AssertionError(f"{self._source} {how} without {what}, after:\n{last}")


def matches(message: Message, fields: Message) -> bool:
    return all(message.get(key) == value for key, value in fields.items())
