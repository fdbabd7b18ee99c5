"""A sentence as plain columns. Positions count tokens from 0."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from hashlib import blake2b
from typing import Any, NamedTuple

from apps.common.errors import FileError
from apps.corpora.documents import UNKNOWN_DOCUMENT, Header

ROOT = -1  # the head of a root token, and the predicate of a link that hangs on the sentence
UNKNOWN = -2  # a head or a predicate that the file does not give

JOS_IN_ENGLISH = {
    "del": "PPart",
    "dol": "Atr",
    "ena": "Sb",
    "dve": "Obj",
    "tri": "AdvM",
    "štiri": "AdvO",
    "prir": "Coord",
    "vez": "Conj",
    "skup": "MWU",
    "modra": "Root",
}
JOS_RELATIONS = frozenset([*JOS_IN_ENGLISH, *JOS_IN_ENGLISH.values()])


Link = tuple[int, int, str]  # predicate, argument, role


class Tree(NamedTuple):
    heads: list[int]
    relations: list[str]


class SenseNote(NamedTuple):
    """What the site's own exports say beside a sense's id."""

    check: str = ""  # of the sense's text, which outlasts a renumbering
    suggested: bool = False  # someone only accepted an automatic suggestion

    def written(self) -> Iterator[str]:
        if self.check:
            yield f"WSDCheck={self.check}"
        if self.suggested:
            yield SUGGESTED


CHECK = re.compile(r"WSDCheck=([0-9a-f]{8})")
SUGGESTED = "WSDSource=suggestion"
_digits = cache(str)  # heads are small numbers


@lru_cache(1024)
def _ud_spelling(relation: str) -> str:
    return relation.lower().replace("_", ":")


@dataclass(slots=True)
class Sentence:
    id: str
    forms: list[str]
    lemmas: list[str]  # "" where the file has none
    tags: list[str]  # English MULTEXT-East tags; "" where the file has none
    spaces: str  # for each token "1" if a space follows it, else "0"
    trees: dict[str, Tree] = field(default_factory=dict)  # by scheme: "ud", "jos"
    links: list[Link] = field(default_factory=list)
    senses: dict[int, str] = field(default_factory=dict)  # an inventory's sense ids, by position
    sense_notes: dict[int, SenseNote] = field(default_factory=dict)
    # The forms that a curator gave, by the positions of a predicate and its argument.
    corrected_forms: dict[tuple[int, int], str] = field(default_factory=dict)
    # What `pack` leaves out.
    document: Header = field(default=UNKNOWN_DOCUMENT, compare=False)
    lines: str = field(default="", compare=False)  # as a CoNLL-U file had them, comments and all
    tree_fault: FileError | None = field(default=None, compare=False)  # why it lost a tree

    @property
    def text(self) -> str:
        if not self.forms:
            return ""
        parts = [""] * (2 * len(self.forms))
        parts[::2], parts[1::2] = self.forms, self.gaps()
        return "".join(parts)

    def gaps(self) -> list[str]:
        """What follows each token. ssj500k wrongly joins the words of names, so words never join."""
        forms, last = self.forms, len(self.forms) - 1
        gaps = [" "] * last + [""]
        position = -1
        while (position := self.spaces.find("0", position + 1, last)) >= 0:
            if not (forms[position + 1][:1].isalpha() and forms[position][-1:].isalpha()):
                gaps[position] = ""
        return gaps

    @property
    def tree(self) -> Tree | None:
        """The syntax to read frames from. Roles were annotated on JOS trees, so JOS comes first."""
        return self.trees.get("jos") or self.trees.get("ud")

    def add_tree(self, heads: list[int], relations: list[str]) -> None:
        """Keep a tree under the scheme that its relations belong to, in one spelling."""
        distinct = set(relations)
        distinct.discard("")
        if len(distinct & JOS_RELATIONS) > len(distinct) / 2:
            self.trees["jos"] = Tree(heads, list(map(JOS_IN_ENGLISH.get, relations, relations)))
        elif "_" in (letters := "".join(distinct)) or not letters.islower():
            self.trees["ud"] = Tree(heads, list(map(_ud_spelling, relations)))
        else:
            self.trees["ud"] = Tree(heads, relations)

    def add_layers(self, other: "Sentence") -> None:
        """Take what it lacks from another edition of the same words."""
        self.trees = other.trees | self.trees
        self.links = self.links or other.links
        for position in other.senses.keys() - self.senses.keys():
            self.senses[position] = other.senses[position]
            if note := other.sense_notes.get(position):
                self.sense_notes[position] = note
        self.tree_fault = self.tree_fault or other.tree_fault

    def set_predicate(self, position: int, lemma: str, roles: Iterable[Sequence[Any]]) -> None:
        """Replace a word's lemma and links. Each role is a position, a code and perhaps a form."""
        self.lemmas[position] = lemma
        self.links = [link for link in self.links if link[0] != position]
        corrected = self.corrected_forms.items()
        self.corrected_forms = {ends: form for ends, form in corrected if ends[0] != position}
        for argument, role, *form in roles:
            self.links.append((position, argument, role))
            if form:
                self.corrected_forms[position, argument] = form[0]

    def add_sense(self, position: int, sense: str, notes: str) -> None:
        self.senses[position] = sense
        check, suggested = CHECK.search(notes), SUGGESTED in notes
        if check or suggested:
            self.sense_notes[position] = SenseNote(check[1] if check else "", suggested)

    def fingerprint(self, corpus: str) -> int:
        """A 62-bit number that stays the same for as long as the corpus, id and words do."""
        identity = "\t".join([corpus, self.id, *self.forms])
        return int.from_bytes(blake2b(identity.encode(), digest_size=8).digest()) >> 2

    def pack(self) -> str:
        """A line for each column and a tab between tokens; the readers let neither into a value."""
        lines = [
            "\t".join(self.forms),
            "\t".join(self.lemmas),
            "\t".join(self.tags),
            self.spaces,
            "\t".join(
                [f"{predicate} {argument} {role}" for predicate, argument, role in self.links]
            ),
            "\t".join(map(self._packed_sense, self.senses)),
        ]
        for (predicate, argument), form in self.corrected_forms.items():
            lines[3] += f"\t{predicate} {argument} {form}"  # after the spaces, as few have any
        for scheme, (heads, relations) in self.trees.items():
            lines += scheme, "\t".join(map(_digits, heads)), "\t".join(relations)
        return "\n".join(lines)

    def _packed_sense(self, position: int) -> str:
        """ "3 id" or, with a note, "3:check:1 id"."""
        if note := self.sense_notes.get(position):
            return f"{position}:{note.check}:{note.suggested:d} {self.senses[position]}"
        return f"{position} {self.senses[position]}"

    @staticmethod
    def unpack_forms(packed: str) -> list[str]:
        return packed.partition("\n")[0].split("\t")

    @classmethod
    def unpack(cls, source_id: str, packed: str) -> "Sentence":
        forms, lemmas, tags, spaces, links, senses, *trees = (
            line.split("\t") for line in packed.split("\n")
        )
        sentence = cls(
            source_id,
            forms,
            lemmas,
            tags,
            spaces[0],
            {
                scheme[0]: Tree(list(map(int, heads)), relations)
                for scheme, heads, relations in zip(
                    trees[::3], trees[1::3], trees[2::3], strict=True
                )
            },
            [(int(p), int(a), role) for p, a, role in map(str.split, filter(None, links))],
        )
        for predicate, argument, form in map(str.split, spaces[1:]):
            sentence.corrected_forms[int(predicate), int(argument)] = form
        for packed_sense in filter(None, senses):
            head, sense = packed_sense.split(" ", 1)
            position, *note = head.split(":")
            sentence.senses[int(position)] = sense
            if note:
                sentence.sense_notes[int(position)] = SenseNote(note[0], note[1] == "1")
        return sentence
