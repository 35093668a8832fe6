"""What one page has sent (web/notebook/reporter.ts). A widget may be open in several."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any


@dataclass
class Page:
    # By name. The page sends an array again only if it has changed.
    arrays: dict[str, bytearray] = field(default_factory=dict)
    # By number, the messages that have overtaken an earlier one, which ipykernel 7 allows: it
    # hands each to the thread that last wrote to the widget.
    early: dict[int, tuple[dict[str, Any], list[bytes]]] = field(default_factory=dict)
    next_number: int = 0

    def take(self, arrived: dict[str, Any], buffers: list[bytes]) -> Iterator[dict[str, Any]]:
        """Yields the messages whose turn has come, each with `arrays` as they were for it."""
        self.early[arrived["number"]] = arrived, buffers
        while self.next_number in self.early:
            message, buffers = self.early.pop(self.next_number)
            self.next_number += 1
            if message["type"] == "piece":
                if message["at"] == 0:
                    self.arrays[message["name"]] = bytearray()
                self.arrays[message["name"]] += buffers[0]
            elif message["type"] == "left":
                self.arrays.clear()
            else:
                yield message
