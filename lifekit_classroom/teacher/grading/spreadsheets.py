"""Read a CSV file as an export or Excel saved it, and write one that Excel opens safely."""

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from charset_normalizer import from_bytes

MOST_BYTES = 20_000_000


class Table(NamedTuple):
    """`rows` begins with the header, which is row `first` of the file, and each has a cell for every heading."""

    rows: list[list[str]]
    first: int
    delimiter: str
    ending: str
    encoding: str  # What to write it in.

    def cells(self, row: list[str]) -> dict[str, str]:
        """By their normalized headings. Of two columns with one heading, the first counts."""
        return {normalized(heading): cell.strip() for heading, cell in reversed([*zip(self.rows[0], row)])}

    def as_bytes(self) -> bytes:
        csv.writer(text := io.StringIO(), delimiter=self.delimiter, lineterminator=self.ending).writerows(self.rows)
        return text.getvalue().encode(self.encoding, "replace")


def read_table(path: Path, is_header: Callable[[set[str]], bool], kind: str) -> Table:
    """`is_header` is given a row's normalized cells. Rows above the header are dropped."""
    if path.stat().st_size > MOST_BYTES:
        raise ValueError(f"{path.name} is larger than the limit of {MOST_BYTES // 10**6} MB")
    csv.field_size_limit(MOST_BYTES)  # Moodle puts a student's whole online text in one cell.
    data = path.read_bytes()
    text = str(from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best() or "")
    # The copy is UTF-8. Unless the file was plain UTF-8 too, it gets the byte order mark that Excel needs.
    encoding = "utf-8-sig" if data.startswith(codecs.BOM_UTF8) or text.encode() != data else "utf-8"
    for delimiter in ",;\t":
        rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))
        start = next((index for index, row in enumerate(rows[:20]) if is_header(set(map(normalized, row)))), None)
        if start is not None:
            width = len(rows[start])
            for number, row in enumerate(rows[start:], start + 1):
                if any(row[width:]):
                    raise ValueError(f"row {number} of {path.name} has more cells than its header")
                row[:] = [*row, *[""] * width][:width]
            return Table(rows[start:], start + 1, delimiter, "\r\n" if "\r\n" in text else "\n", encoding)
    raise ValueError(f"{path.name} is not {kind}")


def as_csv(headings: list[str], rows: Iterable[dict[str, str]]) -> bytes:
    """With a byte order mark, without which Excel does not read a file as UTF-8."""
    cells = [[as_text(row.get(heading, "")) for heading in headings] for row in rows]
    return Table([[*map(as_text, headings)], *cells], 1, ",", "\r\n", "utf-8-sig").as_bytes()


def as_text(value: str) -> str:
    """A leading apostrophe stops a spreadsheet from reading text as a formula."""
    return f"'{value}" if value.lstrip().startswith(("=", "+", "-", "@")) else value


def as_number(points: float) -> str:
    return f"{points:.2f}".rstrip("0").rstrip(".")


def number_in(cell: str) -> float | None:
    """With either decimal mark, in full-width digits, or as Excel's 1.00E+02. float() alone would take "nan"."""
    text = unicodedata.normalize("NFKC", cell).strip().replace(",", ".").replace("\N{MINUS SIGN}", "-")
    return float(text) if re.fullmatch(r"[-+]?\d*\.?\d+(e[-+]?\d\d?)?", text, re.I) else None


def normalized(text: str) -> str:
    """Text without its case, spaces and punctuation, which exports and people all change."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text).casefold())
