"""Calls the library from Python, through bridge.mjs, and translates the values both ways."""

import base64
import json
import math
import os
import subprocess
import threading
from pathlib import Path

import numpy as np
import pytest
from scipy import sparse

HERE = Path(__file__).parent
CATALOGUE = json.loads((HERE.parents[1] / "dist/catalogue.json").read_text())


def exclude(rule):
    """Ends a test that does not apply. docs/scikit-learn-tests.md states the rules."""
    bridge.exclusion = rule
    pytest.skip(rule)


def encode_array(array):
    if array.dtype in (np.float32, np.float16):
        exclude("float32")
    if array.dtype.kind in "OUSc":
        return encode(array.tolist())
    is_int32 = array.dtype.kind in "iub" and np.array_equal(array, array.astype(np.int32))
    array = np.ascontiguousarray(array, dtype=np.int32 if is_int32 else np.float64)
    text = base64.b64encode(array).decode()
    return {"$array": text, "dtype": array.dtype.name, "shape": array.shape}


def encode(value, name=None):
    if sparse.issparse(value):
        if name != "connectivity":
            exclude("sparse")
        graph = sparse.csr_array(value, dtype=np.float64)
        parts = ("data", "indices", "indptr", "shape")
        return {part: encode(getattr(graph, part)) for part in parts}
    if isinstance(value, np.random.RandomState):
        return int(value.randint(2**31))
    if isinstance(value, np.ndarray) and value.ndim > 0:
        return encode_array(np.asarray(value))
    if isinstance(value, (np.generic, np.ndarray)):
        return encode(value.item())
    if isinstance(value, (list, tuple, range)):
        return [encode(item) for item in value]
    if isinstance(value, dict):
        return {key: encode(item) for key, item in value.items()}
    if isinstance(value, float) and not math.isfinite(value):
        return {"$number": json.dumps(value)}
    if value is None or isinstance(value, (bool, int, float, str)):
        return value
    exclude("python")


def decode(value):
    if isinstance(value, list):
        if all(isinstance(item, str) for item in value):
            return np.array(value)
        ragged = np.empty(len(value), dtype=object)
        ragged[:] = [decode(item) for item in value]
        return ragged
    if not isinstance(value, dict):
        return value
    if "$number" in value:
        return float(value["$number"])
    if "$array" in value:
        data = np.frombuffer(base64.b64decode(value["$array"]), dtype=value["dtype"])
        return data.astype(np.intp if value["dtype"] == "int32" else float).reshape(value["shape"])
    if "indptr" in value:
        parts = tuple(decode(value[part]) for part in ("data", "indices", "indptr"))
        return sparse.csr_matrix(parts, shape=value["shape"])
    return tuple(decode(item) for item in value.values())


class Bridge:
    def __init__(self):
        self.calls = 0
        self.exclusion = None
        self._lock = threading.Lock()
        command = [os.environ.get("NODE", "node"), HERE / "bridge.mjs"]
        pipe = subprocess.PIPE
        self._node = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True)

    def call(self, **request):
        with self._lock:
            self.calls += 1
            print(json.dumps(request), file=self._node.stdin, flush=True)
            return json.loads(self._node.stdout.readline())


bridge = Bridge()
