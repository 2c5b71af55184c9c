"""Solver and deal-bank generator for Golf solitaire and its family.

    >>> import golfsolve
    >>> golfsolve.solve(golfsolve.rules("golf", "classic"), 11).best_score
    -4

The names here are the public API. The modules under this package are internal.
"""

TYPE_CHECKING = False

if TYPE_CHECKING:
    from golfsolve.api import *  # noqa: F403
    from golfsolve.api import __all__ as __all__
else:
    # The names load on first use, so that the command can catch a Ctrl-C while they do.

    def __getattr__(name: str) -> object:
        from importlib import import_module

        if name in ("api", "bank", "commands", "jobs", "readers", "solver", "sources", "work"):
            return import_module(f"{__name__}.{name}")
        api = import_module(f"{__name__}.api")
        globals().update({each: getattr(api, each) for each in ("__all__", *api.__all__)})
        if name not in globals():
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*__getattr__("__all__"), *globals()})
