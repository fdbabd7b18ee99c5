"""The lexicon as plain entries, a few at a time, for the writers."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from apps.annotation.models import AcceptedSense
from apps.annotation.queries.senses import patterns_by_sense
from apps.annotation.queries.uses import with_senses
from apps.common.iterables import batched
from apps.corpora.models import Corpus
from apps.corpora.tagset import ASPECTS
from apps.exports.examples import example_of
from apps.exports.writers.records import (
    CountedPattern,
    CountedSlot,
    Entry,
    Example,
    Frame,
    RoleForms,
    Sense,
    Source,
)
from apps.lexicon.grammar.joining import joined
from apps.lexicon.grammar.patterns import Pattern
from apps.lexicon.grammar.wording import as_text
from apps.lexicon.models import FrameCount, Lemma, LemmaCount, Occurrence, Role
from apps.lexicon.queries.patterns import plain_patterns_by_headword
from apps.lexicon.queries.scope import Scope
from apps.lexicon.summaries import Summary, by_frequency
from apps.lexicon.tallies import EXAMPLES, FrameTally, tally_frames
from apps.senses import models as senses
from apps.senses.formats.notation import write_patterns

Candidate = tuple[int, int]  # an example's penalty and id
Wanted = list[tuple[list[Example], list[Candidate]]]  # lists to fill, each with its examples


def source_of(origin: Corpus | senses.Inventory) -> Source:
    terms = origin.licence, origin.credit
    if isinstance(origin, Corpus):
        layers = origin.version.report.automatic_layers
        return Source(origin.name, "corpus", *terms, origin.labels, origin.labeller_score, layers)
    return Source(origin.name, "inventory", *terms, "model" if origin.by_model else "")


class Entries:
    def __init__(self, corpora: Sequence[Corpus], inventories: Sequence[senses.Inventory]) -> None:
        self.corpora = {corpus.version_id: corpus for corpus in corpora}
        self.scope, self.inventories = Scope.of(corpora), inventories
        self.roles = Role.objects.in_bulk(field_name="code")
        lemmas = Lemma.objects.filter(lemmacount__version__in=self.corpora).distinct().order_by()
        self.lemmas = sorted(
            lemmas, key=lambda lemma: (lemma.sort_key, lemma.headword, lemma.part_of_speech != "V")
        )
        self.done = 0

    @property
    def sources(self) -> list[Source]:
        origins: list[Corpus | senses.Inventory] = [*self.corpora.values(), *self.inventories]
        return sorted(map(source_of, origins), key=lambda source: (source.kind, source.name))

    def __iter__(self) -> Iterator[Entry]:
        for lemmas in batched(self.lemmas, 100):
            yield from self._entries(lemmas)
            self.done += len(lemmas)

    def _entries(self, lemmas: list[Lemma]) -> list[Entry]:
        totals, counts = self._totals(lemmas), self._frame_counts(lemmas)
        patterns = plain_patterns_by_headword(self.scope, lemmas)
        known, accepted = self._senses_by_word(lemmas), self._by_sense(lemmas)
        wanted: Wanted = []
        entries: list[Entry] = []
        for lemma in lemmas:
            own = {one: _entry(lemma, one, of) for one, of in sorted(totals[lemma.pk].items())}
            for clitic, entry in own.items():
                entry.frames = self._frames(lemma, counts[lemma.pk, clitic], wanted)
                entry.patterns = _patterns(joined(patterns.get((lemma.pk, clitic), [])), wanted)
            for sense in known[lemma.headword.lower()]:
                tallies = accepted.get((lemma.pk, sense.pk), [])
                if sense.entry.describes(lemma) and (tallies or not sense.retired):
                    clitic = _clitic_of(sense, own)
                    own[clitic].senses.append(self._counted(sense, lemma, clitic, tallies, wanted))
            entries += own.values()
        self._add_examples(wanted)
        return entries

    def _totals(self, lemmas: list[Lemma]) -> dict[int, dict[str, list[LemmaCount]]]:
        """By lemma and clitic."""
        totals: dict[int, dict[str, list[LemmaCount]]] = defaultdict(dict)
        for total in LemmaCount.objects.filter(lemma__in=lemmas, version__in=self.corpora):
            totals[total.lemma_id].setdefault(total.clitic, []).append(total)
        return totals

    def _frame_counts(self, lemmas: list[Lemma]) -> dict[tuple[int, str], list[FrameCount]]:
        """By lemma and clitic."""
        counts = defaultdict(list)
        frames = FrameCount.objects.filter(lemma__in=lemmas, version__in=self.corpora)
        for count in frames.exclude(roles=""):
            counts[count.lemma_id, count.clitic].append(count)
        return counts

    def _senses_by_word(self, lemmas: list[Lemma]) -> dict[str, list[senses.Sense]]:
        rows = (
            senses.Sense.objects.exported()
            .filter(
                entry__inventory__in=self.inventories,
                entry__word__in=[lemma.headword.lower() for lemma in lemmas],
                merged_into=None,
            )
            .select_related("entry__inventory", "parent__entry__inventory")
            .prefetch_related("patterns__slots")
            .order_by("entry__inventory__name", "entry__homograph", "entry", "order", "pk")
        )
        known = defaultdict(list)
        for sense in rows:
            known[sense.entry.word].append(sense)
        return known

    def _counted(
        self,
        sense: senses.Sense,
        lemma: Lemma,
        clitic: str,
        tallies: list[FrameTally],
        wanted: Wanted,
    ) -> Sense:
        uses = sum(tally.uses for tally in tallies)
        record = _sense(sense, uses, self._frames(lemma, tallies, wanted))
        if uses:
            by_sense = patterns_by_sense(self.scope, lemma, clitic, sense.entry.inventory)
            record.patterns = _patterns(by_sense.get(sense.pk, []), wanted)
        return record

    def _by_sense(self, lemmas: list[Lemma]) -> dict[tuple[int, int], list[FrameTally]]:
        """By lemma and sense."""
        accepted = AcceptedSense.objects.exported().filter(
            lemma__in=lemmas, inventory__in=self.inventories, sense__isnull=False
        )
        uses, found = Occurrence.objects.published(self.corpora.values()), {}
        for lemma, inventory in accepted.values_list("lemma", "inventory").distinct():
            own = with_senses(uses, lemma, inventory)
            for (sense,), tallies in tally_frames(own, by=["sense"]).items():
                found[lemma, sense] = tallies
        return found

    def _frames(
        self,
        lemma: Lemma,
        counts: Iterable[FrameCount | FrameTally],
        wanted: Wanted,
    ) -> list[Frame]:
        """The examples are noted in `wanted`, to be read together."""
        summaries: dict[str, Summary] = {}
        candidates: defaultdict[str, list[Candidate]] = defaultdict(list)

        def summary(key: str) -> Summary:
            if key not in summaries:
                summaries[key] = Summary(lemma, key, self.roles)
            return summaries[key]

        for count in counts:
            key = count.variant.frame if count.variant.roles else ""
            summary(key).add_count(count)
            candidates[key] += [(penalty, pk) for penalty, pk in count.examples]
        frames = [_frame(summary) for summary in sorted(summaries.values(), key=by_frequency)]
        wanted += [(frame.examples, sorted(candidates[frame.frame])[:EXAMPLES]) for frame in frames]
        return frames

    def _add_examples(self, wanted: Wanted) -> None:
        for batch in batched(wanted, 300):
            uses = Occurrence.objects.to_show().in_bulk(
                [pk for _, chosen in batch for _, pk in chosen]
            )
            for examples, chosen in batch:
                examples += [
                    example_of(uses[pk], self.corpora[uses[pk].version_id]) for _, pk in chosen
                ]


def _entry(lemma: Lemma, clitic: str, totals: list[LemmaCount]) -> Entry:
    aspect = max(totals, key=lambda total: (bool(total.aspect), total.uses, total.aspect)).aspect
    return Entry(
        str(lemma.with_clitic(clitic)),
        lemma.headword,
        lemma.part_of_speech,
        ASPECTS.get(aspect, ""),
        sum(total.uses for total in totals),
        sum(total.framed for total in totals),
    )


def _clitic_of(sense: senses.Sense, entries: dict[str, Entry]) -> str:
    """Of the headword that it is listed under: its own, or else its lemma's commonest."""
    if sense.entry.clitic in entries:
        return sense.entry.clitic
    return max(entries, key=lambda clitic: entries[clitic].uses)


def _patterns(patterns: Iterable[Pattern], wanted: Wanted) -> list[CountedPattern]:
    records = []
    for pattern in patterns:
        slots = [
            CountedSlot(
                slot.role, {form: slot.forms[form] for form in slot.main_forms}, slot.uses,
                slot.is_subject, slot.is_optional, slot.kind,
            )
            for slot in pattern.slots
        ]  # fmt: skip
        records.append(CountedPattern(pattern.text, " ".join(pattern.forms), pattern.uses, slots))
        wanted.append((records[-1].examples, [(0, pattern.examples[0])]))
    return records


def _frame(summary: Summary) -> Frame:
    slots = [
        RoleForms(
            slot.role.code, dict(sorted(slot.forms.items(), key=lambda pair: (-pair[1], pair[0])))
        )
        for slot in summary.slots
    ]
    return Frame(summary.key, as_text(summary.pattern), summary.uses, slots)


def _sense(sense: senses.Sense, uses: int, frames: list[Frame]) -> Sense:
    return Sense(
        sense.public_id,
        sense.parent.public_id if sense.parent else "",
        sense.entry.inventory.name,
        sense.entry.headword,
        sense.number,
        sense.labels,
        sense.gloss,
        sense.example_list,
        [{"role": slot.role, "status": slot.status, "forms": slot.forms} for slot in sense.slots],
        uses,
        frames,
        curated_patterns=write_patterns(sense.pattern_records),
    )
