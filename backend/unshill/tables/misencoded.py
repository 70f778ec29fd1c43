"""What the user is told about a file that is not the Unicode it was taken for.

A guess is only offered, never used: a few accents fit several code pages, and one stray byte makes UTF-8
pass for any of them.
"""

import re
from typing import TextIO

from unshill.tables.lines import lines
from unshill.tables.options import TableError

_CODE_PAGES = ("cp1252", "cp1250", "cp1251", "mac-roman", "cp1253", "cp1254", "cp932", "gb18030", "cp949")
_UNDECODED = re.compile("[\udc80-\udcff]")
_LINES_QUOTED = 100


def explain(text: TextIO, error: UnicodeDecodeError) -> TableError:
    """`text` is at its start, and gives the bytes that it cannot decode as surrogates."""
    import chardet

    if error.encoding != "utf-8" or error.reason == "unexpected end of data":
        problem = f"The file is {text.encoding} text that is cut off or damaged ({error.reason})."
        return TableError(problem, "encoding", text.encoding)
    passages: dict[int, bytes] = {}
    sound = stray = 0
    for number, line in enumerate(lines(text), 1):
        undecoded = len(_UNDECODED.findall(line))
        stray += undecoded
        sound += len(line) - len(line.encode("ascii", "ignore")) - undecoded
        if first := _UNDECODED.search(line):
            passages[number] = line[max(first.start() - 20, 0) :][:200].encode(errors="surrogateescape")
        if len(passages) == _LINES_QUOTED:
            break
    number, passage = next(iter(passages.items()))
    guess = chardet.detect(b"\n".join(passages.values()), include_encodings=_CODE_PAGES, compat_names=False)
    encoding = "utf-8" if sound >= stray else guess["encoding"] or "cp1252"
    quoted = repr(passage.decode(encoding, "replace").strip()[:60])
    if encoding == "utf-8":
        problem = f"The file is UTF-8, but line {number:,} has a byte of another encoding: {quoted}."
    else:
        problem = f"The file is not UTF-8. Read as {encoding}, line {number:,} has {quoted}."
    return TableError(problem, "encoding", encoding)
