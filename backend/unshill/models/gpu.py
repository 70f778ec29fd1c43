"""Finds out whether there is a GPU, importing torch (which takes seconds) only when there may be."""

import platform
import shutil
from importlib.util import find_spec


def _has_gpu() -> bool:
    return bool(shutil.which("nvidia-smi")) or (platform.system(), platform.machine()) == ("Darwin", "arm64")


def _extra_installed() -> bool:
    return all(find_spec(name) for name in ("torch", "transformers", "onnx"))


def usable_gpu() -> str | None:
    if not (_has_gpu() and _extra_installed()):
        return None
    import torch

    return "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else None


def unused_gpu_hint() -> str | None:
    if not _has_gpu() or _extra_installed():
        return None
    return "This computer has a GPU. To let Unshill use it, run `make run-gpu` or install the `gpu` extra."
