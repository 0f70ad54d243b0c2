"""Runs clang-tidy on all that is compiled, except those that have passed with the same content, headers and settings."""
import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# From version 22 on, the checks do not walk the system headers, which took a third of the time.
TIDY = "clang-tidy-22"
ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(sys.argv[1]).resolve()
PASSED = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "reprowire-tidy"


def output(*command: str) -> str:
    return subprocess.run(command, cwd=BUILD, check=True, capture_output=True, text=True).stdout


@functools.cache
def digest(path: Path) -> bytes:
    return hashlib.sha256(path.read_bytes()).digest()


def inputs_by_source() -> dict[Path, list[Path]]:
    """From the last build. Ninja lists the source first."""
    blocks = [block.splitlines()[1:] for block in output("ninja", "-t", "deps").split("\n\n")]
    lists = [[BUILD / line.strip() for line in block] for block in blocks if block]
    return {paths[0]: paths for paths in lists}


def check(entry: dict[str, str], inputs: list[Path], version: str) -> bool:
    settings = [ROOT / ".clang-tidy", ROOT / "tests/.clang-tidy"]
    key = hashlib.sha256((version + entry["command"].replace(str(ROOT), "")).encode())
    for path in settings + inputs:
        key.update(digest(path))
    stamp = PASSED / key.hexdigest()
    if stamp.exists():
        return True
    # Clang knows neither GCC's option nor its precompiled headers.
    command = shlex.split(re.sub(r" -mstringop\S+| -include \S+cmake_pch\.hxx", "", entry["command"]))[1:]
    # With this flag, Clang parses only those templates of the libraries that are used.
    flags = [*command[: command.index("-o")], "-fdelayed-template-parsing", "-Wno-delayed-template-parsing-in-cxx20"]
    # A unity file lies in the build folder, where clang-tidy does not find tests/.clang-tidy.
    relaxed = ["--checks=-readability-function-cognitive-complexity"] if BUILD / "tests" in Path(entry["file"]).parents else []
    arguments = [TIDY, "--quiet", *relaxed, entry["file"], "--", *flags]
    done = subprocess.run(arguments, cwd=BUILD, capture_output=True, text=True)
    if done.returncode:
        print(done.stdout or done.stderr, flush=True)
    else:
        stamp.touch()
    return done.returncode == 0


def is_ours(source: Path) -> bool:
    return BUILD not in source.parents or source.parent.name == "Unity"


def main() -> int:
    PASSED.mkdir(parents=True, exist_ok=True)
    version, inputs = output(TIDY, "--version"), inputs_by_source()
    commands = json.loads((BUILD / "compile_commands.json").read_text())
    entries = {entry["file"]: entry for entry in commands if is_ours(Path(entry["file"]))}
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda entry: check(entry, inputs[Path(entry["file"])], version), entries.values()))
    print(f"clang-tidy: {sum(results)} of {len(results)} files are clean")
    return 0 if results and all(results) else 1


sys.exit(main())
