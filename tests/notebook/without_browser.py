"""What the installed widget does before any browser answers (tests/browser/notebook.test.mjs)."""

import asyncio
import itertools
import unittest
from pathlib import Path
from typing import Any
from unittest import mock

import numpy as np
import pandas as pd

from cluster_playground import NotReadyError, Playground


def texts(widget: Playground) -> dict[str, str]:
    attributes = widget._order["attributes"].items()
    return {name: each["text"] for name, each in attributes if each["text"] is not None}


Message = dict[str, Any]


def piece(name: str, content: bytes, at: int = 0) -> Message:
    return {"type": "piece", "name": name, "at": at, "buffers": [content]}


def numbered(*messages: Message) -> list[Message]:
    return [each | {"page": "p", "number": number} for number, each in enumerate(messages)]


def deliver(widget: Playground, messages: list[Message]) -> None:
    for message in messages:
        widget._receive(widget, message, message.get("buffers", []))


PENDING = {"type": "pending"}
RESULT = {"type": "result", "revision": 1, "shape": [1, 1], "settings": {"n-clusters": "1"}}
RESULT |= dict.fromkeys(["file", "features", "grade", "problem"])
FIRST_REPORT = [
    piece("points", np.array([5.0]).tobytes()),
    piece("labels", bytes(4)),
    piece("rows", b""),
    piece("selection", b""),
    RESULT,
]


class WithoutBrowser(unittest.TestCase):
    def test_no_result_can_be_read(self) -> None:
        widget = Playground([[0, 1]])
        for name in ("labels_", "points", "selection", "grade", "feature_names_"):
            with self.assertRaisesRegex(NotReadyError, "Display it"):
                getattr(widget, name)
        with self.assertRaisesRegex(NotReadyError, "has not answered"):
            asyncio.run(widget.ready(0))
        self.assertFalse(widget.is_ready)
        self.assertFalse(hasattr(widget, "eps"))

    def test_a_readers_edit_withdraws_the_result_and_the_settings(self) -> None:
        widget = Playground([[5.0]], k=1)
        messages = numbered(*FIRST_REPORT, PENDING, RESULT)
        deliver(widget, messages[:-2])
        self.assertEqual((widget.labels_.tolist(), widget.k), ([0], 1))

        deliver(widget, messages[-2:-1])
        for name in ("labels_", "k"):
            with self.assertRaises(NotReadyError):
                getattr(widget, name)
        widget.k = 2
        deliver(widget, messages[-1:])
        self.assertFalse(widget.is_ready, "an answer to an earlier order")

    def test_no_order_of_messages_gives_a_stale_result(self) -> None:
        messages = numbered(*FIRST_REPORT, PENDING, piece("labels", b"\7\0\0\0"), RESULT)
        for order in itertools.permutations(messages[-3:]):
            widget = Playground([[5.0]], k=1)
            deliver(widget, messages[:-3])
            for message in order:
                self.assertEqual(widget.is_ready, message is order[0])
                deliver(widget, [message])
            self.assertEqual(widget.labels_.tolist(), [7])

    def test_work_stays_whole_when_its_page_leaves_in_the_middle_of_the_next(self) -> None:
        widget = Playground([[5.0]])
        saved = {"revision": 1, "progress": "", "parts": [{"name": "outline"}]}
        whole = [piece("outline", b"ab"), piece("outline", b"c", at=2)]
        rest = [{"type": "saved", "saved": saved}, piece("outline", b"x"), {"type": "left"}]
        deliver(widget, numbered(*whole, *rest))
        self.assertEqual(widget._pages["p"].arrays, {})
        with mock.patch.object(Playground, "send") as send:
            deliver(widget, [{"type": "work"}])
        send.assert_called_once_with({"type": "work", "saved": saved}, [b"abc"])

    def test_keywords_become_attributes(self) -> None:
        widget = Playground(
            data="moons",
            min_samples=np.int64(3),
            eps=0.1 + 0.2,
            n_clusters=None,
            readonly=True,
            init=np.eye(2),
            names=["민수", 'a "b"'],
            height=300,
        )
        expected = {
            "data": "moons",
            "min-samples": "3",
            "eps": "0.30000000000000004",
            "n-clusters": "none",
            "readonly": "true",
            "init": "[[1.0, 0.0], [0.0, 1.0]]",
            "names": '["민수", "a \\"b\\""]',
            "height": "300",
        }
        self.assertEqual(texts(widget), expected)

    def test_new_points_take_the_place_of_the_old(self) -> None:
        widget = Playground()
        self.assertEqual(texts(widget), {"points": ""})
        widget.points = pd.DataFrame({"a": [0.5], "b": [1]})
        widget.src_kinds = {"b": "number"}
        self.assertEqual(texts(widget)["src-kinds"], '{"a": "number", "b": "number"}')
        widget.data = "iris"
        self.assertEqual(texts(widget), {"data": "iris"})
        self.assertEqual(widget._source["kind"], "none")

    def test_numbers_travel_as_bytes_unless_they_would_be_rounded(self) -> None:
        X = np.asfortranarray(np.arange(6, dtype=">i2").reshape(3, 2))
        self.assertEqual(Playground(X)._source["bytes"], np.arange(6.0).tobytes())
        frame = pd.DataFrame({"x": [1, 2], "id": [2**53 + 1, 5], "v": [np.ones(2), None]})
        self.assertEqual(
            Playground(frame)._source["columns"],
            [np.array([1.0, 2.0]).tobytes(), ["9007199254740993", "5"], ["[1.0, 1.0]", None]],
        )

    def test_bad_input_is_refused_and_changes_nothing(self) -> None:
        widget = Playground([[0, 1]], k=1)
        before = widget.get_state()
        for keywords, error, message in [
            ({"points": [[0, 1], [2, np.inf]]}, ValueError, "Row 1, column 1 is inf"),
            ({"points": [[0, 1], [2]]}, TypeError, "array of numbers"),
            ({"points": [["a"]]}, TypeError, "array of numbers"),
            ({"points": [1j]}, TypeError, "complex"),
            ({"points": {"a": [1]}}, TypeError, "not dict"),
            ({"points": np.zeros((2, 2, 2))}, ValueError, r"\(2, 2, 2\)"),
            ({"points": np.zeros(2_000_001)}, ValueError, "too many"),
            ({"points": pd.DataFrame()}, ValueError, "empty"),
            ({"points": pd.DataFrame([[1, 2]], columns=["a", "a"])}, ValueError, "named 'a'"),
            ({"points": [[1]], "data": "iris"}, TypeError, "twice"),
            ({"src": Path("absent.csv")}, FileNotFoundError, "absent.csv"),
            ({"points": [[1]], "metric": len}, TypeError, "metric takes"),
            ({"a b": 1}, TypeError, "not the name"),
        ]:
            with self.subTest(message), self.assertRaisesRegex(error, message):
                widget.set_params(**keywords)
        self.assertEqual(widget.get_state(), before)

    def test_its_text_holds_no_data(self) -> None:
        self.assertNotIn("secret", repr(Playground(pd.DataFrame({"secret": [1.0]}))))


unittest.main()
