"""The corpus's sentences behind an entry's examples."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from apps.corpora.models import Corpus
from apps.entries.fitting import Use
from apps.entries.records import EntryContent
from apps.lexicon.models import Occurrence
from apps.lexicon.queries.scope import Scope


class Line(NamedTuple):
    key: int
    text: str
    word: str  # the headword's form in it
    corpus: Corpus


def lines(scope: Scope, uses: Iterable[Use]) -> list[Line]:
    keys = [use.key for use in uses]
    found = _by_key(scope, keys)
    return [found[key] for key in keys if key in found]


def new_lines(scope: Scope, uses: Sequence[Use], content: EntryContent, most: int) -> list[Line]:
    """Each sentence once, as corpora overlap, and none that the entry has."""
    seen, new = set(map(_letters, content.texts)), []
    for line in lines(scope, uses[: 2 * most]):
        if _letters(line.text) not in seen:
            seen.add(_letters(line.text))
            new.append(line)
    return new[:most]


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def lines_of_examples(scope: Scope, content: EntryContent) -> dict[int, Line]:
    """By key, for those that a corpus of the scope's reader still has."""
    examples = (example for part in content.parts for example in part.examples)
    return _by_key(scope, [example.use for example in examples if example.use is not None])


def _by_key(scope: Scope, keys: list[int]) -> dict[int, Line]:
    uses = Occurrence.objects.published(scope.all).filter(key__in=keys).select_related("sentence")
    return {
        use.key: Line(
            use.key, use.sentence.text, use.sentence.plain.forms[use.position], scope.corpus_of(use)
        )
        for use in uses
    }
