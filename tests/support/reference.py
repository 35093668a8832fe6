"""Runs code for the tests and the benchmark: a JSON request a line in, a JSON reply a line out."""

import base64
import json
import math
import sys
import traceback
import warnings

import numpy as np


def decode(value):
    if "$array" not in value:
        return value
    data = np.frombuffer(base64.b64decode(value["$array"]), dtype=value["dtype"])
    return data.reshape(value["shape"]).copy()


def encode(value):
    if isinstance(value, (np.ndarray, np.generic)):
        return encode(value.tolist())
    if isinstance(value, dict):
        return {key: encode(item) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        return [encode(item) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        return {"$number": json.dumps(value)}
    return value


warnings.simplefilter("ignore")
replies, sys.stdout = sys.stdout, sys.stderr
for line in sys.stdin:
    request = json.loads(line, object_hook=decode)
    scope = {"np": np, **request["variables"]}
    try:
        exec(request["code"], scope)  # noqa: S102
        reply = json.dumps({"result": encode(scope.get("result"))})
    except Exception:  # noqa: BLE001
        reply = json.dumps({"error": traceback.format_exc()})
    print(reply, file=replies, flush=True)
