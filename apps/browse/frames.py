"""Frames as a page shows them: slots with their forms, a pattern, and examples."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from apps.browse.forms_in_words import describe_form
from apps.browse.sentences import Mark, role_marks, sentence_html
from apps.corpora.models import Corpus
from apps.lexicon.grammar.frames import Variant
from apps.lexicon.grammar.subjects import IMPLIED
from apps.lexicon.models import FrameCount, Lemma, Occurrence, Role
from apps.lexicon.queries.frames import best_examples
from apps.lexicon.queries.runs import occurrences_by_id
from apps.lexicon.queries.scope import Scope
from apps.lexicon.summaries import Summary

WITH_EVERY_NOTE = Variant("PAT", negated=True, passive=True, subject=IMPLIED)


def notes_on(variant: Variant) -> list[str]:
    notes = [
        (variant.implied_subject, _("implied subject")),
        (variant.negated, _("negated")),
        (variant.passive, _("passive")),
    ]
    return [name for applies, name in notes if applies]


@dataclass
class Example:
    occurrence: Occurrence
    corpus: Corpus
    marks: list[Mark | None]  # for each argument

    @property
    def html(self) -> SafeString:
        return sentence_html(self.occurrence, self.marks)

    @property
    def notes(self) -> list[str]:
        return notes_on(self.occurrence.variant)


class Frame(Summary):
    """A frame with the sentences that a page shows for it."""

    def __init__(self, lemma: Lemma, key: str, roles: dict[str, Role], *, folded: bool) -> None:
        super().__init__(lemma, key, roles, folded=folded)
        self.examples: list[Example] = []

    def add_example(self, occurrence: Occurrence, scope: Scope) -> None:
        marks = role_marks(occurrence, self.first_slot(occurrence.variant))
        self.examples.append(Example(occurrence, scope.corpus_of(occurrence), marks))

    @property
    def form_counts(self) -> list[tuple[Role, list[tuple[str, int]]]]:
        return [
            (slot.role, [(describe_form(form), n) for form, n in slot.forms.most_common(8)])
            for slot in self.slots
        ]

    @property
    def notes(self) -> list[tuple[str, int]]:
        counts = dict.fromkeys(notes_on(WITH_EVERY_NOTE), 0)
        for variant, uses in self.variants.items():
            for name in notes_on(variant):
                counts[name] += uses
        return [(name, count) for name, count in counts.items() if count]


class Framer:
    """Makes the frames of one page."""

    def __init__(self, scope: Scope, *, folded: bool = False) -> None:
        self.scope = scope
        self.folded = folded
        self.column = "folded_frame" if folded else "frame"
        self.roles = {role.code: role for role in Role.objects.all()}

    def of_use(self, occurrence: Occurrence) -> Frame:
        """With the use as its example."""
        frame = self.of_arguments(occurrence)
        frame.add_example(occurrence, self.scope)
        return frame

    def of_arguments(self, occurrence: Occurrence) -> Frame:
        key = getattr(occurrence.variant, self.column) if occurrence.roles else ""
        frame = Frame(occurrence.lemma, key, self.roles, folded=self.folded)
        frame.add_use(occurrence)
        return frame

    def of_counts(self, lemma: Lemma, keys: list[str], counts: Iterable[FrameCount]) -> list[Frame]:
        frames = {key: Frame(lemma, key, self.roles, folded=self.folded) for key in keys}
        for count in counts:
            frames[getattr(count, self.column)].add_count(count)
        return list(frames.values())

    def add_examples(self, frames: list[Frame], counts: Iterable[FrameCount]) -> None:
        best = best_examples(self.scope, counts, self.column)
        owners = {pk: frame for frame in frames for pk in best.get(frame.key, [])}
        for occurrence in occurrences_by_id(list(owners)):
            owners[occurrence.id].add_example(occurrence, self.scope)
