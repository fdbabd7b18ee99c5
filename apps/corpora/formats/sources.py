"""The files behind the paths that a user gives: plain or packed, in folders and in archives."""

import bz2
import gzip
import lzma
import posixpath
import re
import tarfile
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from pathlib import Path, PurePath, PurePosixPath
from typing import IO, Any, NamedTuple
from urllib.parse import unquote

from apps.common.errors import FileError, gettext_noop
from apps.common.file_kinds import check_file_kind
from apps.common.zips import open_zip
from apps.corpora.formats import limits
from apps.corpora.formats.releases import Folder, Release, Tar, Zip
from apps.corpora.formats.releases import check_unpacked as check_unpacked
from apps.corpora.formats.text_kinds import NOTE, OTHER_TEXT_SUFFIXES, TEXT_SUFFIXES, is_annotated

VERTICAL_SUFFIXES = (".vert", ".vrt")
CORPUS_SUFFIXES = (".xml", ".tei", ".conllu", ".conll", ".conllup", ".cupt", *VERTICAL_SUFFIXES)
REGISTRY_SUFFIX = ".regi"
UNPACKERS: dict[str, Callable[[IO[bytes]], Any]] = {
    ".gz": gzip.open,
    ".xz": lzma.open,
    ".bz2": bz2.open,
}
TAR_SUFFIXES = (".tar", ".tgz", ".txz", ".tbz2")  # also with a packing's suffix after them
ARCHIVE_SUFFIXES = (".zip", *TAR_SUFFIXES)
SUFFIXES = (*TEXT_SUFFIXES, *CORPUS_SUFFIXES, *UNPACKERS, *ARCHIVE_SUFFIXES)
PACKING = 12  # about how many times larger a packed file gets
UNPACKING_ERRORS = (EOFError, zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError)
BLOCK_BYTES = 2**17
HIDDEN = (".", "__MACOSX", "~$")  # the last is how Word marks a document as open
# A CLARIN.SI release carries its schema, with an example that is tagged like the corpus.
SCHEMA = re.compile(r"(^|/)((tei[-_]?)?schemas?/|tei_clarin[^/]*$)", re.IGNORECASE)


class Content(NamedTuple):
    length: int
    digest: bytes


@dataclass(frozen=True)
class Source:
    """One file of a release."""

    release: Release
    path: str  # inside the release
    prefix: str  # how the user knows the release

    @property
    def name(self) -> str:
        return posixpath.join(self.prefix, self.path)

    @property
    def packing(self) -> str:
        suffix = posixpath.splitext(self.path)[1].lower()
        return suffix if suffix in UNPACKERS else ""

    @property
    def plain_name(self) -> str:
        """In small letters and without its packing's suffix, for telling its format."""
        return self.name.lower().removesuffix(self.packing)

    @property
    def is_named_as_text(self) -> bool:
        return self.plain_name.endswith((*TEXT_SUFFIXES, *OTHER_TEXT_SUFFIXES))

    @cached_property
    def is_annotated(self) -> bool:
        """Whether it is a corpus's file. A .txt may be one, and an .xml may be anything else."""
        # A pipe has no size, and can be read only once.
        if not self.size or not self.plain_name.endswith((".txt", ".xml")):
            return not self.is_named_as_text
        return is_annotated(next(self.blocks(), (b"", 0))[0])

    @cached_property
    def identity(self) -> object:
        return self.release.identity(self.path)

    @property
    def size(self) -> int:
        return self.release.size(self.path)

    @property
    def estimated_length(self) -> int:
        return self.size * PACKING if self.packing else self.size

    @property
    def changed(self) -> int:
        """A number that is another when the content is."""
        return self.release.changed(self.path)

    @cached_property
    def length(self) -> int:
        """Of the unpacked content, modulo 2³², which is how a .gz file states it at its end."""
        with readable(self.name):
            if not self.packing or self.size < 4:
                return self.size % 2**32
            if self.packing != ".gz" or isinstance(self.release, Tar):
                return self.content.length % 2**32
            with self.release.open(self.path) as raw:
                raw.seek(self.size - 4)
                return int.from_bytes(raw.read(4), "little")

    @cached_property
    def content(self) -> Content:
        length, digest = 0, sha256()
        for block, _ in self.blocks():
            length += len(block)
            digest.update(block)
        return Content(length, digest.digest())

    def beside(self, path: str) -> "Source | None":
        """The file at a path from this one's folder, if the release has one."""
        path = posixpath.normpath(posixpath.join(posixpath.dirname(self.path), path))
        return Source(self.release, path, self.prefix) if self.release.has(path) else None

    def included(self, href: str, line: int | None) -> "Source":
        """The file that an XInclude in this one points at."""
        target = unquote(href).replace("\\", "/")
        path = posixpath.normpath(posixpath.join(posixpath.dirname(self.path), target))
        outside = gettext_noop("The include “%(href)s” is outside the release, and is refused.")
        if ":" in target or path.startswith("/") or path.split("/")[0] == "..":
            cause = outside
        elif not (found := self.beside(target)):
            cause = gettext_noop(
                "The included file “%(href)s” is missing. Import the whole release."
            )
        elif isinstance(self.release, Folder) and self.release.leads_out(path):
            cause = outside
        else:
            return found
        raise FileError(self.name, line, cause, {"href": href})

    def blocks(self) -> Iterator[tuple[bytes, int]]:
        """The unpacked content in blocks, each with how much of `size` has been read."""
        with readable(self.name), self.release.open(self.path) as raw:
            stream = UNPACKERS[self.packing](raw) if self.packing else raw
            unpacked, limit = 0, self.release.unpacked_limit(self.path)
            while block := stream.read(BLOCK_BYTES):
                unpacked += len(block)
                check_unpacked(self.name, unpacked, limit)
                yield block, raw.tell()


@dataclass
class Originals:
    """The files met so far. Only files of one length are read to be compared."""

    by_identity: dict[object, Source] = field(default_factory=dict)
    by_length: dict[int, Source] = field(default_factory=dict)  # the first of each length
    by_digest: dict[bytes, Source] = field(default_factory=dict)
    copies: dict[Source, tuple[Source, ...]] = field(default_factory=dict)

    def add(self, source: Source) -> bool:
        """Whether its content is new."""
        if source.identity in self.by_identity:
            return False
        self.by_identity[source.identity] = source
        if len(self.by_identity) == 1:  # an only file is not measured, which may take a reading
            return True
        if not self.by_length:
            earliest = next(iter(self.by_identity.values()))
            self.by_length[earliest.length] = earliest
        first = self.by_length.setdefault(source.length, source)
        if first is source or not source.size:  # a pipe has no size, and can be read only once
            return True
        if first.size:
            self.by_digest.setdefault(first.content.digest, first)
        original = self.by_digest.setdefault(source.content.digest, source)
        if original is not source:
            self.copies[original] = (*self.copies.get(original, ()), source)
        return original is source

    def copy(self) -> "Originals":
        return Originals(*map(dict, vars(self).values()))


class Sources:
    """Every corpus file under some paths, once each and in a stable order; and every text."""

    def __init__(self, paths: list[tuple[Path, PurePath]]) -> None:
        """Each path comes with how the user knows it."""
        self.files: list[Source] = []
        self.twins: dict[Source, Source] = {}  # for a file with JOS trees, the one with UD trees
        self.registries: list[Source] = []
        self.texts: list[Source] = []  # plain, Word, PDF and HTML files
        self.unreadable: list[FileError] = []  # texts that could not even be looked at
        self.originals = Originals()
        self.skipped: list[str] = []
        self.repeated: list[str] = []  # files that were given again, or are copies of others
        for path, shown_as in paths:
            self._found: list[Source] = []  # in this folder or archive, with the name of a text
            first = len(self.files)
            self._add(path, shown_as)
            self._take_found_texts(first)
        if self.files:  # as `corpus/*` names the README too
            self.skipped += [source.name for source in self.texts if NOTE.search(source.path)]
            self.texts = [source for source in self.texts if not NOTE.search(source.path)]
        self._pair()

    @property
    def all_files(self) -> list[Source]:
        """With those that are read only along with another."""
        return [*self.files, *self.twins.values(), *self.registries, *self.texts]

    def registry(self, vertical: Source) -> Source | None:
        """The one of the same name beside it, or else the only one that was given."""
        name = posixpath.basename(vertical.path)
        stem = posixpath.splitext(name[: len(name) - len(vertical.packing)])[0]
        own = posixpath.splitext(vertical.plain_name)[0] + REGISTRY_SUFFIX
        named = next((given for given in self.registries if given.plain_name == own), None)
        only = self.registries[0] if len(self.registries) == 1 else None
        return named or vertical.beside(stem + REGISTRY_SUFFIX) or only

    def _add(self, path: Path, shown_as: PurePath) -> None:
        with readable(str(shown_as)):
            if not path.is_dir():
                prefix = posixpath.dirname(shown_as.as_posix())
                source = Source(Folder(path.parent), path.name, prefix)
                if source.is_named_as_text:
                    path.stat()  # a name that was mistyped stops the import
                    self._add_text(source)
                else:
                    self._add_file(source, path)
                return
            for file in sorted(file for file in path.rglob("*") if not file.is_dir()):
                source = Source(Folder(path), file.relative_to(path).as_posix(), _prefix(shown_as))
                if self._is_wanted(source, ARCHIVE_SUFFIXES):
                    self._add_file(source, file)

    def _add_file(self, source: Source, path: Path) -> None:
        with readable(source.name):
            if source.size > limits.FILE_BYTES:
                raise FileError(
                    source.name,
                    None,
                    gettext_noop("The file is over the limit of %(limit)s GiB. Split it."),
                    {"limit": limits.FILE_BYTES // 2**30},
                )
            if source.path.lower().endswith(".zip"):
                check_file_kind(path, source.name, SUFFIXES)
                members = self._in_zip(path.resolve(), source)
            elif source.plain_name.endswith(TAR_SUFFIXES):
                members = self._in_tar(Tar(path.resolve(), source.name))
            else:
                members = [source]
            for member in members:
                self._keep(member)

    def _in_zip(self, path: Path, file: Source) -> list[Source]:
        release = Zip(path, open_archive(path, file.name, limits.unpacked_limit(file.size)))
        members = (Source(release, name, file.name) for name in release.members())
        return [member for member in members if self._is_wanted(member)]

    def _in_tar(self, release: Tar) -> list[Source]:
        members: dict[str, Source] = {}
        unpacked = 0
        for name in release.members():
            member = Source(release, name, release.name)
            if not release.has(name):
                self.skipped.append(member.name)
            elif self._is_wanted(member):
                unpacked += member.content.length  # in passing, as going back is slow
                check_unpacked(release.name, unpacked, release.limit)
                members[name] = member  # of two with one name, the later is the newer
        return list(members.values())

    def _keep(self, source: Source) -> None:
        if source.plain_name.endswith(REGISTRY_SUFFIX):
            self.registries.append(source)
        elif self.originals.add(source):
            self.files.append(source)
        else:
            self.repeated.append(source.name)

    def _is_wanted(self, source: Source, more: tuple[str, ...] = ()) -> bool:
        """Whether it is a corpus's file by its name. A text waits until all files are known."""
        if any(part.startswith(HIDDEN) for part in PurePosixPath(source.path).parts):
            return False
        has_suffix = source.plain_name.endswith((*CORPUS_SUFFIXES, REGISTRY_SUFFIX, *more))
        if has_suffix and not SCHEMA.search(source.path):
            return True
        self.skipped.append(source.name)
        if source.is_named_as_text and not SCHEMA.search(source.path):
            self._found.append(source)
        return False

    def _take_found_texts(self, first: int) -> None:
        """Unless they are the manuals of a corpus, whose files are those from `first` on."""
        found = [source for source in self._found if not NOTE.search(source.path)]
        beside = self.files[first:]
        if not found or any(source.is_annotated for source in beside):
            return
        taken = {source.name for source in found}
        self.skipped = [name for name in self.skipped if name not in taken]
        self.skipped += [source.name for source in beside]  # XML that is no TEI
        del self.files[first:]
        for source in found:
            self._add_text(source)

    def _add_text(self, source: Source) -> None:
        try:
            with readable(source.name):
                if source.is_annotated:
                    self._keep(source)
                else:
                    self.texts.append(source)
        except FileError as error:
            self.unreadable.append(error)

    def _pair(self) -> None:
        """`x.jos.conllu` and `x.ud.conllu` are one text: in one folder, or else if both are unique."""
        by_path = {source.plain_name: source for source in self.files}
        names = {source: PurePath(source.plain_name).name for source in self.files}
        times = Counter(names.values())
        unique = {name: source for source, name in names.items() if times[name] == 1}
        for known in (unique, by_path):
            for name, source in known.items():
                twin = known.get(name.removesuffix(".jos.conllu") + ".ud.conllu")
                if twin and name.endswith(".jos.conllu"):
                    self.twins[source] = twin
        paired = set(self.twins.values())
        self.files = [source for source in self.files if source not in paired]


def _prefix(folder: PurePath) -> str:
    return folder.as_posix() if folder.parts else ""


def open_archive(path: Path | IO[bytes], name: str, limit: int) -> zipfile.ZipFile:
    """A zip that unpacks to no more than `limit` bytes."""
    archive = open_zip(path)
    check_unpacked(name, sum(member.file_size for member in archive.infolist()), limit)
    return archive


@contextmanager
def readable(name: str) -> Iterator[None]:
    try:
        yield
    # zipfile raises RuntimeError for a password and for a packing method that it lacks.
    except (OSError, RuntimeError, ValueError, *UNPACKING_ERRORS) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise FileError(
            name, None, gettext_noop("The file cannot be read: %(cause)s."), {"cause": cause}
        ) from error
