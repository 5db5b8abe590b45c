"""A disk that keeps names as they are written, and finds them in any letter case and Unicode form.

Usage: folding_disk.py STORE MOUNT_POINT
"""

from __future__ import annotations

import os
import sys
import unicodedata
from pathlib import Path

import fuse  # type: ignore[import-untyped]

FIELDS = ["mode", "ino", "nlink", "uid", "gid", "size", "atime", "mtime", "ctime"]


def folded(name: str) -> str:
    return unicodedata.normalize("NFD", name.casefold())


def entry_in(folder: Path, name: str) -> Path:
    """The entry that `name` stands for, or the place for a new one."""
    exact = folder / name
    if os.path.lexists(exact) or not folder.is_dir():
        return exact
    for entry in folder.iterdir():
        if folded(entry.name) == folded(name):
            return entry
    return exact


class FoldingDisk(fuse.Operations):  # type: ignore[misc]
    def __init__(self, store: Path) -> None:
        self.store = store

    def stored(self, path: str) -> Path:
        place = self.store
        for name in Path(path).parts[1:]:
            place = entry_in(place, name)
        return place

    def getattr(self, path: str, handle: int | None = None) -> dict[str, float]:
        status = self.stored(path).lstat()
        return {f"st_{field}": getattr(status, f"st_{field}") for field in FIELDS}

    def readdir(self, path: str, handle: int) -> list[str]:
        return [".", "..", *os.listdir(self.stored(path))]

    def mkdir(self, path: str, mode: int) -> None:
        self.stored(path).mkdir(mode)

    def rmdir(self, path: str) -> None:
        self.stored(path).rmdir()

    def symlink(self, path: str, target: str) -> None:
        self.stored(path).symlink_to(target)

    def readlink(self, path: str) -> str:
        return os.readlink(self.stored(path))

    def link(self, path: str, target: str) -> None:
        self.stored(path).hardlink_to(self.stored(target))

    def unlink(self, path: str) -> None:
        self.stored(path).unlink()

    def rename(self, old: str, new: str) -> None:
        source, target = self.stored(old), self.stored(new)
        # Only the spelling changes.
        if source == target:
            target = target.with_name(Path(new).name)
        source.rename(target)

    def chmod(self, path: str, mode: int) -> None:
        self.stored(path).chmod(mode)

    def truncate(self, path: str, length: int, handle: int | None = None) -> None:
        os.truncate(self.stored(path), length)

    def create(self, path: str, mode: int) -> int:
        return os.open(self.stored(path), os.O_CREAT | os.O_RDWR, mode)

    def open(self, path: str, flags: int) -> int:
        return os.open(self.stored(path), flags)

    def read(self, path: str, length: int, offset: int, handle: int) -> bytes:
        return os.pread(handle, length, offset)

    def write(self, path: str, data: bytes, offset: int, handle: int) -> int:
        return os.pwrite(handle, data, offset)

    def release(self, path: str, handle: int) -> None:
        os.close(handle)


def main() -> None:
    store, mount_point = sys.argv[1:]
    # The kernel caches by exact name, so it would remember a file under a spelling that has been removed.
    fuse.FUSE(
        FoldingDisk(Path(store)),
        mount_point,
        foreground=True,
        nothreads=True,
        use_ino=True,
        attr_timeout=0,
        entry_timeout=0,
    )


if __name__ == "__main__":
    main()
