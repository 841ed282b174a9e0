"""Starting the dashboard. Streamlit runs in a child process, so the library never imports it."""

import os
import signal
import socket
import subprocess
import sys
import time
import webbrowser
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

from advisor.cli.games import own_library
from advisor.cli.network import LOOPBACK_FOR, Adapter, address_of, free_port, phone_adapters
from advisor.editing.exchange import imported
from advisor.errors import AdvisorError
from advisor.records.files import bytes_of, decode
from advisor.storage.database import usual_path

_ROOT = Path(__file__).resolve().parents[2]  # holds both packages, in a checkout or installed
_SECONDS_TO_START, _SECONDS_TO_STOP = 120, 3


def serve(
    file: Path | None, port: int | None, phone: bool, host: str | None, browser: bool
) -> None:
    """Run the dashboard until Ctrl-C or SIGTERM. It opens on the record in `file`, if given."""
    record = decode(bytes_of(file)) if file else ""
    if file:
        imported(record)  # refuses it here, and not in the browser
    host = address_of(host) if host is not None else "0.0.0.0" if phone else "127.0.0.1"
    adapters = phone_adapters(host) if phone else []
    port = free_port(host, port)
    owner = f"/?key={own_library().database.owner_key}{'&file=yes' if file else ''}"
    command = [sys.executable, "-m", "dashboard"]
    command += [f"--server.address={host}", f"--server.port={port}", "--server.headless=true"]
    command += ["--logger.hideWelcomeMessage=true"]  # it would ask an outside service our address
    environment = os.environ | {"ZNIF_DATA_DIR": str(usual_path().parent)}
    environment["ZNIF_FOLDER"] = str(Path.cwd())  # for the paths that the owner types
    environment["ZNIF_HAS_RECORD"] = "yes" if file else ""
    local = LOOPBACK_FOR.get(host, host)

    handlers = {stop: signal.signal(stop, _interrupt) for stop in (signal.SIGINT, signal.SIGTERM)}
    with TemporaryFile() as given:  # too long for the environment, and gone however this ends
        given.write(record.encode())
        given.seek(0)
        child = _start(command, environment, given)
    try:
        _await_start(child, local, port)
        _announce(_url(local, port), owner)
        if adapters:
            _announce_to_phone(adapters, port, owner)
        if browser:
            webbrowser.open(_url(local, port) + owner)
        while child.poll() is None:  # on Windows, Ctrl-C cannot interrupt `child.wait()`
            time.sleep(0.2)
        if child.returncode:
            raise AdvisorError("The dashboard stopped unexpectedly", remedy="start it again")
    except KeyboardInterrupt:
        pass
    finally:
        _stop(child)
        for stop, handler in handlers.items():
            signal.signal(stop, handler)


def _start(
    command: list[str], environment: dict[str, str], record: IO[bytes]
) -> subprocess.Popen[bytes]:
    """A child that is deaf to Ctrl-C, which it would answer with a traceback while it loads."""
    deaf: dict[str, Any]
    if sys.platform == "win32":
        deaf = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
    else:
        deaf = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_IGN)}
    return subprocess.Popen(
        command, cwd=_ROOT, env=environment, stdin=record, stdout=subprocess.DEVNULL, **deaf
    )


def _interrupt(*_: object) -> None:
    raise KeyboardInterrupt


def _stop(child: subprocess.Popen[bytes]) -> None:
    child.terminate()
    with suppress(subprocess.TimeoutExpired, KeyboardInterrupt):
        child.wait(_SECONDS_TO_STOP)
    child.kill()  # it may be deep in an analysis, and every tap is already saved
    child.wait()


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _announce(url: str, owner: str) -> None:
    """`owner` is the rest of an address that opens the owner's games."""
    print(f"Znif Advisor is at {url} (Ctrl-C stops it).")
    print(f"Your own games are at {url}{owner} (keep this address to yourself).", flush=True)


def _announce_to_phone(adapters: list[Adapter], port: int, owner: str) -> None:
    import segno

    likeliest, *others = adapters
    url = _url(likeliest.address, port) + owner
    print(f"On a phone on the same network, open {url} or scan this:")
    can_draw_blocks = (sys.stdout.encoding or "").lower().startswith("utf")
    segno.make(url, micro=False).terminal(compact=can_draw_blocks, border=2)
    if others:
        print(f"That address is on {likeliest.name}. If the phone cannot reach it, try:")
        for other in others:
            print(f"  {_url(other.address, port)}{owner} ({other.name})")
        print("For a code to one of these, start again with --phone --host ADDRESS.")
    sys.stdout.flush()


def _await_start(child: subprocess.Popen[bytes], host: str, port: int) -> None:
    deadline = time.monotonic() + _SECONDS_TO_START
    while child.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), socket.create_connection((host, port), timeout=1):
            return
        time.sleep(0.1)
    raise AdvisorError(
        "The dashboard did not start", remedy="see the message above, or reinstall it"
    )
