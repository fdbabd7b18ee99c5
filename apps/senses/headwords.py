"""The headwords that dictionaries have, whether or not a corpus has them."""

from collections.abc import Collection, Iterable
from functools import lru_cache

from django.db.models import Exists, OuterRef, QuerySet

from apps.accounts.models import Visitor, is_member
from apps.lexicon.grammar import headwords
from apps.lexicon.queries.vocabulary import Word
from apps.senses.models import Entry, Sense

Named = tuple[str, str, str]  # a lemma, a clitic, and a part of speech


def headwords_in(inventories: Iterable[int], reader: Visitor) -> frozenset[Named]:
    """Those with a sense in use. The caller has seen to it that the inventories may be read."""
    state = (
        Sense.objects.order_by("pk").values_list("pk", "entry", "entry__word", "gloss").last(),
        Sense.history.order_by("pk").values_list("pk", "history_date").last(),
    )
    return _headwords_in(tuple(inventories), is_member(reader), state)


@lru_cache(4)
def _headwords_in(inventories: tuple[int, ...], is_member: bool, state: object) -> frozenset[Named]:
    """`state` is only a part of the cache's key."""
    senses = Sense.objects.usable().filter(entry=OuterRef("pk"))
    shown = senses if is_member else senses.filter(withheld=False)
    entries = Entry.objects.filter(Exists(shown), inventory__in=inventories)
    rows = entries.values_list("word", "clitic", "part_of_speech")
    return frozenset((word, clitic if part == "V" else "", part) for word, clitic, part in rows)


def senses_of(reader: Visitor, word: str, parts_of_speech: Iterable[str]) -> QuerySet[Sense]:
    """Those in use, of a lemma with any clitic, by inventory and in the order of print."""
    senses = Sense.objects.visible_to(reader).usable()
    own = senses.filter(entry__word=word, entry__part_of_speech__in=parts_of_speech)
    order = "entry__inventory__by_model", "entry__inventory", "entry__homograph", "entry", "order"
    return own.select_related("entry__inventory", "author").order_by(*order, "pk")


def with_unused(words: list[Word], named: Collection[Named]) -> list[Word]:
    """The words of corpora, with those that they lack, in alphabetical order."""
    taken = {(word.headword.lower(), word.clitic, word.part_of_speech) for word in words}
    # A dictionary that has “bati” and no “bati se” means the same word.
    taken |= {(key[0], "", key[2]) for key in taken if key not in named}
    taken |= {(lemma, clitic, "") for lemma, clitic, _ in taken}
    unused = [
        Word(
            0, clitic, lemma, part, headwords.initial(lemma), headwords.search_key(lemma), "", 0, 0
        )
        for lemma, clitic, part in set(named) - taken
    ]
    return sorted([*words, *unused], key=_alphabetical) if unused else words


def _alphabetical(word: Word) -> tuple[object, ...]:
    sort_key = headwords.sort_key(word.headword)
    return sort_key, word.headword, word.part_of_speech != "V", word.clitic, word.part_of_speech
