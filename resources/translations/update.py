"""Brings the .ts files up to date with the source: update.py LUPDATE [FOLDER].

FOLDER holds the .ts files, and is this folder by default. The build target update-translations runs this script.

lupdate reads the window's tr() calls itself. The functions of core/util/language.h take a format and its arguments,
which lupdate would misread as a comment and a plural. So their literals are first listed in a form that it knows.
"""
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
LITERAL = r'((?:(?:R"\(.*?\)"|"(?:[^"\\]|\\.)*")\s*)+)'
MARKED = re.compile(r"\b(?:phrase|failure|translated|translatable)\(\s*" + LITERAL)
COUNTED = re.compile(r"\bcounted\([^;{\"]*?,\s*" + LITERAL + r"\)")
NOT_A_LITERAL = re.compile(r'(?<![\w.>:])(phrase|failure)\((?!\s*(R?"|\)))')


def texts_in(path: Path) -> Iterator[tuple[str, str]]:
    """Yields the context and the C++ literal of each marked text."""
    code = path.read_text(encoding="utf-8")
    if call := NOT_A_LITERAL.search(code):
        line = code.count("\n", 0, call.start()) + 1
        sys.exit(f"{path}:{line}: the first argument of {call[1]}() must be a literal, or it cannot be translated")
    yield from (("core", literal) for literal in MARKED.findall(code))
    yield from (("counted", literal) for literal in COUNTED.findall(code))


def all_texts() -> Iterator[tuple[str, str]]:
    for path in sorted([*ROOT.glob("core/**/*.*"), *ROOT.glob("ui/**/*.*")]):
        if path.suffix in (".cpp", ".h") and path not in (ROOT / "core/util/language.h", ROOT / "core/util/result.h"):
            yield from texts_in(path)
    # The New Step menu shows the note of each template, which reads "Menu | Name", and the note of each example.
    for note in re.findall(r"^ +note: (.*)", (ROOT / "resources/templates.yaml").read_text(encoding="utf-8"), re.M):
        yield from (("core", f'"{part}"') for part in note.split(" | "))
    for path in sorted(ROOT.glob("resources/examples/*")):
        yield from (("core", f'"{note}"') for note in re.findall(r"^note: (.*)", path.read_text(encoding="utf-8"), re.M))


def main(lupdate: str, folder: str = str(HERE)) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        listed = Path(scratch, "core.cpp")
        lines = [f'QT_TRANSLATE_NOOP("{context}", {literal});\n' for context, literal in all_texts()]
        listed.write_text("".join(lines), encoding="utf-8")
        for source, name in ((ROOT / "ui", "window"), (listed, "core")):
            options = ["-I", str(ROOT), "-locations", "none", "-no-obsolete", "-ts", f"{folder}/{name}_zh_CN.ts"]
            subprocess.run([lupdate, str(source), *options], check=True)


main(*sys.argv[1:])
