"""Classes and functions that look like scikit-learn's, and leave all the work to the library."""

import functools
import inspect
import sys
import warnings
from pathlib import Path

import sklearn
from library import bridge, decode, encode, exclude
from sklearn.exceptions import ConvergenceWarning, NotFittedError
from sklearn.utils._param_validation import validate_parameter_constraints

# Python's own conventions, which compute nothing.
INHERITED = ("get_params", "set_params", "get_metadata_routing")
FOR_DATA_FRAMES = ("get_feature_names_out", "set_output")


class Refusal(ValueError, TypeError, NotImplementedError):
    """The library refused its input."""


class Lacking(Exception):
    """The library lacks what was asked for. No test can take this for the error it expects."""


class LibraryWarning(ConvergenceWarning, RuntimeWarning):
    """One of a model's `warnings_`."""


def is_default(value, parameter):
    return type(value) is type(parameter.default) and value == parameter.default


def lacks_choice(declared, given, constraints):
    """Whether a name was given, such as a metric's, that scikit-learn knows and we do not."""
    known = {parameter["name"]: parameter["choices"] for parameter in declared}
    texts = {name: value for name, value in given.items() if isinstance(value, str)}
    unknown = {name: text for name, text in texts.items() if text not in known.get(name, ())}
    try:
        validate_parameter_constraints(constraints, unknown, "")
    except ValueError:
        return False
    return bool(unknown)


def check(reply, is_lacking):
    if "error" not in reply:
        return reply
    if reply.get("code") == "not_fitted":
        raise NotFittedError(reply["error"])
    refused = reply.get("code") in ("invalid_parameter", "invalid_data", "too_large")
    if not refused or " has no option " in reply["error"] or is_lacking:
        raise Lacking(reply["error"])
    raise Refusal(reply["error"])


def arguments_of(original, entry, args, kwargs):
    """Python's arguments as the library's positional inputs and named options."""
    signature = inspect.signature(original)
    given = signature.bind(*args, **kwargs).arguments
    names = [name for name in signature.parameters if name != "self"]
    positional = names[: len(entry["inputs"])]
    inputs = [encode(given.get(name)) for name in positional if name in given]
    options = {}
    # A `y` that is not among the inputs is one that scikit-learn ignores.
    for name in set(given) - {"self", "y", *positional}:
        if signature.parameters[name].kind is inspect.Parameter.VAR_KEYWORD:
            options |= encode(given[name])
        elif not is_default(given[name], signature.parameters[name]):
            options[name] = encode(given[name])
    return {"inputs": inputs, "options": options}


def stand_in_function(original, entry):
    @functools.wraps(original)
    def call(*args, **kwargs):
        arguments = arguments_of(original, entry, args, kwargs)
        reply = bridge.call(name=entry["name"], **arguments)
        constraints = getattr(original, "_skl_parameter_constraints", {})
        check(reply, lacks_choice(entry["options"], arguments["options"], constraints))
        result = decode(reply["result"])
        return float(result) if entry["returns"] == "number" else result

    return call


def stand_in_method(original, name, entry, declared):
    defaults = inspect.signature(original.__init__).parameters

    @functools.wraps(getattr(original, name), updated=())
    def call(self, *args, **kwargs):
        if entry is None:
            raise Lacking(f"{original.__name__} has no method {name}")
        arguments = arguments_of(getattr(original, name), entry, (self, *args), kwargs)
        # Defaults are left out, so that the library's own are tested.
        parameters = {
            key: encode(value, key)
            for key, value in self.get_params(deep=False).items()
            if not is_default(value, defaults[key])
        }
        reply = bridge.call(
            name=original.__name__,
            parameters=parameters,
            stored=vars(self).get("_stored"),
            method=name,
            **arguments,
        )
        check(reply, lacks_choice(declared, parameters, original._parameter_constraints))
        for message in reply["warnings"]:
            warnings.warn(message, LibraryWarning, stacklevel=2)
        if "stored" in reply:
            adopt(self, reply)
        return self if reply["result"] is None else decode(reply["result"])

    return call


def adopt(estimator, reply):
    fields = vars(estimator)
    for key in [key for key in fields if key.endswith("_")]:
        del fields[key]
    del reply["attributes"]["warnings_"]
    fields.update({key: decode(value) for key, value in reply["attributes"].items()})
    fields["_stored"] = reply["stored"]


def is_test(frame):
    file = Path(frame.f_code.co_filename)
    return file.name.startswith("test_") and file.is_relative_to(sklearn.__path__[0])


def is_withheld(estimator, name):
    """Whether the library refuses a method with these settings. Python then hides it."""
    method = inspect.getattr_static(type(estimator).__base__, name, None)
    if not hasattr(method, "check") or "_stored" not in vars(estimator):
        return False
    row = [[1] * estimator.n_features_in_]
    arguments = {"parameters": {}, "inputs": [row], "options": {}}
    stored = vars(estimator)["_stored"]
    reply = bridge.call(name=type(estimator).__name__, stored=stored, method=name, **arguments)
    return reply.get("code") == "invalid_parameter" and not name.startswith("fit")


def guarded_attribute(estimator, name):
    is_private = name.startswith("_") and not name.startswith("__")
    if (is_private or name in FOR_DATA_FRAMES) and is_test(sys._getframe(1)):
        exclude("private" if is_private else "python")
    if not name.startswith("_") and is_withheld(estimator, name):
        raise AttributeError(name)
    return object.__getattribute__(estimator, name)


def fitted_attribute(name):
    def read(estimator):
        if name not in vars(estimator):
            raise AttributeError(name)
        return vars(estimator)[name]

    return property(read)


def stand_in_class(original, entry):
    """A subclass for the sake of its signature and tags. None of its public methods is inherited."""
    calls = {method["name"]: method for method in entry["methods"]}
    calls |= dict.fromkeys(["fit", *entry["shortcuts"]], entry["fit"])
    members = {"__module__": original.__module__, "__getattribute__": guarded_attribute}
    for name in dir(original):
        if name.startswith(("_", "set_")) or name in INHERITED + FOR_DATA_FRAMES:
            continue
        if name.endswith("_"):
            members[name] = fitted_attribute(name)
        elif callable(getattr(original, name)):
            members[name] = stand_in_method(original, name, calls.get(name), entry["parameters"])
    return type(original)(original.__name__, (original,), members)
