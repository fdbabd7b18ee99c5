"""Frames as a page shows them: slots with their forms, a pattern, and examples."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from apps.browse.runs import occurrences_by_id
from apps.browse.scope import Scope
from apps.browse.sentences import sentence_html
from apps.corpora.models import Corpus
from apps.corpora.tagset import CASE
from apps.lexicon import clauses, patterns
from apps.lexicon.counting import EXAMPLES
from apps.lexicon.frames import IMPLIED_SUBJECT, NEGATED, PASSIVE, Variant, split_frame
from apps.lexicon.models import FrameCount, Lemma, Occurrence, Role

UNEXPRESSED = "0"
FORMS_IN_LABEL = 3


def describe_form(form: str) -> str:
    names = {
        UNEXPRESSED: _("not expressed"),
        clauses.ADVERB: _("adverb"),
        clauses.CLAUSE: _("clause"),
        clauses.INFINITIVE: _("infinitive"),
        clauses.SUPINE: _("supine"),
        clauses.OTHER: _("other"),
    }
    for number, case in enumerate(CASE.values, 1):
        names[str(number)] = case.slovene if get_language() == "sl" else case.english
    word, _plus, rest = form.rpartition("+")
    if word:
        return f"{word} + {names.get(rest, rest)}"
    if form[:3] == "adj" and form[3:] in names:
        return f"{_('adjective')}, {names[form[3:]]}"
    return names.get(form) or _("clause with “%s”") % form


def trait_names() -> dict[int, str]:
    return {IMPLIED_SUBJECT: _("implied subject"), NEGATED: _("negated"), PASSIVE: _("passive")}


@dataclass
class Slot:
    role: Role
    forms: Counter[str] = field(default_factory=Counter)
    affirmative: Counter[str] = field(default_factory=Counter)  # the forms with negation undone

    @cached_property
    def expressed(self) -> list[str]:
        """The most frequent form first."""
        return sorted(self.forms.keys() - {UNEXPRESSED}, key=lambda form: (-self.forms[form], form))

    @property
    def label(self) -> str:
        """The forms as VALLEX lists them, and "0/1" for an actor that may be left out."""
        shown = ",".join(self.expressed[:FORMS_IN_LABEL]) + ",…" * (
            len(self.expressed) > FORMS_IN_LABEL
        )
        return f"0/{shown or 1}" if UNEXPRESSED in self.forms else shown

    @property
    def form_counts(self) -> list[tuple[str, int]]:
        return [(describe_form(form), count) for form, count in self.forms.most_common(12)]


@dataclass
class Example:
    occurrence: Occurrence
    corpus: Corpus
    first_slot: int = 0

    @property
    def html(self) -> SafeString:
        return sentence_html(self.occurrence, self.first_slot)

    @property
    def notes(self) -> list[str]:
        return [name for trait, name in trait_names().items() if self.occurrence.traits & trait]


class Frame:
    """The uses of a lemma that share a frame, added up from stored counts or from single uses."""

    def __init__(self, lemma: Lemma, key: str, roles: dict[str, Role], *, folded: bool) -> None:
        self.lemma = lemma
        self.key = key
        self.folded = folded
        self.clitic, codes = split_frame(key)
        self.slots = [Slot(roles.get(code) or Role(code=code)) for code in codes]
        self.uses = 0
        self.traits: Counter[int] = Counter()
        self.examples: list[Example] = []

    def add(self, variant: Variant, uses: int, forms: Iterable[dict[str, int]]) -> None:
        self.uses += uses
        self.traits[variant.traits] += uses
        first = self.first_slot(variant)
        if first:
            self.slots[0].forms[UNEXPRESSED] += uses
        for slot, counts in zip(self.slots[first:], forms, strict=True):
            for form, count in counts.items():
                folded = variant.folded_form(self.lemma.headword, slot.role.code, form)
                slot.forms[folded if self.folded else form] += count
                slot.affirmative[folded if self.folded or form == "2" else form] += count

    def add_example(self, occurrence: Occurrence, scope: Scope) -> None:
        first = self.first_slot(occurrence.variant) if self.key else 0
        self.examples.append(Example(occurrence, scope.corpus_of(occurrence.id), first))

    def first_slot(self, variant: Variant) -> int:
        return int(self.folded and variant.hides_actor)

    @property
    def pattern(self) -> list[patterns.Part]:
        slots = (
            patterns.Slot(
                s.role.code,
                s.role.group,
                s.role.question,
                max(sorted(s.affirmative), key=s.affirmative.__getitem__, default="1"),
            )
            for s in self.slots
        )
        return patterns.pattern(self.lemma.headword, self.clitic, slots)

    @property
    def notes(self) -> list[tuple[str, int]]:
        counts = (
            (name, sum(uses for traits, uses in self.traits.items() if traits & trait))
            for trait, name in trait_names().items()
        )
        return [(name, count) for name, count in counts if count]


class Framer:
    """Makes the frames of one page."""

    def __init__(self, scope: Scope, *, folded: bool = False) -> None:
        self.scope = scope
        self.folded = folded
        self.column = "folded_frame" if folded else "frame"
        self.roles = {role.code: role for role in Role.objects.all()}

    def of_use(self, occurrence: Occurrence) -> Frame:
        key = getattr(occurrence.variant, self.column) if occurrence.roles else ""
        frame = Frame(occurrence.lemma, key, self.roles, folded=self.folded)
        frame.add(occurrence.variant, 1, ({form: 1} for form in occurrence.forms.split()))
        frame.add_example(occurrence, self.scope)
        return frame

    def of_counts(self, lemma: Lemma, keys: list[str], counts: Iterable[FrameCount]) -> list[Frame]:
        frames = {key: Frame(lemma, key, self.roles, folded=self.folded) for key in keys}
        for count in counts:
            frames[getattr(count, self.column)].add(
                count.variant, count.uses, json.loads(count.forms)
            )
        return list(frames.values())

    def add_examples(self, frames: list[Frame], counts: Iterable[FrameCount]) -> None:
        """Give each frame a few sentences: from gold corpora first, and from several variants."""
        candidates: dict[str, list[tuple[bool, int, int, int]]] = {
            frame.key: [] for frame in frames
        }
        for count in counts:
            doubtful = self.scope.by_version[count.version_id].labels != Corpus.Labels.GOLD
            candidates[getattr(count, self.column)] += [
                (doubtful, rank, -count.uses, int(pk))
                for rank, pk in enumerate(count.examples.split())
            ]
        owners = {
            pk: frame for frame in frames for *_, pk in sorted(candidates[frame.key])[:EXAMPLES]
        }
        for occurrence in occurrences_by_id(list(owners)):
            owners[occurrence.id].add_example(occurrence, self.scope)
