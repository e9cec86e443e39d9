"""A broken formula is never read as an empty cell."""

import pytest

from club.formats.grids.cells import located
from club.formats.grids.xlsx_cells import read_xlsx
from tests.dealing import DATA
from tests.workbooks import with_rows


def faults(table):
    return [located(table, fault) for fault in table.faults]


def test_an_error_is_a_fault_that_names_its_cell():
    (table,) = read_xlsx((DATA / "inputs" / "grid-broken-formula.xlsx").read_bytes(), "a").values()
    assert [told.split(";")[0] for told in faults(table)] == [
        "a:3:2: B3 holds the error #REF!",
        "a:3:3: C3 holds the error #REF!",
    ]
    assert [cell.text for cell in table.rows[2]] == ["2026-03-13", "#REF!", "#REF!"]


@pytest.mark.parametrize(
    ("cell", "told"),
    [
        ('<c r="AB3" t="e"><f>1/0</f><v>#DIV/0!</v></c>', "holds the error #DIV/0!"),
        ('<c r="AB3" t="e"><v>#N/A</v></c>', "holds the error #N/A"),
        ('<c r="AB3" t="e"><v>#SPILL!</v></c>', "holds the error #SPILL!"),
        ('<c r="AB3"><f>B2</f></c>', "is a formula with no saved value"),
        ('<c r="AB3">\n<f>B2</f>\n<v/>\n</c>', "is a formula with no saved value"),
        ('<c r="AB3" t="str"><f>B2</f></c>', "is a formula with no saved value"),
        ('<c r="AB3"><f t="shared" si="0"/></c>', "is a formula with no saved value"),
    ],
)
def test_a_broken_cell_is_a_fault_of_its_own_sheet(club, sheet, cell, told):
    data = with_rows(f'<row r="3">{cell}</row>')
    (fault,) = faults(read_xlsx(data, "a")["Odd"])
    assert fault.startswith(f"a[Odd]:3:28: AB3 {told}")
    assert club("score", sheet(data, "a.xlsx"), "--sheet", "Good", "--json").json["totals"] == {"Ann": 2, "Ben": -2}


def test_a_formula_is_its_saved_value_even_if_that_is_empty():
    cells = '<c><f>0</f><v>0</v></c><c t="str"><f>""</f><v></v></c><c t="str"><f>A1</f><v>x</v></c><c s="0"/>'
    validation = "<extLst><ext><f>Good!A1:A2</f></ext></extLst>"
    table = read_xlsx(with_rows(f"<row>{cells}</row>", after=validation), "a")["Odd"]
    assert ([cell.text for cell in table.rows[1]], faults(table)) == (["0", "", "x"], [])
