"""The decorators that compile kernels."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.extending import register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])

# No `fastmath`: every processor, and the browser, must round alike.
_OPTIONS = {
    "error_model": "numpy",  # no test for zero before each division
    "no_cfunc_wrapper": True,  # nothing takes a kernel's address, and this takes long to compile
    "_nrt": False,  # no reference counts, which would cost more than the search itself
}

_SOURCES = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
_FINGERPRINT = hashlib.sha256(_SOURCES).hexdigest()[:12]


def inline(function: Function) -> Function:
    """Compile a function into each kernel that calls it. Only kernels may call it."""
    return cast(Function, register_jitable(**_OPTIONS, forceinline=True)(function))


def kernel(function: Function, *, nogil: bool = True) -> Function:
    """Compile a function on its first call from Python, and keep the machine code on disk."""
    # numba checks only a function's own file for changes, though it caches the callees too.
    # It names cache files after the function, so this name ties them to the whole package.
    function.__qualname__ += f"_{_FINGERPRINT}"
    try:
        return _compile(function, nogil=nogil, cache=True)
    except RuntimeError:  # neither this folder nor the user's cache folder can be written
        return _compile(function, nogil=nogil)


def brief_kernel(function: Function) -> Function:
    """A kernel that keeps the GIL, since it is over sooner than a busy server would return that."""
    return kernel(function, nogil=False)


def _compile(function: Function, **options: bool) -> Function:
    return cast(Function, numba.njit(**_OPTIONS, **options)(function))
