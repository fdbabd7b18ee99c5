"""Terms: noun phrases of a few patterns, ranked by how much more a text needs them than others do."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from math import log
from sys import intern

from apps.corpora.sentences import Sentence
from apps.terminology.methods.parses import Parse
from apps.terminology.methods.phrases import ADJECTIVES, NOUNS, Span, dictionary_form, part_of
from apps.terminology.methods.word_kinds import KIND_OF

# A head with its adjectives, then up to two genitives, or a preposition's noun. Each group ends a term.
PATTERN = re.compile(
    f"(?<![R]-)(?=((?:R-){{0,2}}[{ADJECTIVES}]{{0,3}}[{NOUNS}])"
    f"(?:(g{{0,2}}G)(g?G)?|(S[{ADJECTIVES}]?[{NOUNS}]))?)"
)
CASELESS = str.maketrans(ADJECTIVES + NOUNS, "a" * 6 + "N" * 6, "R-")
SHAPES = {"aN": 1.5, "aaN": 1.0, "NN": 0.8, "NaN": 0.5, "aNN": 0.3, "N": 0.3}
# Adjectives with these endings name kinds.
RELATIONAL = ("ski", "ški", "čen", "len", "ten", "ren", "ven", "ov", "ev")


@dataclass(slots=True)
class Term:
    lemmas: str
    shape: str
    example: bytes = b""  # the use that its dictionary form is made from, packed
    frequency: int = 0
    whole: int = 0  # uses that are not part of a longer phrase
    glossed: int = 0  # uses followed by a bracket
    odd: int = 0  # uses with a name, a participle or a comparative
    forms: tuple[int, ...] = ()  # their hashes, as a long text has half a million terms
    score: float = 0.0

    @property
    def form(self) -> str:
        phrase = Sentence.unpack("", self.example.decode())
        return dictionary_form(phrase, (0, len(phrase.forms)))


def phrases(parsed: Parse) -> Iterator[tuple[str, Span]]:
    """Each phrase that could be a term, as its lemmas. Of those with one start, the longest is first."""
    for match in PATTERN.finditer(parsed.letters):
        start = match.start()
        for group in (4, 3, 2, 1):
            if (end := match.end(group)) > 0:
                yield " ".join(parsed.lemmas[start:end]).replace(" - ", "-"), (start, end)


def collect_terms(parses: Iterable[Parse], *, with_forms: bool) -> list[Term]:
    terms: dict[str, Term] = {}
    for parsed in parses:
        marks, forms, tags = parsed.letters, parsed.sentence.forms, parsed.tags
        for lemmas, (start, end) in phrases(parsed):
            if not (term := terms.get(lemmas)):
                shape = marks[start:end].translate(CASELESS)
                term = terms[lemmas] = Term(lemmas, intern(shape))
            text = " ".join(forms[start:end])
            if with_forms and (not term.forms or (marks[start] in "nN" and text.islower())):
                term.example = part_of(parsed.sentence, (start, end)).pack().encode()
            after = marks[end : end + 1] or "."
            term.frequency += 1
            if after not in "gGX-" and not (start and marks[start - 1] in "ngdali-"):
                term.whole += 1
            if after == "(":
                term.glossed += 1
            first = tags[start]
            if (
                first.is_proper_noun
                or first.is_participial_adjective
                or first.is_compared_adjective
                or (start > 0 and forms[start][0].isupper())
            ):
                term.odd += 1
            if (form := hash(text.lower())) not in term.forms:
                term.forms += (form,)
    return list(terms.values())


def rank_as_luiz(
    parses: Iterable[Parse], general: Mapping[str, int], *, with_forms: bool = True
) -> list[Term]:
    """The squared frequency, times its words' mean log ratio of frequency here and in general."""
    here: Counter[str] = Counter()

    def counted() -> Iterator[Parse]:
        for parsed in parses:
            here.update(parsed.lemmas)
            yield parsed

    terms = collect_terms(counted(), with_forms=with_forms)
    scale = (sum(general.values()) + 1) / (here.total() + 1)
    for term in terms:
        words = term.lemmas.split()
        ratios = (log(scale * here.get(w, 1) / (general.get(w, 0) + 0.5)) for w in words)
        term.score = term.frequency**2 * sum(ratios) / len(words)
    return _ranked(terms)


def rank_terms(
    parses: Iterable[Parse],
    general: Mapping[str, int],
    known: Container[str],
    *,
    with_forms: bool = True,
) -> list[Term]:
    """Also weighs whether a phrase stands alone, is declined, and is built as terms usually are."""
    terms = collect_terms(parses, with_forms=with_forms)
    for term in terms:
        words = term.lemmas.split()
        commonness = [log(general.get(word, 0) + 1) for word in words]
        term.score = (
            0.6 * log(term.whole + 0.5)
            + log(len(term.forms))
            - 0.3 * (commonness[0] + max(commonness))
            + SHAPES.get(term.shape, -1.0 if "S" in term.shape else 0.0)
            + (0.8 * term.whole + 0.5 * term.glossed - 1.2 * term.odd) / term.frequency
        )
        if term.shape[0] == "a" and words[0].endswith(RELATIONAL):
            term.score += 0.5
        if term.lemmas in known:
            term.score += 0.5
        if KIND_OF.get(words[0]) in ("relation", "particular"):
            term.score -= 1.0
        if len(term.lemmas) < 4:
            term.score -= 0.5
    return _ranked(terms)


def distinct(ranked: Iterable[Term]) -> list[Term]:
    """Terms with one dictionary form, which a wrong lemma has kept apart, as the best of them."""
    by_form: dict[str, Term] = {}
    for term in ranked:
        form = term.form.lower()
        best = by_form.get(form)
        by_form[form] = replace(best, frequency=best.frequency + term.frequency) if best else term
    return list(by_form.values())


def _ranked(terms: list[Term]) -> list[Term]:
    terms.sort(key=lambda term: term.lemmas)
    terms.sort(key=lambda term: term.score, reverse=True)
    return terms
