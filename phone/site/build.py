"""`znif site`: the folder that any static host can serve."""

import gzip
import hashlib
import json
import mimetypes
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path

from advisor.disk import CACHE, kept
from advisor.errors import AdvisorError, refusing
from advisor.messages import compiled, for_scripts, languages
from advisor.pages.address import PAGES
from advisor.views.markup import style_sheet

PYODIDE, ONNX_RUNTIME = "pyodide@314.0.8", "onnxruntime-web@1.31.1"
WHEELS = (
    "numpy==2.6.0",
    "msgspec==0.23.0",
    "charset-normalizer==3.5.3",
    "markupsafe==3.0.4",
    "platformdirs==4.16.0",
)
# MarkupSafe has no wheel for a browser, and runs without the compiled part of any other.
_PLATFORMS = ("pyemscripten_2026_0_wasm32", "manylinux2014_x86_64")

ROOT = Path(__file__).parents[2]
_HERE, _WEB, _DOWNLOADS = Path(__file__).parent, ROOT / "phone" / "web", CACHE.parent / "site"
_LEFT_OUT = shutil.ignore_patterns(
    *("__pycache__", "*.pyi", "*.pxd", "*.a", "*linux-gnu.so", "*.dist-info", "tests", "include"),
    *("f2py", "fft", "testing", "polynomial", "_examples", "_pyinstaller", "lapack_lite.*"),
    *("?d.cpython*.so", "cli", "site", "web", "*.parquet", "*.onnx", "*.js", "*.po", "*.md"),
)


@refusing("commands.site.unwritable")
def build(folder: Path, tell: Callable[[str], object] = lambda _: None) -> int:
    """Returns the bytes that a phone downloads before its first advice."""
    _check(folder)
    with tempfile.TemporaryDirectory() as work:
        app = Path(work, "app")
        tell("Getting Pyodide, onnxruntime-web and the wheels.")
        pyodide, onnx = package(PYODIDE), package(ONNX_RUNTIME) / "dist"
        tell("Compiling the engine and the app. This takes about a minute.")
        assemble(app)
        run_in_pyodide(app, _HERE / "prepare.py")
        library = (app / "python_stdlib.zip").rename(app.with_name("python_stdlib.zip"))
        first = [*pyodide.glob("pyodide.asm.*"), pyodide / "pyodide.mjs", library]
        first += [*_WEB.glob("*.js"), _WEB / "app.html", ROOT / "advisor/table/table.js"]
        files = {path.name: path.read_bytes() for path in first if path.name != "service.js"}
        lock = json.loads((pyodide / "pyodide-lock.json").read_bytes()) | {"packages": {}}
        plain = {name: (_WEB / name).read_bytes() for name in ("icon.png", "app.webmanifest")}
        words = json.dumps({code: for_scripts(code) for code in languages()})
        plain["language.js"] = f"var LANGUAGES = {words};\n\n".encode() + files["language.js"]
        files |= {"app.pack": _pack(app), "pyodide-lock.json": json.dumps(lock).encode(), **plain}
    sheets = (path.read_bytes() for path in (ROOT / "advisor/table/table.css", _WEB / "app.css"))
    files["app.css"] = b"".join((style_sheet().encode(), *sheets))
    later = [onnx / "ort.wasm.bundle.min.mjs", onnx / "ort-wasm-simd-threaded.wasm"]
    lazy = {path.name: path.read_bytes() for path in (*later, *ROOT.glob("advisor/**/*.onnx"))}
    lazy |= {f"{code}.mo": compiled(code) for code in languages()[1:]}
    # Many hosts serve `games.html` for `games`, which matters until the service worker is there.
    pages = (f"{name}.html" for name in ("index", *PAGES))
    plain |= dict.fromkeys(pages, (_WEB / "install.html").read_bytes())
    return _publish(folder, files, lazy, plain)


def _publish(
    folder: Path, files: dict[str, bytes], lazy: dict[str, bytes], plain: dict[str, bytes]
) -> int:
    """The service worker comes last, so a folder that is being served always has a whole app."""
    listed, size = {}, 0
    for path, data in (files | lazy).items():
        name = f"{hashlib.sha256(data).hexdigest()[:20]}.bin"
        packed = gzip.compress(data, 6, mtime=0)
        (folder / "files" / name).write_bytes(packed)
        kind = mimetypes.MimeTypes().guess_type(path)[0] or "application/octet-stream"
        listed[path] = {"name": name, "size": len(packed), "type": kind, "is_lazy": path in lazy}
        size += len(packed) * (path not in lazy)
    script = f"const FILES = {json.dumps(listed, indent=1)};\n\n".encode()
    for path, data in (plain | {"service.js": script + (_WEB / "service.js").read_bytes()}).items():
        (folder / path).write_bytes(data)
    for old in (folder / "files").glob("*.bin"):
        if old.name.encode() not in script:
            old.unlink()
    return size


def _check(folder: Path) -> None:
    is_foreign = folder.exists() and not (folder / "files").is_dir()
    if is_foreign and (folder.is_file() or any(folder.iterdir())):
        raise AdvisorError("commands.site.occupied", folder=folder)
    if not (shutil.which("node") and shutil.which("npm")):
        raise AdvisorError("commands.site.no-node")
    if not (find_spec("ziglang") and find_spec("pip")):
        raise AdvisorError("commands.site.no-linker")
    (folder / "files").mkdir(parents=True, exist_ok=True)


def _run(what: str, *command: object) -> bytes:
    done = subprocess.run([*map(str, command)], capture_output=True, cwd=ROOT)
    if done.returncode:
        said = " ".join(done.stderr.decode(errors="replace").split())[-600:]
        raise AdvisorError("commands.site.failed", step=what, output=said)
    return done.stdout


def _downloaded(name: str, fetch: Callable[[Path], None]) -> Path:
    """A folder in the cache, which gets its name when it is whole."""
    if not (folder := _DOWNLOADS / name).exists():
        _DOWNLOADS.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=_DOWNLOADS) as draft:
            fetch(Path(draft))
            Path(draft, "package").rename(folder)
    return folder


def package(name: str) -> Path:
    """The files of a package from npm."""

    def fetch(draft: Path) -> None:
        _run(f"Downloading {name}", shutil.which("npm"), "pack", name, "--pack-destination", draft)
        with tarfile.open(next(draft.glob("*.tgz"))) as archive:
            archive.extractall(draft)

    return _downloaded(name, fetch)


def _wheels(draft: Path) -> None:
    options = ["--no-deps", "--only-binary=:all:", "--python-version=3.14", f"--dest={draft}"]
    options += [f"--platform={platform}" for platform in _PLATFORMS]
    _run("Downloading the wheels", sys.executable, "-m", "pip", "download", *options, *WHEELS)
    for wheel in draft.glob("*.whl"):
        with zipfile.ZipFile(wheel) as archive:
            archive.extractall(draft / "package")


def assemble(app: Path) -> None:
    """All that Python imports in the browser, as source."""
    shutil.copytree(_downloaded("+".join(WHEELS), _wheels), app, ignore=_LEFT_OUT)
    for name in ("advisor", "phone", "sample_positions"):
        shutil.copytree(ROOT / name, app / name, ignore=_LEFT_OUT)
    compile_ = "Compiling the engine", sys.executable, "-m", "phone.site.kernels"
    code = app / "kernels.o"
    source = (_HERE / "kernels.py").read_bytes()
    code.write_bytes(kept("webassembly", lambda: _run(*compile_), source))
    options = "-shared", "--experimental-pic", "--export-all", "--unresolved-symbols=import-dynamic"
    linker = sys.executable, "-m", "ziglang", "wasm-ld", *options
    _run("Linking the engine", *linker, "-o", app / "advisor/core/kernels.so", code)
    code.unlink()


def run_in_pyodide(app: Path, script: Path, arguments: Sequence[str] = ()) -> bytes:
    node = shutil.which("node"), _HERE / "prepare.mjs"
    return _run("Running Pyodide", *node, package(PYODIDE), app, script, *arguments)


def _pack(app: Path) -> bytes:
    """As `worker.js` reads it. That is several times quicker than Python reading an archive."""
    paths = sorted(path for path in app.rglob("*") if path.is_file())
    listing = [(path.relative_to(app).as_posix(), path.stat().st_size) for path in paths]
    return b"".join((json.dumps(listing).encode(), b"\n", *map(Path.read_bytes, paths)))
