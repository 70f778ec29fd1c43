import csv
import datetime
import gzip
import io
import json

import openpyxl
import pytest

from unshill.core.reviews import Review
from unshill.tables import TableError

HEADER = ["id", "text", "rating", "date"]
CELLS = [
    ["a", 'Café quality; it’s "fine", for £20', 4.5, "2025-03-04"],
    ["b", "Two lines,\nthe second short", 1, "2024-12-25"],
]
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in CELLS]
CLEAN = [Review(**record) for record in RECORDS]


def delimited(rows=(HEADER, *CELLS), **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook(write_only=True)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def reviews(rows):
    return [row.review for row in rows]


SAVED = {
    "csv": delimited(),
    "tabs": delimited(delimiter="\t"),
    "semicolons and decimal commas": delimited(delimiter=";").replace("4.5", "4,5"),
    "separator line": "sep=|\n" + delimited(delimiter="|"),
    "old Mac line ends": delimited(lineterminator="\r", quoting=csv.QUOTE_ALL),
    "byte-order mark": delimited().encode("utf-8-sig"),
    "Windows": delimited().encode("cp1252"),
    "Excel's Unicode text": delimited(delimiter="\t").encode("utf-16"),
    "other names": delimited([["Review ID", "Review Text", "Stars", " DATE "], *CELLS]),
    "text_": delimited([["id", "text_", "overall", "reviewDate"], *CELLS]),
    "title and empty rows": delimited(
        [["Review"], ["Exported", "today"], [], HEADER, CELLS[0], [""] * 4, CELLS[1]]
    ),
    "joined files": delimited([HEADER, CELLS[0], HEADER, CELLS[1]]),
    "gzip": gzip.compress(delimited().encode()),
    "JSON array": json.dumps(RECORDS),
    "JSON in Windows encoding": json.dumps(RECORDS, indent=2, ensure_ascii=False).encode("cp1252"),
    "JSON with a mark": json.dumps(RECORDS).encode("utf-8-sig"),
    "JSON in an object": json.dumps({"comment": "export", "data": {"reviews": RECORDS}}, indent=1),
    "JSON with NaN": json.dumps([record | {"verified": float("nan")} for record in RECORDS]),
    "JSON Lines": "\r\n\r\n".join(map(json.dumps, RECORDS)),
    "JSON objects in a row": "\n".join(json.dumps(record, indent=1) for record in RECORDS),
    "xlsx": workbook(
        Notes=[["Exported in March"]],
        Data=[["Reviews"], [], [None, *HEADER]]
        + [[None, *row[:3], datetime.date.fromisoformat(row[3])] for row in CELLS],
    ),
}


@pytest.mark.parametrize("form", SAVED)
def test_however_it_was_saved_and_whatever_its_name(read, form):
    assert reviews(read(SAVED[form], "upload")) == CLEAN


def test_the_first_accent_may_come_late(read):
    rows = read(("text\n" + f"{'plain ' * 200}\n" * 1000 + "it’s fine\n").encode("cp1252"))
    assert rows[-1].review.text == "it’s fine"


def test_a_named_encoding(read):
    assert read("text\nХорошо\n".encode("cp1251"), encoding="cp1251")[0].review.text == "Хорошо"
    good, bad = read(b"\xef\xbb\xbftext\nfine\nf\xffne\n", encoding="utf-8")
    assert good.cells == {"text": "fine"}
    assert "--encoding" in bad.error


def test_plain_text_is_one_review_a_line(read):
    lines = ["[Update] Fine, review, whatever, said I", '"Great" lamp; bright, too', "{sigh} it broke"]
    rows = read("\n\n".join(lines), "notes.txt")
    assert [(row.number, row.review.text) for row in rows] == list(zip((1, 3, 5), lines, strict=True))


def test_paragraphs(read):
    rows = read("One\nreview\n\nAnother\n", "notes.txt", format="paragraphs")
    assert [row.review.text for row in rows] == ["One\nreview", "Another"]


def test_one_column_keeps_its_commas_and_its_empty_texts(read):
    assert [row.review.text for row in read('text\nCheap, loud\n\n""\n"Fine"\n')] == [
        "Cheap, loud",
        "",
        "Fine",
    ]


def test_a_broken_line_costs_no_other_row(read):
    rows = read(
        'id,text\n1,"never closed\n2,plain\n3,"quoted, well"\n4,one,too many\n5\n6,"Great" lamp\n7,"o\n8,e'
    )
    assert [row.number for row in rows if row.error] == [2, 5, 6, 8]
    assert [row.review.id for row in rows if row.review] == ["2", "3", "6", "8"]


def test_a_broken_json_line_costs_no_other_row(read):
    rows = read(
        '{"text": "cut\n{"text": "a"}\n7\n{"id": 1}\n{"text": ["a"]}\n{"text": "b \\ud83d"}\n', "r.jsonl"
    )
    assert [row.number for row in rows if row.error] == [1, 3, 4, 5]
    assert [row.review.text for row in rows if row.review] == ["a", "b \ufffd"]


@pytest.mark.parametrize("ending", ['{"text": "cu', '{"text" 3}]'])
def test_a_broken_json_array_keeps_the_rows_before_the_break(read, ending):
    *good, bad = read(json.dumps(RECORDS)[:-1] + ", " + ending, "r.json")
    assert reviews(good) == CLEAN
    assert bad.number == 3
    assert "nothing after it" in bad.error


def test_nan_inside_a_text_is_left_alone(read):
    text = 'It shows "temp": NaN, every time'
    assert read(json.dumps([{"text": text}]), "r.json")[0].review.text == text


@pytest.mark.parametrize(
    ("content", "message", "options"),
    [
        ("shop,opinion\n1,Good\n", "'opinion'.*--column text=NAME", {"columns": {"text": "Opinion"}}),
        ('[{"opinion": "Good"}]', "'opinion'.*--column text=NAME", {"columns": {"text": "opinion"}}),
        ("body,comment\nGood,Thanks\n", "'body', 'comment'.*--column", {"columns": {"text": "body"}}),
        ("Good\n", "--format text", {"format": "text"}),
        (workbook(A=[["text"], ["Bad"]], B=[["text"], ["Good"]]), "'A', 'B'.*--sheet", {"sheet": "b"}),
    ],
    ids=["unknown name", "unknown key", "two candidates", "no header", "two sheets"],
)
def test_the_message_names_the_option_that_settles_it(read, content, message, options):
    with pytest.raises(TableError, match=message):
        read(content)
    assert reviews(read(content, **options)) == [Review(text="Good")]


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("", {}, "no reviews"),
        ("id,text\n", {}, "no reviews"),
        ("text,text\na,b\n", {}, "Two columns"),
        ("text\na\n", {"columns": {"rating": "Note"}}, "no column 'Note'"),
        ("text\na\n", {"encoding": "klingon"}, "not a known encoding"),
        ("text\na\n", {"encoding": "hex"}, "not a known encoding"),
        ("<!DOCTYPE html><p>Good", {}, "unshill scan"),
        (b"%PDF-1.7\n", {}, "not a kind of file"),
        (bytes(range(256)) * 8, {}, "not a kind of file"),
        (b"\xd0\xcf\x11\xe0old", {}, "Save it as"),
        (SAVED["xlsx"][:500], {}, "not a readable Excel"),
        (SAVED["gzip"][:-20], {}, "damaged"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_files_that_cannot_be_read(read, content, options, message):
    with pytest.raises(TableError, match=message):
        read(content, **options)
