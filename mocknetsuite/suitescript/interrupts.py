"""Stopping JavaScript while it runs.

The `quickjs` package has a time limit, but forbids calls into Python while one is set. The engine beneath it
has what is needed in its public C API, and this reaches that through ctypes. It leans on one private fact:
a Context's first member is its JSRuntime. That is why the package's version is pinned.
"""

import ctypes
from collections.abc import Callable

import _quickjs

#: The engine calls the handler once in so many jumps and calls.
STATEMENTS_PER_POLL = 10_000

_Handler = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p)
_engine = ctypes.PyDLL(_quickjs.__file__)
_engine.JS_SetInterruptHandler.argtypes = [ctypes.c_void_p, _Handler, ctypes.c_void_p]
_engine.JS_SetMaxStackSize.argtypes = [ctypes.c_void_p, ctypes.c_size_t]
_engine.JS_SetInterruptHandler.restype = _engine.JS_SetMaxStackSize.restype = None


def install(context: _quickjs.Context, should_stop: Callable[[], bool]) -> object:
    """Once `should_stop` says so, the context unwinds and is of no more use. Keep the result until then."""
    refusals = 0

    def poll(runtime: int, _: int | None) -> bool:
        nonlocal refusals
        if should_stop():
            refusals += 1
        if refusals > 1:
            # No `catch` sees an interrupt, but a Promise's executor swallows it. With no stack, none starts.
            _engine.JS_SetMaxStackSize(runtime, 1)
        return refusals > 0

    handler = _Handler(poll)
    runtime = ctypes.c_void_p.from_address(id(context) + object.__basicsize__)
    _engine.JS_SetInterruptHandler(runtime, handler, None)
    return handler
