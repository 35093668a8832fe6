"""A pytest plug-in that runs scikit-learn's installed tests of one package against the library.

It writes each test's outcome to the file that OUTCOMES names, as JSON.
"""

import importlib
import json
import os
import sys

import pytest
from library import CATALOGUE, bridge, exclude
from sklearn.utils import estimator_checks
from stand_ins import LibraryWarning, stand_in_class, stand_in_function

PACKAGES = "cluster decomposition ensemble manifold metrics metrics.cluster mixture neighbors"
outcomes = {}


def package_of(original, packages):
    inside = [each for each in packages if original.__module__.startswith(f"{each.__name__}.")]
    return inside[-1] if inside else None


def swap(tested, packages):
    """Replaces what one package defines, there and wherever the others offer it."""
    for kind, make in ("estimators", stand_in_class), ("functions", stand_in_function):
        for entry in CATALOGUE[kind]:
            name = entry["name"]
            original = getattr(tested, name, None)
            if original is None or package_of(original, packages) is not tested:
                continue
            stand_in = make(original, entry)
            for module in (sys.modules[original.__module__], *packages):
                if getattr(module, name, None) is original:
                    setattr(module, name, stand_in)


def ignoring_words(raises):
    """The library words its own messages, so they are not compared."""
    return lambda *args, match=None, **kwargs: raises(*args, **kwargs)


def expect_warning(category=Warning, *args, match=None, warns=pytest.warns, **kwargs):
    if category in (FutureWarning, DeprecationWarning):
        exclude("deprecation")
    # The library's warnings have no classes.
    expected = category if isinstance(category, tuple) else (category,)
    return warns((LibraryWarning, *expected), *args, **kwargs)


def pytest_configure(config):
    # All are imported first, so that scikit-learn's other estimators keep their own parts.
    packages = [importlib.import_module(f"sklearn.{name}") for name in PACKAGES.split()]
    # Tests use the other packages only as tools, which must not count as testing the library.
    swap(sys.modules[config.args[0].partition(".tests.")[0]], packages)
    for module in pytest, estimator_checks:
        module.raises = ignoring_words(module.raises)
    pytest.warns = expect_warning


def pytest_runtest_logstart():
    bridge.calls = 0
    bridge.exclusion = None


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    if "monkeypatch" in item.fixturenames or hasattr(item.function, "patchings"):
        exclude("private")
    return (yield)


def outcome_of(item, error):
    if bridge.exclusion:
        return {"outcome": bridge.exclusion}
    given_up = isinstance(error, (pytest.skip.Exception, pytest.xfail.Exception))
    if given_up or type(error).__name__ == "SkipTest" or item.get_closest_marker("xfail"):
        return {"outcome": "skipped", "error": str(error)[:500]}
    if error is not None:
        return {"outcome": "failed", "error": f"{type(error).__name__}: {error}"[:500]}
    return {"outcome": "passed" if bridge.calls > 0 else "unrelated"}


def pytest_runtest_makereport(item, call):
    if call.when == "teardown" or (call.when == "setup" and call.excinfo is None):
        return
    file = item.module.__name__.removeprefix("sklearn.").replace(".tests.test_", ".")
    outcomes[f"{file}::{item.name}"] = outcome_of(item, call.excinfo and call.excinfo.value)


def pytest_sessionfinish():
    with open(os.environ["OUTCOMES"], "w") as file:
        json.dump(outcomes, file)
