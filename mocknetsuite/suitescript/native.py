"""What the engine's public C API has and the `quickjs` package leaves out, reached through ctypes.

It leans on one private fact: a Context's first member is its JSRuntime. That is why the package is pinned.
"""

import ctypes
from ctypes import CFUNCTYPE, c_bool, c_char_p, c_int, c_int64, c_size_t, c_void_p

import _quickjs

from mocknetsuite.suitescript.wire import TAG

_BOOLEAN = 1


class _Value(ctypes.Structure):
    """A JSValue, as a 64-bit machine has it."""

    _fields_ = (("content", c_int64), ("tag", c_int64))


InterruptHandler = CFUNCTYPE(c_int, c_void_p, c_void_p)
_RejectionTracker = CFUNCTYPE(None, c_void_p, _Value, _Value, c_bool, c_void_p)

engine = ctypes.PyDLL(_quickjs.__file__)
engine.JS_SetInterruptHandler.argtypes = [c_void_p, InterruptHandler, c_void_p]
engine.JS_SetHostPromiseRejectionTracker.argtypes = [c_void_p, _RejectionTracker, c_void_p]
engine.JS_SetMaxStackSize.argtypes = [c_void_p, c_size_t]
engine.JS_SetPropertyStr.argtypes = [c_void_p, _Value, c_char_p, _Value]


def runtime_of(context: _quickjs.Context) -> int | None:
    return c_void_p.from_address(id(context) + object.__basicsize__).value


def track_rejections(context: _quickjs.Context) -> None:
    """Set `promise[TAG]` to false when one is rejected with no handler, and to true if it gets one later."""
    engine.JS_SetHostPromiseRejectionTracker(runtime_of(context), _tracker, None)


def _mark(context: int, promise: _Value, reason: _Value, is_handled: bool, opaque: None) -> None:
    engine.JS_SetPropertyStr(context, promise, TAG.encode(), _Value(is_handled, _BOOLEAN))


_tracker = _RejectionTracker(_mark)
