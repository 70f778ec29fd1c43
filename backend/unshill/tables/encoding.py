"""The library's verdict on a file's encoding, and a stop where that verdict could garble the text."""

import io
from collections.abc import Iterator, Sequence
from functools import partial
from typing import BinaryIO

import chardet

from unshill.tables.options import NOT_TEXT, USABLE, TableError

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_IN_PAIRS = ("cp932", "gb18030", "cp949")
_KNOWN = (*_UNICODE, *_IN_PAIRS, "cp1252", "cp1250", "cp1251", "mac-roman", "cp1253", "cp1254")
_MOST_IN_MEMORY = 256 * 2**20
_ASCII = bytes(range(128))
# Measured on real reviews: below either, the verdict is sometimes wrong.
_LEAST_CONFIDENCE, _LEAST_LEAD = 0.09, 1.05
# What Windows puts into English text. The library cannot be sure of so few.
_EVERYDAY = frozenset("‘’“”–—…•£€°®™©½\xa0éáíóúñäöüßç".encode("cp1252"))


def tell(file: BinaryIO) -> str:
    """Raises TableError."""
    telling = io.BytesIO()
    for _, line in _telling_lines(file):
        if telling.write(line) and telling.tell() > _MOST_IN_MEMORY:
            break
    content = telling.getvalue()
    verdicts = chardet.detect_all(
        content,
        ignore_threshold=True,
        max_bytes=len(content) + 1,
        include_encodings=_KNOWN,
        compat_names=False,
    )
    encoding = verdicts[0]["encoding"]
    if encoding is None:
        file.seek(0)
        is_picture = str(chardet.detect(file.read(64))["mime_type"]).startswith("image")
        raise TableError(f"This is a picture. {USABLE}" if is_picture else NOT_TEXT)
    if encoding in _UNICODE:
        return encoding.replace("ascii", "utf-8")
    if _is_utf8_but_for_strays(content[: 2**20], encoding):
        raise undecodable(file, "utf-8")
    if not _is_sure(content, verdicts):
        passage = _first_odd_passage(file, "ascii", encoding)
        raise TableError(
            f"The file's encoding is uncertain. Read as {encoding}, {passage}.", "encoding", encoding
        )
    return encoding


def undecodable(file: BinaryIO, encoding: str) -> TableError:
    passage = not encoding.startswith(("utf-16", "utf-32")) and _first_odd_passage(file, encoding, encoding)
    problem = f"The file is {encoding} text, but has a stray byte or is cut off"
    return TableError(f"{problem}: {passage}." if passage else f"{problem}.", "encoding", encoding)


def _telling_lines(file: BinaryIO) -> Iterator[tuple[int, bytes]]:
    """Lines of plain ASCII are the same in every encoding, and would only drown out the others."""
    file.seek(0)
    lines = enumerate(iter(partial(file.readline, 2**26), b""), 1)
    return ((number, line) for number, line in lines if not line.isascii() or b"\0" in line)


def _is_utf8_but_for_strays(content: bytes, verdict: str) -> bool:
    """One stray byte makes UTF-8 pass for a code page, which would garble every other accent."""
    text = content.decode(errors="replace")
    stray = text.count("\ufffd")
    sound = len(text) - len(text.encode("ascii", "ignore")) - stray
    return sound * (1 if verdict in _IN_PAIRS else 3) >= stray


def _is_sure(content: bytes, verdicts: Sequence[chardet.DetectionDict]) -> bool:
    odd = bytes(set(content.translate(None, _ASCII)))
    readings = [odd.decode(verdict["encoding"] or "ascii", "replace") for verdict in verdicts]
    if _EVERYDAY.issuperset(odd) and readings[0] == odd.decode("cp1252"):
        return True
    rivals = (
        verdict["confidence"] for verdict, own in zip(verdicts, readings, strict=True) if own != readings[0]
    )
    return verdicts[0]["confidence"] >= max(_LEAST_CONFIDENCE, _LEAST_LEAD * next(rivals, 0))


def _first_odd_passage(file: BinaryIO, expected: str, shown_as: str) -> str | None:
    for number, line in _telling_lines(file):
        try:
            line.decode(expected)
        except UnicodeDecodeError as error:
            passage = line[max(error.start - 20, 0) :][:60].decode(shown_as, "replace").strip()
            return f"line {number:,} has {passage!r}"
    return None
