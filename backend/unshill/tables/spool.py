"""A list that waits on the disk once it is large."""

import marshal
import tempfile
import threading
from array import array
from collections.abc import Iterator
from typing import Any

_IN_MEMORY_BYTES = 32 * 2**20
_PENDING = 256


class Spool:
    """Holds what JSON can, and tuples. Its file has no name, so it is gone even if the process is killed."""

    def __init__(self) -> None:
        self._file = tempfile.SpooledTemporaryFile(_IN_MEMORY_BYTES)  # noqa: SIM115
        self._ends = array("q", [0])
        self._pending: list[bytes] = []
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self._ends) - 1

    @property
    def size(self) -> int:
        return self._ends[-1]

    def append(self, value: Any) -> None:
        packed = marshal.dumps(value)
        self._pending.append(packed)
        self._ends.append(self._ends[-1] + len(packed))
        if len(self._pending) >= _PENDING or len(packed) > 2**16:
            self._read(0, 0)

    def __getitem__(self, index: int) -> Any:
        return marshal.loads(self._read(self._ends[index], self._ends[index + 1]))

    def __iter__(self) -> Iterator[Any]:
        return map(self.__getitem__, range(len(self)))

    def close(self) -> None:
        self._file.close()

    def _read(self, start: int, end: int) -> bytes:
        with self._lock:
            if self._pending:
                self._file.seek(0, 2)
                self._file.write(b"".join(self._pending))
                self._pending.clear()
            self._file.seek(start)
            return self._file.read(end - start)
