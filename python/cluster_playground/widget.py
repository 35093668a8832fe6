"""The widget. The element in the page does all the work (web/notebook)."""

from __future__ import annotations

import asyncio
import os
import threading
import time
from collections import defaultdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import anywidget
import numpy as np
import traitlets
from numpy.typing import ArrayLike, NDArray

from .attributes import python_value
from .order import SOURCES, Order
from .page import Page
from .report import LEFT_OUT, Grade, NotReadyError, PlaygroundError, Report, read_report

if TYPE_CHECKING:
    import pandas as pd

STATIC = Path(__file__).parent / "static"
POLL_SECONDS = 0.02


class _NotKnownYet(NotReadyError, AttributeError):
    """An attribute cannot be read yet, and `hasattr` must not raise."""


class Playground(anywidget.AnyWidget):
    """A `<cluster-playground>` in a notebook.

    `table` is a pandas DataFrame, an array with a row for each point, or the path of a file.
    With no points at all, the plot is blank, to be drawn on. Keywords are the element's
    attributes, with underscores for hyphens. They can be read and set later too:
    `w.eps = 0.2` moves the slider, and `del w.eps` returns to the default.

    The browser does the fitting, so results exist once the widget has been displayed. Until it
    has answered for the present points and settings, reading one raises `NotReadyError`.
    """

    _esm = (STATIC / "widget.js").read_text(encoding="utf-8")
    _order = traitlets.Dict().tag(sync=True)
    _source = traitlets.Dict().tag(sync=True)
    _has_saved = traitlets.Bool().tag(sync=True)
    _stamp = traitlets.Unicode().tag(sync=True, echo_update=False)
    updates = traitlets.Int(help="Counts the results. `observe` it to hear of each.")

    def __init__(
        self,
        table: pd.DataFrame | ArrayLike | os.PathLike[str] | None = None,
        /,
        **attributes: object,
    ) -> None:
        self._report: Report | None = None
        # The revision of the last order that had a report.
        self._answered = 0
        # In JupyterLab, a report may arrive on another thread while a cell runs.
        self._lock = threading.RLock()
        # The reader's work, with the bytes of its parts (web/notebook/kept_scene.ts).
        self._saved: tuple[dict[str, Any], list[bytearray]] = ({}, [])
        self._pages: defaultdict[str, Page] = defaultdict(Page)
        if table is not None:
            keyword = "src" if isinstance(table, str | os.PathLike) else "points"
            if any(name in attributes for name in SOURCES):
                raise TypeError("The points are given twice: by position, and by a keyword.")
            attributes[keyword] = table
        elif not any(name in attributes for name in (*SOURCES, "exercise", "mode")):
            attributes["points"] = ""
        self._asked = Order().changed(attributes)
        # The element has no width of its own, so in a row of widgets it must be given one.
        super().__init__(layout={"flex": "1 1 auto"}, **self._asked.traits())
        self.on_msg(self._receive)
        self._made = True

    @property
    def is_ready(self) -> bool:
        """Whether the browser has answered for the present points and settings."""
        return self._report is not None

    @property
    def labels_(self) -> NDArray[np.int64]:
        """Each point's cluster, or -1 for noise and outliers.

        With a DataFrame, there is one for each of its rows, `LEFT_OUT` if that is no point, and
        after those one for each point that the reader added.
        """
        report = self._present()
        if report.problem is not None:
            raise PlaygroundError(report.problem or "What the playground shows has no labels.")
        return report.labels.copy()

    @property
    def points(self) -> NDArray[np.float64]:
        """The features, unscaled, with a row for each of `labels_`. One left out is all NaN."""
        return self._present().points.copy()

    @points.setter
    def points(self, table: pd.DataFrame | ArrayLike) -> None:
        self.set_params(points=table)

    @property
    def selection(self) -> NDArray[np.int64]:
        """The positions of the selected points in `points` and `labels_`, ascending."""
        return self._present().selection.copy()

    @selection.setter
    def selection(self, rows: ArrayLike) -> None:
        report, picked = self._present(), np.asarray(rows)
        wanted = np.zeros(len(report.points), bool)
        wanted[picked if picked.size else []] = True
        self.set_params(selection=" ".join(map(str, np.flatnonzero(wanted[report.places]))))

    @property
    def feature_names_(self) -> list[str]:
        """The name of each column of `points`."""
        return list(self._present().features)

    @property
    def grade(self) -> Grade:
        """The exercise's `score`, `max`, `attempts` and `done`, as they stand."""
        grade = self._present().grade
        if grade is None:
            raise PlaygroundError("There is no grade: give the playground an `exercise`.")
        return grade.copy()

    def to_frame(self) -> pd.DataFrame:
        """The columns `cluster` and `selected`, with the index of the DataFrame that was given.

        A row that was left out has no cluster, and points that the reader added are not listed.
        """
        import pandas as pd

        with self._lock:
            labels, selection = self.labels_, self.selection
        index = (
            pd.RangeIndex(len(labels))
            if self._asked.source.index is None
            else self._asked.source.index
        )
        labels = labels[: len(index)]
        columns = {
            "cluster": pd.arrays.IntegerArray(labels, labels == LEFT_OUT),
            "selected": np.isin(np.arange(len(index)), selection),
        }
        return pd.DataFrame(columns, index=index)

    def get_params(self) -> dict[str, Any]:
        """The attributes in effect, with the reader's changes and every default."""
        return dict(self._present().settings)

    def set_params(self, **attributes: object) -> None:
        """Sets several attributes, for one fit."""
        self._place(self._asked.changed(attributes))

    async def ready(self, timeout: float = 30) -> Playground:
        """Waits for the browser's answer, in a notebook that is run from top to bottom.

        The notebook must deliver a widget's messages while a cell awaits, as ipykernel 7.4 does.
        Elsewhere this raises `NotReadyError` after `timeout` seconds.
        """
        deadline = time.monotonic() + timeout
        while not self.is_ready:
            if time.monotonic() >= deadline:
                raise NotReadyError(
                    f"The browser has not answered in {timeout:g} s. The widget must be displayed, "
                    "and some notebooks deliver its answer only between cells."
                )
            await asyncio.sleep(POLL_SECONDS)
        return self

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or "_made" not in vars(self):
            raise AttributeError(name)
        report = self._report
        for each in ("n_clusters", "n_components") if name == "k" else (name, f"data_{name}"):
            if report and each in report.settings:
                return report.settings[each]
        asked = self._asked.attributes.get(name.replace("_", "-"), {"text": None})
        # A reader may have changed whatever the browser has already been given.
        if asked["text"] is not None and (report or asked["revision"] > self._answered):
            return python_value(asked["text"])
        if report:
            raise AttributeError(f"The playground has no attribute {name!r} in effect.")
        raise _NotKnownYet(f"{name!r} is not known until the browser has answered.")

    def __setattr__(self, name: str, value: object) -> None:
        if self._is_elements(name):
            self.set_params(**{name: value})
        else:
            super().__setattr__(name, value)

    def __delattr__(self, name: str) -> None:
        if self._is_elements(name):
            self._place(self._asked.changed({}, removed=[name]))
        else:
            super().__delattr__(name)

    def __repr__(self) -> str:
        # ipywidgets would list the traits, with all the data, and the notebook's file keep it.
        return "<Playground: run this cell to see it>"

    def _is_elements(self, name: str) -> bool:
        """Whether it names an attribute of the element, and nothing of the widget's own."""
        own = vars(self)
        return "_made" in own and not (name[0] == "_" or name in own or hasattr(type(self), name))

    def _present(self) -> Report:
        report = self._report
        if report is None:
            raise NotReadyError(
                "The playground has no result for its present points and settings yet. Display "
                "it, and read the result in a later cell once it is drawn, or after `await w.ready()`."
            )
        return report

    def _place(self, order: Order) -> None:
        with self._lock, self.hold_sync():
            self._asked, self._report = order, None
            for name, value in order.traits().items():
                setattr(self, name, value)

    def _receive(self, _: object, message: dict[str, Any], buffers: list[bytes]) -> None:
        if message["type"] == "element":
            self.send({"type": "element"}, [(STATIC / "element.js").read_bytes()])
        elif message["type"] == "work":
            saved, parts = self._saved
            self.send({"type": "work", "saved": saved}, parts)
        else:
            with self._lock:
                page = self._pages[message["page"]]
                results = sum(self._hear(each, page) for each in page.take(message, buffers))
                # The message that is late may be the one that withdraws the result.
                if page.early:
                    self._report = None
            if results and self.is_ready:
                self.updates += 1

    def _hear(self, message: dict[str, Any], page: Page) -> bool:
        """Returns whether it is a result for the present order."""
        if message["type"] == "pending":
            self._report = None
        elif message["type"] == "saved":
            saved = message["saved"]
            self._saved = saved, [page.arrays[part["name"]] for part in saved["parts"]]
            self._has_saved |= bool(saved["parts"] or saved["progress"])
        elif message["revision"] == self._asked.revision:
            self._report = read_report(message, page.arrays, self._asked.source)
            self._answered = self._asked.revision
            return True
        return False
