"""What the page has said of its element (web/notebook/reporter.ts)."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, TypedDict, TypeVar

import numpy as np
from numpy.typing import NDArray

from .attributes import python_value
from .source import Source

LEFT_OUT = -2
"""The label of a DataFrame's row that is no point: it has a gap, or the reader erased it."""

Cell = TypeVar("Cell", bound=np.generic)


class PlaygroundError(RuntimeError):
    """The playground has no result, and says why."""


class NotReadyError(PlaygroundError):
    """The browser has not yet answered for the present points and settings."""


class Grade(TypedDict):
    score: float
    max: float
    attempts: int
    done: bool


@dataclass(frozen=True)
class Report:
    """With a DataFrame, its arrays have that one's rows, and then the points from elsewhere."""

    points: NDArray[np.float64]
    labels: NDArray[np.int64]
    selection: NDArray[np.int64]
    # Where each of the element's points is in those arrays.
    places: NDArray[np.int64]
    features: list[str]
    settings: dict[str, Any]
    grade: Grade | None
    problem: str | None


def read_report(message: dict[str, Any], arrays: dict[str, bytearray], source: Source) -> Report:
    count, width = message["shape"]
    points = np.frombuffer(arrays["points"], "<f8").reshape(count, width)
    labels, rows, selection = (
        np.frombuffer(arrays[name], "<i4").astype(np.int64)
        for name in ("labels", "rows", "selection")
    )
    given = 0 if source.index is None else len(source.index)
    if given == 0 or message["file"] != source.trait["name"]:
        rows = np.full(count, -1)
    added = rows < 0
    places = np.where(added, given + np.cumsum(added) - 1, rows)

    def aligned(values: NDArray[Cell], gap: float) -> NDArray[Cell]:
        result = np.full((given + added.sum(), *values.shape[1:]), gap, values.dtype)
        result[places] = values
        return result

    grade = message["grade"]
    return Report(
        points=aligned(points, np.nan),
        labels=aligned(labels, LEFT_OUT) if message["problem"] is None else labels,
        selection=np.sort(places[selection]),
        places=places,
        features=message["features"] or [f"x{column}" for column in range(width)],
        settings={
            name.replace("-", "_"): python_value(written)
            for name, written in message["settings"].items()
            if name != "format"
        },
        grade=grade
        and Grade(
            score=grade["score"], max=grade["max"], attempts=grade["attempts"], done=grade["done"]
        ),
        problem=message["problem"],
    )
