"""All that Python has asked of the element (web/notebook/orders.ts)."""

from __future__ import annotations

import os
import uuid
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from .attributes import attribute_name, attribute_text
from .source import Source, file_source, is_address, table_source

KERNEL = uuid.uuid4().hex
# The attributes that give the points. Each takes the place of the others.
SOURCES = ("points", "data", "src")
# A DataFrame has no rows of totals, and no numbers that stand for a gap.
FRAME_OPTIONS = {"src-totals": "none", "src-missing-codes": "none"}


@dataclass(frozen=True)
class Order:
    id: str = field(default_factory=lambda: f"playground-{uuid.uuid4().hex}")
    revision: int = 0
    # Each attribute's `text`, or None if it was removed, and the `revision` that last set it.
    attributes: dict[str, dict[str, Any]] = field(default_factory=dict)
    source: Source = field(default_factory=Source)
    frames: int = 0

    def traits(self) -> dict[str, Any]:
        source_revision = self.attributes["src"]["revision"] if "src" in self.attributes else 0
        return {
            "_source": self.source.trait | {"revision": source_revision},
            "_order": {
                "id": self.id,
                "kernel": KERNEL,
                "revision": self.revision,
                "attributes": self.attributes,
            },
        }

    def changed(self, keywords: Mapping[str, object], removed: Iterable[str] = ()) -> Order:
        values = {attribute_name(keyword): value for keyword, value in keywords.items()}
        texts: dict[str, str | None] = {attribute_name(keyword): None for keyword in removed}
        source = self.source
        names = [name for name in SOURCES if name in values or name in texts]
        if len(names) > 1:
            raise TypeError(f"The points are given twice: by {names[0]} and by {names[1]}.")
        if names:
            source = self._source_of(names[0], values[names[0]]) if names[0] in values else Source()
            if source.trait["kind"] != "none":
                del values[names[0]]
            texts |= dict.fromkeys(SOURCES)
            if self.source.index is not None:
                texts |= dict.fromkeys([*FRAME_OPTIONS, "src-kinds"])
            if source.index is not None:
                values = FRAME_OPTIONS | {"src-kinds": {}} | values
        kinds = values.get("src-kinds")
        if isinstance(kinds, dict):
            values["src-kinds"] = source.kinds | kinds
        texts |= {name: attribute_text(name, value) for name, value in values.items()}

        revision = self.revision + 1
        changes = {name: {"text": text, "revision": revision} for name, text in texts.items()}
        return replace(
            self,
            revision=revision,
            attributes=self.attributes | changes,
            source=source,
            frames=self.frames + (source is not self.source and source.index is not None),
        )

    def _source_of(self, name: str, value: object) -> Source:
        if name == "src" and isinstance(value, str | os.PathLike) and not is_address(value):
            return file_source(Path(value))
        return Source() if isinstance(value, str) else table_source(value, self.frames + 1)
