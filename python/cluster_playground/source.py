"""A DataFrame, an array or a file, in the form that the page takes (web/notebook/model.ts)."""

from __future__ import annotations

import re
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    import pandas as pd

# The element's limits (docs/limits.md). Past them, nothing is sent only to be refused.
MOST_ROWS = 2_000_000
MOST_CELLS = 25_000_000
MOST_FILE_BYTES = 300_000_000
# A float64 holds no longer whole number exactly.
LARGEST_EXACT = 2**53


@dataclass(frozen=True)
class Source:
    trait: dict[str, Any] = field(default_factory=lambda: {"kind": "none"})
    # Of a DataFrame: its index, and the kinds of the columns whose dtypes settle them.
    index: pd.Index[Any] | None = None
    kinds: dict[str, str] = field(default_factory=dict)


def is_address(value: object) -> bool:
    return isinstance(value, str) and re.match(r"(https?:)?//|data:", value) is not None


def file_source(path: Path) -> Source:
    if path.stat().st_size > MOST_FILE_BYTES:
        raise ValueError(f"{path} is larger than {MOST_FILE_BYTES // 1_000_000} MB.")
    # The element takes the name from an address, which these would end.
    return Source(
        {"kind": "file", "name": re.sub(r"[?#,]", "_", path.name), "bytes": path.read_bytes()}
    )


def table_source(table: object, number: int) -> Source:
    """`number` tells a widget's DataFrames apart, since Undo can bring an earlier one back."""
    # Whoever has a DataFrame has imported pandas, and nobody else needs it.
    pandas = sys.modules.get("pandas")
    if pandas and isinstance(table, pandas.Series):
        table = table.to_frame()
    if pandas and isinstance(table, pandas.DataFrame):
        return _frame_source(table, "DataFrame" if number == 1 else f"DataFrame {number}")
    return _array_source(table)


def _require_room(rows: int, columns: int) -> None:
    if rows > MOST_ROWS or rows * columns > MOST_CELLS:
        raise ValueError(
            f"{rows:,} rows of {columns:,} columns are too many: a playground takes "
            f"{MOST_ROWS:,} rows and {MOST_CELLS:,} cells. Give it a sample."
        )


def _array_source(table: object) -> Source:
    try:
        given = np.asarray(table)
        if given.dtype.kind not in "biufO" or given.ndim == 0:
            raise TypeError(f"not {given.dtype if given.ndim else type(table).__name__}")
        points = given.astype("<f8", copy=False)
    except (TypeError, ValueError) as error:
        raise TypeError(
            f"The points must be a pandas DataFrame or a dense array of numbers: {error}."
        ) from None
    if points.ndim > 2:
        raise ValueError(f"The points must have one row each, but their shape is {points.shape}.")
    if points.ndim == 1:
        points = points[:, np.newaxis]
    _require_room(*points.shape)
    if not np.isfinite(points).all():
        row, column = np.argwhere(~np.isfinite(points))[0]
        raise ValueError(
            f"Row {row}, column {column} is {points[row, column]}. An array must be finite; "
            "a DataFrame may have gaps."
        )
    return Source({"kind": "array", "shape": list(points.shape), "bytes": points.tobytes()})


def _column_cells(column: pd.Series[Any]) -> bytes | list[str | None]:
    if column.dtype.kind in "biuf":
        values = column.to_numpy(dtype="<f8", na_value=np.nan)
        if column.dtype.kind == "f" or not (np.abs(values) >= LARGEST_EXACT).any():
            return values.tobytes()
    cells = zip(column.tolist(), column.isna().tolist(), strict=True)
    return [None if missing else _cell_text(cell) for cell, missing in cells]


def _cell_text(cell: object) -> str:
    # An array's own text has no commas, and leaves out its middle.
    return str(cell.tolist() if isinstance(cell, np.ndarray) else cell)


def _frame_source(frame: pd.DataFrame, name: str) -> Source:
    _require_room(*frame.shape)
    if frame.empty:
        raise ValueError(f"The DataFrame is empty: its shape is {frame.shape}.")
    titles = [
        " ".join(map(str, title)) if isinstance(title, tuple) else str(title)
        for title in frame.columns
    ]
    if len(set(titles)) < len(titles):
        twice = next(title for title in titles if titles.count(title) > 1)
        raise ValueError(f"The DataFrame has more than one column named {twice!r}.")
    columns = [column for _, column in frame.items()]
    # Whole numbers may be ids, years or classes, which the element's reader can tell.
    kinds = {
        title: "number" if column.dtype.kind == "f" else "category"
        for title, column in zip(titles, columns, strict=True)
        if column.dtype.kind == "f" or column.dtype.name == "category"
    }
    index_title = str(frame.index.name or "index")
    if frame.index.inferred_type == "string" and index_title not in titles:
        titles.insert(0, index_title)
        columns.insert(0, frame.index.to_series())
        kinds[index_title] = "text"
    cells = [_column_cells(column) for column in columns]
    trait = {"kind": "frame", "name": name, "titles": titles, "columns": cells}
    return Source(trait, frame.index, kinds)
