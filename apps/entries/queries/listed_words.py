"""The words that the site lists: those of its corpora, its dictionaries and its published entries."""

from functools import lru_cache

from apps.accounts.models import Visitor
from apps.annotation.queries.inventories import counted_inventories
from apps.entries.models import EditedEntry
from apps.lexicon.queries.scope import Scope
from apps.lexicon.queries.vocabulary import Vocabulary, headword_list
from apps.senses.formats.records import OTHER_PART
from apps.senses.headwords import Named, headwords_in, with_unused
from apps.senses.models import Inventory


def listed_words(scope: Scope, reader: Visitor, part_of_speech: str = "") -> Vocabulary:
    """A chosen corpus, genre or year lists only its own."""
    if scope.slug or scope.is_narrowed:
        return headword_list(scope, part_of_speech)
    inventories = counted_inventories(Inventory.objects.visible_to(reader), scope.corpora)
    printed = headwords_in(inventories.values_list("pk", flat=True), reader)
    rows = EditedEntry.objects.published().values_list(
        "lemma__headword", "clitic", "lemma__part_of_speech"
    )
    edited = frozenset((lemma.lower(), clitic, part) for lemma, clitic, part in rows)
    return _listed_words(scope, printed, edited, part_of_speech)


@lru_cache(6)
def _listed_words(
    scope: Scope, printed: frozenset[Named], edited: frozenset[Named], part_of_speech: str
) -> Vocabulary:
    if part_of_speech:
        words = _listed_words(scope, printed, edited, "").words
        return Vocabulary([word for word in words if word.part_of_speech == part_of_speech])
    # One whose part of speech is not given may be an adjective, unless it is a phrase.
    named = {
        (lemma, clitic, part)
        for lemma, clitic, part in printed | edited
        if part != OTHER_PART and (part or " " not in lemma)
    }
    return Vocabulary(with_unused(headword_list(scope).words, named))
