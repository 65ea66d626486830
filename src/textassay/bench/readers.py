"""Each reader beside its library alone, which gives all the text and sets none of it apart."""

import csv
import email.policy
import json
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from textassay.bench.racing import Race, call, timings
from textassay.bench.workloads import scratch
from textassay.io.datasets import load_rows
from textassay.io.reading import read
from textassay.text.plural import counted


def run(data: Path) -> Iterator[str]:
    with scratch() as folder:
        yield timings("Reading, within one process.", ("Format", "Library"), _races(data, folder))


def _races(data: Path, folder: Path) -> Iterator[Race]:
    _write_long_files(data, folder)
    candidates = sorted([*(data / "documents").iterdir(), *folder.glob("long.*")])
    for name, suffixes, library, peer in _PEERS:
        paths = [
            path
            for path in candidates
            if path.suffix in suffixes.split()
            and path.stem not in ("password", "scanned", "expected", "README")
        ]
        if find_spec(library):
            yield Race(
                (f"{name}, {counted(len(paths), 'file')}", library),
                call(partial(_each, lambda path: list(read(path)), paths)),
                call(partial(_each, peer, paths)),
            )


def _each(reader: Callable[[Path], object], paths: list[Path]) -> list[object]:
    return list(map(reader, paths))


def _write_long_files(data: Path, folder: Path) -> None:
    import openpyxl
    import pyarrow.parquet

    texts = [row["text"] for row in load_rows(data, "news/articles")]
    (folder / "long.md").write_text("\n\n".join(texts[:100]), encoding="utf-8")
    lines = (json.dumps({"text": text}) + "\n" for text in texts)
    (folder / "long.jsonl").write_text("".join(lines), encoding="ascii")
    with (folder / "long.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([text] for text in ["text", *texts])
    pyarrow.parquet.write_table(pyarrow.table({"text": texts}), folder / "long.parquet")
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for text in ["text", *texts]:
        sheet.append([" ".join(text.split())])
    book.save(folder / "long.xlsx")


def _plain(path: Path) -> str:
    import chardet

    data = path.read_bytes()
    return data.decode(chardet.detect(data)["encoding"] or "utf-8")


def _pdf(path: Path) -> list[str]:
    import pypdfium2

    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path)]


def _docx(path: Path) -> Any:
    import mammoth

    with path.open("rb") as file:
        return mammoth.extract_raw_text(file)


def _html(path: Path) -> str | None:
    import trafilatura

    return trafilatura.extract(path.read_bytes())


def _rtf(path: Path) -> str:
    from striprtf.striprtf import rtf_to_text

    return rtf_to_text(path.read_text("latin-1"), errors="replace")


def _latex(path: Path) -> str:
    from pylatexenc.latex2text import LatexNodes2Text

    return LatexNodes2Text().latex_to_text(path.read_text("utf-8"))


def _markdown(path: Path) -> str:
    from textassay.io.readers.markdown import MARKDOWN

    return MARKDOWN.render(path.read_text("utf-8"))


def _xml(path: Path) -> list[str]:
    from lxml import etree

    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as package:
            names = [name for name in package.namelist() if name.endswith((".xhtml", ".xml"))]
            parts = list(filter(None, map(package.read, names)))
    else:
        parts = [path.read_bytes()]
    return ["".join(etree.fromstring(part).itertext()) for part in parts]


def _mail(path: Path) -> Any:
    message: Any = email.message_from_bytes(path.read_bytes(), policy=email.policy.default)
    return message.get_body(("plain", "html")).get_content()


def _csv(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def _json_lines(path: Path) -> list[Any]:
    with path.open(encoding="utf-8") as file:
        return list(map(json.loads, file))


def _xlsx(path: Path) -> list[Any]:
    import openpyxl

    return list(openpyxl.load_workbook(path, read_only=True).worksheets[0].values)


def _parquet(path: Path) -> Any:
    import pyarrow.parquet

    return pyarrow.parquet.read_table(path).to_pylist()


_PEERS: list[tuple[str, str, str, Callable[[Path], object]]] = [
    ("PDF", ".pdf", "pypdfium2", _pdf),
    ("DOCX", ".docx", "mammoth", _docx),
    ("HTML", ".html", "trafilatura", _html),
    ("RTF", ".rtf", "striprtf", _rtf),
    ("LaTeX", ".tex", "pylatexenc", _latex),
    ("Markdown", ".md", "markdown_it", _markdown),
    ("plain text", ".txt", "chardet", _plain),
    ("ODT, EPUB, JATS and TEI", ".odt .epub .nxml .xml", "lxml", _xml),
    ("e-mail", ".eml", "email", _mail),
    ("XLSX", ".xlsx", "openpyxl", _xlsx),
    ("CSV", ".csv", "csv", _csv),
    ("JSON lines", ".jsonl", "json", _json_lines),
    ("Parquet", ".parquet", "pyarrow", _parquet),
]
