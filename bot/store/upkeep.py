"""Opening, migrating, checking and copying the database file."""

import logging
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib import resources
from pathlib import Path
from typing import NamedTuple

from bot.rules.refusal import Refusal

log = logging.getLogger(__name__)

APPLICATION_ID = 0x53_43_52_57
MIGRATIONS = sorted((resources.files("bot.store") / "migrations").iterdir(), key=lambda file: file.name)
VERSION = len(MIGRATIONS)
LOCK_SECONDS = 1.5

_DAMAGED = "is damaged. The host must restore a backup"
_TROUBLES = {
    sqlite3.SQLITE_FULL: "is on a full disk. The host must free some space",
    sqlite3.SQLITE_IOERR: (
        "cannot be written or read. The host must check that its disk is sound and not full"
    ),
    sqlite3.SQLITE_READONLY: "is read-only. The host must let the bot write to the file and its folder",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. The host must check its path and permissions",
    sqlite3.SQLITE_BUSY: "is locked by another program. Try again in a moment",
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
}


class StoreTrouble(Refusal):
    """A fault of the file or its disk, not of the user."""


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        trouble = _TROUBLES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
        if trouble is None:
            raise
        raise StoreTrouble(f"The database {trouble}. Nothing was changed.") from error


def connect(path: Path, read_only: bool = False) -> sqlite3.Connection:
    address = f"{path.resolve().as_uri()}?mode={'ro' if read_only else 'rwc'}"
    with explained():
        db = sqlite3.connect(address, uri=True, isolation_level=None, timeout=LOCK_SECONDS)
        db.execute("PRAGMA foreign_keys = ON")
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA secure_delete = ON")
        # Half a megabyte: campaigns are many and seldom asked for twice running, and the system caches too.
        db.execute("PRAGMA cache_size = -500")
    return db


def version_of(path: Path) -> int:
    """Read without touching the file; refuses one that this code must not write to."""
    if not path.exists():
        return 0
    with explained(), closing(connect(path, read_only=True)) as db:
        version: int = db.execute("PRAGMA user_version").fetchone()[0]
        ours = db.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
        empty = not db.execute("SELECT 1 FROM sqlite_master").fetchone()
    if version > VERSION:
        raise StoreTrouble(
            f"The database has format {version}, newer than this Stormcrow's {VERSION}. Upgrade Stormcrow."
        )
    if not ours and not empty:
        raise StoreTrouble("That database belongs to another program. Set STORMCROW_DATABASE to a new file.")
    return version


def migrate(path: Path) -> None:
    found = version_of(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    if 0 < found < VERSION:
        copy = path.with_name(f"{path.name}.format-{found}.backup")
        backup(path, copy)
        log.info("Saved %s before migrating from format %d to %d", copy, found, VERSION)
    with explained(), closing(connect(path)) as db:
        db.execute("PRAGMA journal_mode = WAL")
        for version, script in enumerate(MIGRATIONS[found:], found + 1):
            db.executescript(
                f"BEGIN IMMEDIATE; {script.read_text()} PRAGMA user_version = {version};"
                f"PRAGMA application_id = {APPLICATION_ID}; COMMIT;"
            )
        # A write now finds a read-only file at the start, and not at the first command.
        db.execute(f"PRAGMA user_version = {VERSION}")


def backup(path: Path, to: Path) -> None:
    """A consistent copy, safe while the bot writes. It takes its name only when it is whole."""
    partial = to.with_name(f"{to.name}.partial")
    partial.unlink(missing_ok=True)
    try:
        with explained(), closing(connect(path, read_only=True)) as db:
            db.execute("VACUUM INTO ?", (str(partial),))
        with partial.open("rb+") as file:
            os.fsync(file.fileno())
        partial.replace(to)
    finally:
        partial.unlink(missing_ok=True)


class Contents(NamedTuple):
    version: int
    campaigns: int
    days: int


def inspect(path: Path) -> Contents:
    if not (version := version_of(path)):
        return Contents(0, 0, 0)
    with explained(), closing(connect(path, read_only=True)) as db:
        if (
            db.execute("PRAGMA integrity_check").fetchone()[0] != "ok"
            or db.execute("PRAGMA foreign_key_check").fetchone()
        ):
            raise StoreTrouble(f"The database {_DAMAGED}.")
        counts = db.execute("SELECT (SELECT count(*) FROM campaigns), (SELECT count(*) FROM days)").fetchone()
    return Contents(version, *counts)


def claim(path: Path) -> sqlite3.Connection:
    """A lock that keeps a second bot off the file, and that the system lifts however this process ends."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with explained():
        lock = sqlite3.connect(path.with_name(f"{path.name}.lock"), isolation_level=None, timeout=0)
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            lock.close()
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise StoreTrouble("Another Stormcrow is running on this database. Stop it first.") from None
            raise
    return lock
