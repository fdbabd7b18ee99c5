"""Fetching the catalogue's files into a folder that is laid out as `load_resources --from` expects."""

import gzip
from collections.abc import Callable, Iterable
from hashlib import sha256
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

from apps.corpora.formats.sources import BLOCK_BYTES
from apps.errors import FileError, UserError, gettext_noop
from apps.exchange.catalogue import Download
from apps.files import replacing
from apps.jobs.progress import Progress

MOST_BYTES = 2**30
TIMEOUT = 30


def download(
    downloads: Iterable[Download], folder: Path, say: Callable[[str], None], progress: Progress
) -> list[str]:
    """Fetch what the folder lacks, and return the failures."""
    parts: dict[str, list[Download]] = {}
    for one in downloads:
        parts.setdefault(one.file, []).append(one)
    failures = []
    for file, sources in parts.items():
        target = folder / file
        say(f"{file} ({sources[0].licence})" + ": already here" * target.exists())
        if target.exists():
            continue
        try:
            content = b"".join(_rows(_fetch(source, progress), source.label) for source in sources)
            content = b"label\tsentence\n" * bool(sources[0].label) + content
            target.parent.mkdir(parents=True, exist_ok=True)
            with replacing(target) as unfinished:
                unfinished.write_bytes(gzip.compress(content) if file.endswith(".gz") else content)
        except UserError as error:
            failures.append(f"{file}: {error}")
            say(f"  failed: {error}")
    return failures


def _fetch(source: Download, progress: Progress) -> bytes:
    content = bytearray()
    try:
        with urlopen(source.url, timeout=TIMEOUT) as response:
            size = int(response.headers.get("Content-Length", 0))
            while block := response.read(BLOCK_BYTES):
                content += block
                progress(len(content) / size if size else 0, source.file)
                if max(size, len(content)) > MOST_BYTES:
                    raise OSError("it is over 1 GiB")
            if len(content) < size:
                raise OSError("it was cut short")
    except (OSError, HTTPException) as error:
        raise FileError(
            source.url, None, gettext_noop("The download failed: %(cause)s."), {"cause": error}
        ) from error
    if source.sha256 and sha256(content).hexdigest() != source.sha256:
        raise FileError(source.url, None, gettext_noop("Its checksum is not the published file's."))
    return bytes(content)


def _rows(content: bytes, label: str) -> bytes:
    if not label:
        return content
    lines = (b" ".join(line.split()) for line in content.splitlines())
    return b"".join(b"%s\t%s\n" % (label.encode(), line) for line in lines if line)
