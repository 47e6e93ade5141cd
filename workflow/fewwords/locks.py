"""Locks between processes, which a killed process does not keep."""

import errno
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from filelock import FileLock, SoftFileLease, Timeout

LEASE_SECONDS = 20.0
_NO_LOCKS_HERE = {errno.ENOSYS, errno.ENOLCK, errno.ENOTSUP, errno.EOPNOTSUPP}


class LockedError(Exception):
    """Another process holds the lock."""


@contextmanager
def locked(folder: Path, *, wait: bool = True) -> Iterator[None]:
    """Have ``folder`` to ourselves. Unless ``wait``, raise :class:`LockedError` if it is taken.

    Some clusters' file systems have no locks. There the holder keeps renewing a lease, and a lease
    that has stood still for ``LEASE_SECONDS`` is taken over, so a refusal takes longer than that.
    """
    folder.mkdir(parents=True, exist_ok=True)
    try:
        held = _acquire(folder, wait)
    except Timeout:
        raise LockedError(f"{folder} is in use") from None
    with held:
        yield


def _acquire(folder: Path, wait: bool) -> AbstractContextManager[object]:
    try:
        # The library's own fallback never frees the lock of a run that was killed on another node.
        return FileLock(folder / ".lock", fallback_to_soft=False).acquire(blocking=wait)
    except OSError as error:
        if error.errno not in _NO_LOCKS_HERE:
            raise
    lease = SoftFileLease(folder / ".lease", lease_duration=LEASE_SECONDS)
    return lease.acquire(timeout=-1 if wait else 1.5 * LEASE_SECONDS)
