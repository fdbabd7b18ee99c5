"""The words that can have an entry: those of a corpus, and those of a dictionary."""

from apps.accounts.models import Visitor
from apps.corpora.models import Corpus
from apps.entries.models import EditedEntry, EditedEntryQuerySet
from apps.entries.records import EntryContent
from apps.lexicon.grammar.headwords import clitic_of, headword_of, lemma_of
from apps.lexicon.grammar.wording import Headword
from apps.lexicon.models import Lemma, LemmaCount
from apps.senses.models import Entry, Sense


def headword_in(text: str, part_of_speech: str) -> Headword:
    """From what someone typed: “Báti se”."""
    text = " ".join(text.split())
    if part_of_speech == "V":
        return Headword(lemma_of(text), clitic_of(text))
    return Headword(headword_of(text, part_of_speech), "", part_of_speech)


def headword_of_content(content: EntryContent) -> Headword:
    return headword_in(content.headword, content.part_of_speech)


def known_headwords(text: str, part_of_speech: str = "") -> list[Headword]:
    """The verb and the adjective of that spelling, where the site has them."""
    parts = [part for part in Lemma.PartOfSpeech.values if part_of_speech in ("", part)]
    candidates = [headword_in(text, part) for part in parts]
    return [headword for headword in candidates if is_known(headword)]


def is_known(headword: Headword) -> bool:
    in_dictionaries = Entry.objects.filter(
        word=headword.lemma.lower(), part_of_speech__in=["", headword.part_of_speech]
    )
    return lemma_for(headword).pk is not None or in_dictionaries.exists()


def is_readable(headword: Headword, reader: Visitor) -> bool:
    """Whether its page has anything for the reader."""
    lemma = lemma_for(headword)
    counts = LemmaCount.objects.filter(
        lemma_id=lemma.pk or 0,
        clitic=headword.clitic,
        version__corpus__in=Corpus.objects.visible_to(reader),
    )
    senses = Sense.objects.visible_to(reader).of(lemma).filter(entry__clitic=headword.clitic)
    return any(rows.exists() for rows in (entries_of(headword, reader).published(), counts, senses))


def lemma_for(headword: Headword) -> Lemma:
    """An unsaved one for a word that only a dictionary has."""
    found = Lemma.objects.filter(headword=headword.lemma, part_of_speech=headword.part_of_speech)
    return found.first() or Lemma.new(headword.lemma, headword.part_of_speech)


def entries_of(headword: Headword, reader: Visitor) -> EditedEntryQuerySet:
    """One at most."""
    return EditedEntry.objects.visible_to(reader).filter(
        lemma__headword=headword.lemma,
        lemma__part_of_speech=headword.part_of_speech,
        clitic=headword.clitic,
    )
