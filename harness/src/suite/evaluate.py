"""Evaluates lit configurations for objlit, with the user's own `lit` package.

Each line of standard input asks for one file, and gets one line of JSON in reply.
The first line holds the options of the run.
"""

from __future__ import annotations

import gc
import importlib
import json
import os
import sys
from collections.abc import Callable, Iterable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# The methods in which a subclass of ShTest would do what objlit cannot follow.
FORMAT_METHODS = ("execute", "getTestsForPath", "getTestsInDirectory")


def module(name: str) -> Any:
    """A module of lit, which has no type annotations."""
    return importlib.import_module(f"lit.{name}")


def make_lit_config(options: dict[str, Any]) -> Any:
    lit_config_class = module("LitConfig").LitConfig
    # objlit ends tests itself, so a time limit needs no psutil.
    lit_config_class.maxIndividualTestTimeIsSupported = (True, "")
    level = options["diagnostic_level"]
    arguments = {
        "progname": "lit",
        "path": options["path"],
        "diagnostic_level": level,
        "quiet": level == "error",
        "useValgrind": False,
        "valgrindLeakCheck": False,
        "valgrindArgs": [],
        "noExecute": False,
        "debug": level == "debug",
        "isWindows": os.name == "nt",
        "order": "smart",
        "params": dict(options["params"]),
        "config_prefix": options["config_prefix"],
    }
    # The parameters differ a little between the versions of lit.
    known = lit_config_class.__init__.__code__.co_varnames
    return lit_config_class(
        **{name: value for name, value in arguments.items() if name in known}
    )


def offer_builtins(names: Iterable[str]) -> None:
    """Lets a configuration that looks for a missing tool find objlit's, by its bare name."""
    util = module("util")
    which: Callable[..., str | None] = util.which

    def which_or_builtin(command: str, paths: str | None = None) -> str | None:
        return which(command, paths) or (command if command in names else None)

    util.which = which_or_builtin


def describe_format(test_format: object) -> str | dict[str, str]:
    """A subclass of ShTest counts as ShTest while it runs and finds tests in the same way."""
    sh_test = module("formats").ShTest
    kind = type(test_format)
    if isinstance(test_format, sh_test) and all(
        getattr(kind, name, None) is getattr(sh_test, name, None)
        for name in FORMAT_METHODS
    ):
        return "ShTest"
    return "Unset" if test_format is None else {"Other": kind.__name__}


def describe(config: Any, lit_config: Any) -> dict[str, Any]:
    test_format = config.test_format
    substitutions = [
        *(getattr(test_format, "extra_substitutions", None) or []),
        *config.substitutions,
    ]
    group = config.parallelism_group
    if callable(group):
        lit_config.fatal("objlit does not support a function as parallelism_group")
    external = getattr(test_format, "execute_external", False)
    return {
        "name": str(config.name),
        "source_root": config.test_source_root and str(config.test_source_root),
        "exec_root": config.test_exec_root and str(config.test_exec_root),
        "suffixes": list(config.suffixes),
        "excludes": list(config.excludes),
        "features": [str(feature) for feature in config.available_features],
        "limit_to_features": list(config.limit_to_features),
        "substitutions": [
            (pattern, str(value), type(value).__name__ == "SubstituteCaptures")
            for pattern, value in substitutions
        ],
        "recursion_limit": config.recursiveExpansionLimit,
        "environment": {name: str(value) for name, value in config.environment.items()},
        "timeout": getattr(config, "maxIndividualTestTime", 0)
        or lit_config.maxIndividualTestTime,
        "retries": getattr(config, "test_retry_attempts", None),
        "pipefail": bool(config.pipefail),
        "unsupported": bool(config.unsupported),
        "shell": (lit_config.getBashPath() or "/bin/sh") if external else None,
        "preamble": list(getattr(test_format, "preamble_commands", None) or []),
        "format": describe_format(test_format),
        "parallelism_group": group
        and (str(group), lit_config.parallelism_groups.get(group)),
    }


def serve() -> None:
    # A configuration may print and read as it likes, so the protocol moves to other descriptors.
    requests, replies = (
        os.fdopen(os.dup(0), encoding="utf-8"),
        os.fdopen(os.dup(1), "w"),
    )
    os.dup2(2, 1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    options = json.loads(requests.readline())
    sys.path = [folder for folder in sys.path if folder] + options["lit_folders"]
    try:
        module("formats")
    except ModuleNotFoundError as error:
        sys.exit(
            f"{error}: install lit ('pip install lit'), or put its folder on PYTHONPATH"
        )
    lit_config = make_lit_config(options)
    offer_builtins(options["builtins"])
    configs: list[Any] = []
    for request in requests:
        path, parent = json.loads(request)
        if parent is None:
            config = module("TestingConfig").TestingConfig.fromdefaults(lit_config)
        else:
            config = importlib.import_module("copy").deepcopy(configs[parent])
        config.load_from_path(path, lit_config)
        if lit_config.numErrors:
            sys.exit(2)
        sys.stdout.flush()
        print(
            json.dumps({"id": len(configs), **describe(config, lit_config)}),
            file=replies,
            flush=True,
        )
        configs.append(config)


if __name__ == "__main__":
    # The process is short-lived, and collecting would only slow its start and its end.
    gc.disable()
    serve()
    gc.freeze()
