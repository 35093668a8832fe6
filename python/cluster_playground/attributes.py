"""Python's keywords and values, to and from the element's attributes."""

from __future__ import annotations

import json
import re
from typing import Any

import numpy as np


def attribute_name(keyword: str) -> str:
    if not re.fullmatch(r"[A-Za-z][\w-]*", keyword, re.ASCII):
        raise TypeError(f"{keyword!r} is not the name of an attribute.")
    return keyword.lower().replace("_", "-")


def _plain(value: object) -> object:
    if hasattr(value, "__array__") or isinstance(value, range):
        return np.asarray(value).tolist()
    raise TypeError(f"it holds a {type(value).__name__}")


def attribute_text(name: str, value: object) -> str:
    """`None` is the parameter's value, as in scikit-learn, and a list or a dict is JSON."""
    if isinstance(value, str):
        return value
    if value is None:
        return "none"
    try:
        return json.dumps(value, default=_plain, ensure_ascii=False)
    except (TypeError, ValueError) as error:
        raise TypeError(f"{name} takes a text, a number, a list or a dict, but {error}.") from None


def python_value(written: object) -> Any:
    """The number, flag or `None` that an attribute's text spells, or else the text."""
    if not isinstance(written, str):
        return written
    if written == "none":
        return None
    if re.fullmatch(r"true|false|-?Infinity|-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?", written):
        return json.loads(written)
    return written
