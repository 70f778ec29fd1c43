"""Keeps the garbage collector out of the way of work, and the backend small while there is none."""

import atexit
import ctypes
import gc
import platform
import sys
import threading
import time

_YOUNG_OBJECTS = 50_000
_QUIET_SECONDS = 2
_QUIET_CPU_SECONDS = 0.01
_M_ARENA_MAX = -8  # from malloc.h


def collect_seldom() -> None:
    """Judging makes many objects and hardly any cycles, so Python's frequent collections find nothing."""
    gc.set_threshold(_YOUNG_OBJECTS)
    atexit.register(gc.freeze)  # or Python combs through every module on its way out


def give_back_when_idle() -> None:
    """Call it before other threads start. Each of its measures spares a used backend tens of megabytes."""
    # GNU's C library keeps freed memory until asked, and even then keeps the end of each thread's own heap.
    glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
    if glibc:
        glibc.mallopt(_M_ARENA_MAX, 1)
    threading.Thread(target=_tidy_after_work, args=[glibc], daemon=True).start()


def _tidy_after_work(glibc: ctypes.CDLL | None) -> None:
    worked = True
    while True:
        # By CPU time, because not all work is a request: loading, uploads and upkeep count too.
        before = time.process_time()
        time.sleep(_QUIET_SECONDS)
        quiet = time.process_time() - before < _QUIET_CPU_SECONDS
        if quiet and worked:
            _drop_encoding_models()
            gc.collect()
            if glibc:
                glibc.malloc_trim(0)
        worked = not quiet


def _drop_encoding_models() -> None:
    """One file with an accent makes chardet cache 24 MB of models, which it can read again in a moment."""
    if models := sys.modules.get("chardet.models"):
        for member in list(vars(models).values()):
            if hasattr(member, "cache_clear"):
                member.cache_clear()
