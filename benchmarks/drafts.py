"""How often a use that fits one drafted sense alone has that sense.

Run `report` inside a site that has the open data and a member.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from apps.accounts.models import User, members
from apps.entries import drafting, fitting
from apps.entries.queries.bases import bases
from apps.entries.queries.evidence import Evidence
from apps.entries.suggesting import patterns_from, with_fillers
from apps.lexicon.grammar.wording import Headword
from apps.lexicon.models import Occurrence
from benchmarks.harness import print_header, print_row

BASIS = "inventory:elexis"


def report() -> None:
    member = members()[0]
    uses = Occurrence.objects.filter(lemma__part_of_speech="V").exclude(lemma__headword="biti")
    words = uses.exclude(label="").values_list("lemma__headword", "clitic").distinct()
    outcomes = Counter(one for word in words for one in _outcomes(Headword(*word), member))
    total = outcomes.total()
    print_header("held-out uses", "given a sense", "rightly", "the commonest sense, on those")
    given = [outcome for outcome in outcomes.elements() if outcome]
    shares = (f"{sum(column) / len(given):.0%}" for column in zip(*given, strict=True))
    print_row(str(total), str(len(given)), *shares)


def _outcomes(headword: Headword, member: User) -> Iterator[tuple[bool, bool] | None]:
    """For each use of a word with several senses, drafted from its other uses."""
    if all(basis.name != BASIS for basis in bases(drafting.empty(headword, member))):
        return
    evidence = Evidence(drafting.draft(headword, member, BASIS), member)
    senses = evidence.content.senses
    own = {sense.id: evidence.free(evidence.uses_of(sense)) for sense in senses}
    if len(senses) < 2:
        return
    for gold, held_out in ((sense_id, use) for sense_id, uses in own.items() for use in uses):
        rest = {sense_id: [u for u in uses if u is not held_out] for sense_id, uses in own.items()}
        drafted = []
        for sense in senses:
            patterns = patterns_from(headword, rest[sense.id], evidence.framed)
            filled = tuple(with_fillers(pattern, rest[sense.id]) for pattern in patterns)
            drafted.append(replace(sense, patterns=filled))
        claimant = fitting.sole_claimant(held_out, drafted)
        commonest = max(rest, key=lambda sense_id: len(rest[sense_id]))
        yield (claimant == gold, commonest == gold) if claimant else None
