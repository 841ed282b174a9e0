"""Install into .venv and run. Arguments go to `znif`, except for `test` and `notebook`."""

from __future__ import annotations  # so that an old Python gets as far as being told

import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
WINDOWS = os.name == "nt"
PYTHON = VENV / ("Scripts/python.exe" if WINDOWS else "bin/python")
TASKS = {
    "test": ["pytest", "-n", "3", "--dist", "loadfile", "--no-loadscope-reorder"],
    "notebook": ["notebook", str(ROOT / "notebooks")],
}
# A release with a wheel is better than a newer one that needs a compiler, or all of LLVM.
PIP_INSTALL = ["pip", "install", "-q", "--prefer-binary", "--only-binary=numba,llvmlite,pyarrow"]
INTERRUPTED = 130

# Asked of the environment's Python: is it new enough, and does it import this very folder?
IS_USABLE = "import sys; sys.exit(sys.version_info < (3, 11))"
HAS_PROJECT = (
    "import advisor, os, sys; sys.exit(not os.path.samefile(*advisor.__path__, sys.argv[1]))"
)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Znif Advisor needs Python 3.11 or later; run this with a newer one.")
    task, *rest = arguments or ["dashboard"]
    try:
        prepare(extra_for(task, rest))
        if task == "test":
            os.chdir(ROOT)
        return hand_over([str(PYTHON), "-m", *TASKS.get(task, ["advisor.cli", task]), *rest])
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        sys.exit(
            f"Cannot use {VENV} ({error.strerror}); fix that or delete it, and run this again."
        )


def extra_for(task: str, rest: list[str]) -> str:
    """The optional dependencies that a command needs, if any."""
    if task in (*TASKS, "bench", "site"):
        return task
    return "cluster" if any(word.partition("=")[0] == "--scheduler" for word in rest) else ""


def prepare(extra: str) -> None:
    """Install what is missing. A stamp for each extra holds the pyproject.toml that was used."""
    project = (ROOT / "pyproject.toml").read_bytes()
    stamps = list(VENV.glob("installed-*"))
    if succeeds("-c", HAS_PROJECT, str(ROOT / "advisor")):
        done = {stamp.name for stamp in stamps if stamp.read_bytes() == project}
        if f"installed-{extra}" in done or (done and not extra):
            return
    else:
        for stamp in stamps:
            stamp.unlink()
    print(f"Installing into {VENV}. This takes a minute or two, once.", file=sys.stderr)
    if not succeeds("-c", IS_USABLE):
        make_environment()
    if not succeeds("-m", "pip", "--version"):
        install_step(PYTHON, "ensurepip")
    install_step(PYTHON, *PIP_INSTALL, "-e", f".[{extra}]" if extra else ".")
    (VENV / f"installed-{extra}").write_bytes(project)


def make_environment() -> None:
    clear = ["--clear"] if (VENV / "pyvenv.cfg").exists() else []  # empty no other kind of folder
    if clear:
        print("Its Python has gone or is too old, so it is made afresh.", file=sys.stderr)
    install_step(Path(sys.executable), "venv", *clear, str(VENV))


def succeeds(*arguments: str) -> bool:
    """Whether the environment's Python runs with these arguments, whatever the current folder."""
    command = [str(PYTHON), "-I", *arguments]
    try:
        return not subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True).returncode
    except OSError:
        return False


def install_step(python: Path, *arguments: str) -> None:
    """Run a module. Its output is shown only if it fails, as Ctrl-C can make it a traceback."""
    done = subprocess.run(
        [str(python), "-m", *arguments],
        cwd=ROOT,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    )
    if done.returncode:
        sys.exit(
            f"{done.stdout}The installation failed; fix the cause shown above and run this again. "
            "docs/install.md lists the usual ones."
        )


def hand_over(command: list[str]) -> int:
    """Become the command or, as Windows cannot, wait for it and leave Ctrl-C to it."""
    if not WINDOWS:
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
