"""Downloading from hosts that limit their rate, fail for a moment, or are down."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Self

import requests
from requests.adapters import HTTPAdapter
from urllib3.exceptions import HTTPError, MaxRetryError
from urllib3.util import Retry

CONNECT_SECONDS = 10.0
STALL_SECONDS = 20.0
PATIENCE_SECONDS = 60.0
# A host that fails this many files in a row is taken to be down.
MOST_FAILED_FILES = 3


class _BoundedRetry(Retry):
    """Gives up at once when a server asks for more patience than is left."""

    def increment(self, *arguments: Any, **options: Any) -> Self:
        following = super().increment(*arguments, **options)
        response = options.get("response")
        asked = None if response is None else self.get_retry_after(response)
        if asked and asked * len(following.history) > PATIENCE_SECONDS:
            raise MaxRetryError(options["_pool"], following.history[-1].url)
        return following


RETRIES: Retry = _BoundedRetry(
    total=4,
    connect=1,
    read=2,
    other=1,
    status_forcelist=[429, *range(500, 600)],
    backoff_factor=1,
    raise_on_status=False,
)


class Downloader(requests.Session):
    """Downloads files one after another, and remembers which hosts are failing."""

    def __init__(self) -> None:
        super().__init__()
        self._adapter = HTTPAdapter()
        self.mount("https://", self._adapter)
        self.mount("http://", self._adapter)
        self._failed_files: Counter[str] = Counter()

    def ranked(self, addresses: Iterable[str]) -> list[str]:
        """The addresses in their order, but with those of failing hosts last."""
        return sorted(addresses, key=lambda address: self._failed_files[_host(address)])

    def download(self, address: str, path: Path) -> str | None:
        """Write the file. A fault of the address is returned; one of this disk, raised."""
        host = _host(address)
        if self._failed_files[host] >= MOST_FAILED_FILES:
            return f"not tried, since {host} failed {MOST_FAILED_FILES} files in a row"
        try:
            status = self._save(address, path)
        except (requests.RequestException, HTTPError) as error:
            self._failed_files[host] += 1
            cause = error.reason if isinstance(error, MaxRetryError) else error
            return f"no complete answer ({type(cause).__name__})"
        if RETRIES.is_retry("GET", status):
            self._failed_files[host] += 1
        else:
            # Even a host that has no such file is itself well.
            self._failed_files[host] = 0
        return None if status == requests.codes.ok else f"the server answered {status}"

    def _save(self, address: str, path: Path) -> int:
        """Write the answer to ``path`` if its status is good, and return that status."""
        self._adapter.max_retries = RETRIES
        timeout = CONNECT_SECONDS, STALL_SECONDS
        while True:
            with self.get(address, stream=True, timeout=timeout) as response:
                try:
                    if response.ok:
                        with path.open("wb") as file:
                            file.writelines(response.raw.stream(1 << 16, decode_content=True))
                    return response.status_code
                except HTTPError as error:
                    # urllib3 retries until the headers have come, so we report a broken body.
                    so_far = response.raw.retries or RETRIES
                    retries = so_far.increment("GET", address, error=error)
            retries.sleep()
            self._adapter.max_retries = retries


def _host(address: str) -> str:
    return address.partition("//")[2].partition("/")[0]
