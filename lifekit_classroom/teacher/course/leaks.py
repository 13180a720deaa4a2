"""Tell whether a file holds the text of a solution, of an instructor's note or of a private module.

Texts are compared by their phrases, which are runs of four words. Those survive an export to HTML, a script or a PDF.
PDFs and zips are read because a file's name proves nothing: the slides that a lesson links to may be the solved ones.
"""

import ast
import gzip
import html
import io
import logging
import os
import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from lifekit_classroom.running.source import statements, text_of
from lifekit_classroom.teacher.course import markers
from lifekit_classroom.teacher.course.syllabus import read_notebook
from lifekit_classroom.teacher.course.withholding import is_private

Phrase = tuple[str, ...]
_PICTURE = re.compile(r"""(?:!\[[^]]*\]\(|<img\b[^>]*\bsrc=["'])([^\s)"']+)""")


class LeakDetector:
    """Made from all of a course's files, and from the `public` text that students are meant to read."""

    def __init__(self, sources: dict[str, Path], public: str) -> None:
        shown = set(_phrases(public))
        # For each solution or note: the file that it is in, its phrases, and those of them that are not public.
        self.secrets: list[tuple[str, set[Phrase], set[Phrase]]] = []
        self.copies: dict[bytes, str] = {}  # Files that are secret as a whole, such as a picture in a solution.
        for name, path in sources.items():
            whole = [path] if is_private(name) else []
            for text in _secrets_in(name, path):
                if (phrases := set(_phrases(text))) - shown:
                    self.secrets.append((name, phrases, phrases - shown))
                whole += [path.parent / unquote(link) for link in _PICTURE.findall(text)]
            whole = [each for each in whole if not re.search(rf"(?<![\w.-]){re.escape(each.name)}", public)]
            self.copies |= {each.read_bytes(): name for each in whole if os.path.isfile(each) and each.stat().st_size}
        self.all_phrases = {phrase for _, phrases, _ in self.secrets for phrase in phrases}

    def leak_in(self, name: str, data: bytes) -> str:
        """Why students must not get this file, or "" if they may."""
        if data in self.copies:
            return f"it is a picture or a file that {self.copies[data]} keeps from students"
        text = _readable_text(data)
        found = self.all_phrases.intersection(_phrases(text))
        for source, phrases, hidden in self.secrets:
            # More than half finds a copy that has been edited, and passes a file that shares a line or two.
            if source != name and all(len(each & found) > len(each) / 2 for each in (phrases, hidden)):
                return f"it holds text that {source} keeps from students"
        if not name.endswith(".py") and "solution" in text.lower() and markers.REGION.search(markers.standard(text)):
            return "it holds a marked solution"
        return ""


def _secrets_in(name: str, path: Path) -> Iterator[str]:
    if name.endswith(".py"):
        source = markers.standard(path.read_text("utf-8-sig", "replace"))
        yield from (region[3] for region in markers.REGION.finditer(source))
        if is_private(name):  # Each statement counts by itself, to find a copy of one exercise among many.
            for statement in statements(source):
                if not isinstance(statement, ast.Import | ast.ImportFrom):
                    yield text_of(statement, source)
    elif name.endswith(".ipynb"):
        for cell in read_notebook(path).cells:
            markers.standardize(cell)
            regions = [region[3] for region in markers.REGION.finditer(cell.source)]
            is_note = is_private(name) or "instructor" in cell.metadata.get("tags", [])
            is_all_secret = is_note or (cell.metadata.get("nbgrader", {}).get("solution") and not regions)
            yield from [cell.source] if is_all_secret else regions


def _readable_text(data: bytes) -> str:
    """The text in a file of any kind. Of one that cannot be unpacked, whatever its bytes spell."""
    with suppress(Exception):  # Each of these readers has errors of its own for a damaged file.
        if data.startswith(b"PK"):  # A zip, as Word's and PowerPoint's files are.
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                return "\n".join(_readable_text(archive.read(name)) for name in archive.namelist())
        if data.startswith(b"\x1f\x8b"):
            return _readable_text(gzip.decompress(data))
    if data.startswith(b"%PDF"):
        from pypdf import PdfReader  # Slow to load.

        logging.getLogger("pypdf").setLevel(logging.CRITICAL)
        with suppress(Exception):
            return "\n".join(page.extract_text() for page in PdfReader(io.BytesIO(data)).pages)
    text = data.replace(b"\0", b"").decode(errors="replace")  # Without its zeros, UTF-16 is readable too.
    return text.replace("\\n", "\n")  # As a notebook's JSON writes the end of a line.


def _phrases(text: str) -> Iterator[Phrase]:
    """Each run of four words, ignoring HTML tags, and the True, False and numbers that any two boards share."""
    plain = html.unescape(re.sub(r"</?[A-Za-z][^<>]*>|\\[nt]|\bTrue\b|\bFalse\b", " ", text))
    words = re.findall(r"[^\W_]+|=", plain)
    return (phrase for phrase in zip(words, words[1:], words[2:], words[3:]) if not "".join(phrase).isdigit())
