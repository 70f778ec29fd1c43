import csv
import datetime
import io
import json
import shutil
import subprocess
import tempfile

import openpyxl
import pytest
from click.testing import CliRunner

from tests.backend.tables.samples import FILES, TEXTS
from unshill.cli import main
from unshill.tables import TableError, csv_cell
from unshill.tables.output import replacing


def score(source, destination, exit_code=0):
    arguments = ["score", str(source), "-o", str(destination), "--engine", "svm"]
    assert CliRunner().invoke(main, arguments, catch_exceptions=False).exit_code == exit_code
    return destination


def cells(file, delimiter=","):
    return list(csv.reader(io.StringIO(file.read_text("utf-8-sig")), delimiter=delimiter))


def test_the_result_keeps_the_users_columns_bad_rows_and_semicolons(tmp_path):
    source = tmp_path / "in.csv"
    source.write_text(
        f"=No;Body;Stars;verdict\nCafé;=1+1;5;mine\n@b;Fine;1;;more\nc;{TEXTS[1]};4;\n", "utf-8"
    )
    header, first, bad, last = cells(score(source, tmp_path / "out.csv", 1), ";")
    assert header[:6] == ["'=No", "Body", "Stars", "input_verdict", "column 5", "verdict"]
    assert first[:6] == ["Café", "'=1+1", "5", "mine", "", "not_judged"]
    assert bad[:5] == ["'@b", "Fine", "1", "", "more"]
    assert bad[header.index("error")].startswith("Row 3: it has 5 cells")
    assert last[header.index("fake_probability")].startswith("0,")


def test_json_comes_back_as_json(tmp_path):
    rows = json.loads(score(FILES / "google-business.json", tmp_path / "out.json").read_bytes())
    assert (rows[2]["reviewer"], rows[2]["verdict"]) == ({"displayName": "C"}, "not_judged")


@pytest.fixture
def workbook(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Order", "SKU", "Comment", "Score", "Submitted", "Verified"])
    book.active.append(["001145", 1145, "=1+1", 4.5, datetime.date(2019, 3, 4), True])
    book.active.append(["1E5", 77, "<r>+SUM(A1)</r>", 1, datetime.date(2019, 3, 5), False])
    book.active["C2"].data_type = "s"
    book.active["B2"].number_format = book.active["B3"].number_format = "000000"
    book.save(tmp_path / "in.xlsx")
    return tmp_path / "in.xlsx"


def test_a_workbook_keeps_its_kinds_of_cells_and_leaves_no_temporary_file(workbook, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "no such folder"))
    first = openpyxl.load_workbook(score(workbook, tmp_path / "out.xlsx")).active[2]
    assert [cell.value for cell in first[:6]] == [
        "001145",
        1145,
        "=1+1",
        4.5,
        datetime.datetime(2019, 3, 4),
        True,
    ]
    assert (first[1].number_format, first[2].data_type) == ("000000", "s")


def test_a_workbook_keeps_its_other_sheets_and_its_titles(workbook, tmp_path):
    book = openpyxl.load_workbook(workbook)
    book.active.title = "Reviews"
    book.active.insert_rows(1, 2)
    book.active["A1"] = "March"
    stock = book.create_sheet("Stock", 0)
    stock["C3"], stock["D3"], stock["C4"], stock["D4"] = 77, "=2+2", datetime.time(9, 30), "=C3*2"
    stock["C3"].number_format, stock["D3"].data_type = "0000", "s"
    book.create_sheet("Empty").sheet_state = "hidden"
    book.save(workbook)

    result = openpyxl.load_workbook(score(workbook, tmp_path / "out.xlsx"))
    assert [(sheet.title, sheet.sheet_state == "hidden") for sheet in result] == [
        ("Stock", False),
        ("Reviews", False),
        ("Empty", True),
    ]
    stock, reviews = result["Stock"], result.active
    assert [stock[at].value for at in ("C3", "D3", "C4")] == [77, "=2+2", datetime.time(9, 30)]
    assert [reviews[at].value for at in ("A1", "G3", "B4")] == ["March", "verdict", 1145]
    assert (stock["C3"].number_format, reviews["B4"].number_format) == ("0000", "000000")
    assert not [cell for sheet in result for row in sheet for cell in row if cell.data_type == "f"]


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_a_round_trip_through_libreoffice(workbook, tmp_path):
    def convert(form, *files, opened_as=()):
        profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
        command = [
            "soffice",
            profile,
            "--headless",
            *opened_as,
            "--convert-to",
            form,
            "--outdir",
            tmp_path / "back",
        ]
        subprocess.run([*command, *files], check=True, capture_output=True, timeout=240)

    (tmp_path / "commas.csv").write_text('id,text\n1,"nice kettle;=1+1;ok"\n2,=2+2\n')
    results = [
        score(source, tmp_path / f"{n}.csv")
        for n, source in enumerate([FILES / "semicolon-formula.csv", tmp_path / "commas.csv"])
    ]
    convert("xlsx", *results, opened_as=["--infilter=CSV:59,34,76"])
    sheets = [openpyxl.load_workbook(tmp_path / "back" / f"{n}.xlsx").active for n in range(2)]
    assert sheets[0]["A2"].value == "nice kettle;=1+1;ok"
    assert not [cell for sheet in sheets for row in sheet for cell in row if cell.data_type == "f"]

    convert("ods", score(workbook, tmp_path / "out.xlsx"))
    convert("csv:Text - txt - csv (StarCalc):44,34,76,1,,0,false,false,true", tmp_path / "back" / "out.ods")
    shown = cells(tmp_path / "back" / "out.csv")
    assert shown[1][:7] == ["001145", "001145", "=1+1", "4.5", "2019-03-04", "TRUE", "not_judged"]
    assert shown[2][2].strip() == "<r>+SUM(A1)</r>"
    again = cells(score(tmp_path / "back" / "out.ods", tmp_path / "again.csv"))
    assert again[1][:5] == ["001145", "1145", "'=1+1", "4.5", "2019-03-04"]


def test_a_failure_leaves_an_earlier_result_alone(tmp_path):
    destination = tmp_path / "out.csv"
    destination.write_text("earlier")
    with pytest.raises(KeyboardInterrupt), replacing(destination) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert destination.read_text() == "earlier"
    assert list(tmp_path.iterdir()) == [destination]
    with pytest.raises(TableError, match="cannot be written"), replacing(tmp_path / "missing" / "out.csv"):
        pass


@pytest.mark.parametrize("text", ["=A1", "+1+1", "-1+1", "@SUM(A1)", " =A1", "＝A1"])
def test_no_cell_is_a_formula_whichever_separator_it_is_opened_with(text):
    assert csv_cell(text) == f"'{text}"
    for mark in ";\t\n":
        assert csv_cell(f"ok{mark}{text}").partition(mark)[2].lstrip().startswith("'")


def test_other_cells_are_left_as_they_are():
    texts = ["a=b", "-3", "ok ;-) fine;-(", "Pros:\n- cheap (very)\n-light", "a,=b"]
    assert list(map(csv_cell, [*texts, -2.5, None, True, ["é"]])) == [*texts, "-2.5", "", "true", '["é"]']
