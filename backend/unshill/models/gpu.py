"""Finds out whether there is a GPU, importing torch (which takes seconds) only when there may be."""

import platform
import shutil
from importlib.util import find_spec

_BUILDS = "https://pytorch.org/get-started/locally/"


class GpuError(Exception):
    """There is a GPU and the extra for it, but they do not work together."""

    def __init__(self, cause: str, remedy: str) -> None:
        super().__init__(f"A GPU was found but cannot be used, so Unshill uses the CPU: {cause}. {remedy}.")


def first_line(fault: Exception) -> str:
    return str(fault).partition("\n")[0]


def _has_nvidia() -> bool:
    return bool(shutil.which("nvidia-smi"))


def _has_gpu() -> bool:
    return _has_nvidia() or (platform.system(), platform.machine()) == ("Darwin", "arm64")


def _extra_installed() -> bool:
    return all(find_spec(name) for name in ("torch", "transformers", "onnx"))


def usable_gpu() -> str | None:
    """torch's name for it. None without a GPU or without the extra."""
    if not (_has_gpu() and _extra_installed()):
        return None
    try:
        import torch
    except Exception as fault:  # a missing DLL is an OSError, and a half-installed torch raises anything
        raise GpuError(f"torch does not load ({first_line(fault)})", "Reinstall the `gpu` extra") from fault

    if not _has_nvidia():
        if not torch.backends.mps.is_available():
            raise GpuError("this torch cannot use Metal on this version of macOS", "Update macOS")
        return "mps"
    if not torch.backends.cuda.is_built():  # type: ignore[no-untyped-call]
        raise GpuError("this torch was built without CUDA", f"Install a CUDA build from {_BUILDS}")
    if not torch.cuda.is_available():
        raise GpuError(
            f"NVIDIA's driver is not running, or is too old for CUDA {torch.version.cuda}",
            f"Update the driver, or install a torch for an older CUDA from {_BUILDS}",
        )
    try:
        # A card that this build has no code for still counts as available.
        torch.ones(1, device="cuda").item()
    except RuntimeError as fault:
        remedy = f"If the card is old, install a torch for an older CUDA from {_BUILDS}"
        raise GpuError(f"torch cannot run on it ({first_line(fault)})", remedy) from fault
    return "cuda"


def unused_gpu_hint() -> str | None:
    if not _has_gpu() or _extra_installed():
        return None
    return "This computer has a GPU. To let Unshill use it, run `make run-gpu` or install the `gpu` extra."
