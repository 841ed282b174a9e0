"""Run under Pyodide while the site is built, so that no phone has to compile or build a table."""

import importlib.util
import marshal
import sys
import zipfile
from pathlib import Path

APP = Path("/app")
_UNUSED = {"_pyrepl", "doctest", "http", "mailbox", "multiprocessing", "pdb", "pickletools"}
_UNUSED |= {"pydoc", "unittest", "wsgiref", "xml", "xmlrpc", "_pydatetime", "_pyio", "smtplib"}
_UNUSED |= {"argparse", "ftplib", "imaplib", "optparse", "plistlib", "profile", "pstats"}
# A match table by single pips has 150 to 600 kB, so only the commonest such game has it ready.
_BUILT_ON_FIRST_USE = {"draw", "puerto-rico", "dominican"}


def bytecode(source: bytes, name: str) -> bytes:
    """A `.pyc` file that needs no source. Pyodide's own modules read their docstrings."""
    code = compile(source, name, "exec", optimize=0 if "pyodide" in name else 2, dont_inherit=True)
    return importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def compile_everything() -> None:
    library = next(path for path in sys.path if path.endswith(".zip"))
    with zipfile.ZipFile(library) as old, zipfile.ZipFile(APP / "python_stdlib.zip", "w") as new:
        for name in old.namelist():
            if name.endswith(".py") and name.removesuffix(".py").split("/")[0] not in _UNUSED:
                new.writestr(zipfile.ZipInfo(f"{name}c"), bytecode(old.read(name), name))
    for path in APP.rglob("*.py"):
        path.with_suffix(".pyc").write_bytes(bytecode(path.read_bytes(), str(path)))
        path.unlink()


def build_tables() -> None:
    from advisor.analysis import win_table
    from advisor.game.rules import PRESETS, Rules

    for name in PRESETS:
        for learned in () if name in _BUILT_ON_FIRST_USE else (False, True):
            win_table(Rules.preset(name), learned)


if __name__ == "__main__":
    compile_everything()
    build_tables()
