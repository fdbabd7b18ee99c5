"""What the ranker sees of a possible definition: its own statement, whatever stands around it.

A feature that starts with `=` names a word, and the rest tell of the statement's build.
"""

from collections.abc import Iterator
from itertools import takewhile

from apps.corpora.analysis.known_words import is_known
from apps.corpora.sentences import Tree
from apps.corpora.tags import Tag
from apps.terminology.methods.language import Language
from apps.terminology.methods.parses import Parse
from apps.terminology.methods.patterns import Match
from apps.terminology.methods.phrases import NOUNS, Span
from apps.terminology.methods.word_kinds import KIND_OF

NO_PATTERN = "pattern none"
FAMILIES = {
    **dict.fromkeys(["defined as", "defines as", "by the term"], "defining"),
    **dict.fromkeys(["is called", "we speak of", "named"], "naming"),
    "glossary line": "line",
}
SHORTEST_EXPLANATION = 4  # tokens after the term, with its dash
LENGTHS = (1, 3, 6, 10, 20)


def describe(parsed: Parse, match: Match | None, language: Language) -> set[str]:
    if not match:
        return {NO_PATTERN, *(f"={lemma}" for lemma in parsed.lemmas)}
    found = {"match", f"pattern {match.pattern}", f"family {FAMILIES.get(match.pattern, 'being')}"}
    found.update(_describe_statement(parsed, match))
    found.update(_describe_term(parsed, match.term, language))
    faults = [f"fault {name}" for name, is_there in _faults(parsed, match).items() if is_there]
    found.update(faults or [f"pattern {match.pattern}, faultless"])
    if match.genus:
        found.update(_describe_genus(parsed, match.term, match.genus, language))
    if tree := parsed.sentence.trees.get("ud"):
        found.update(_describe_tree(parsed, match, tree))
    return found


def _describe_statement(parsed: Parse, match: Match) -> Iterator[str]:
    """Its words, but for the copula and marks, so that what “je” teaches holds for a dash too."""
    for position in range(*match.statement):
        tag = parsed.tags[position]
        if parsed.letters[position] in "J-:*.":
            continue
        yield f"={parsed.lemmas[position]}"
        if tag.is_verb and not tag.is_l_participle:
            yield f"verb {tag.verb_form}{tag.person}"
        elif tag.is_pronoun:
            yield f"pronoun {tag.kind}"
    lead, rest = match.lead, match.rest
    yield f"lead of {min(len(lead), 4)}"
    yield from (f"lead ends {length} {lead[-length:]}" for length in (1, 2))
    yield from (f"rest opens {length} {rest[:length]}" for length in (1, 2, 3))
    yield from (f"rest over {length}" for length in LENGTHS if len(rest) > length)
    yield from (f"rest has {letter}" for letter in "WMPJB:?Q" if letter in rest)


def _describe_term(parsed: Parse, term: Span, language: Language) -> Iterator[str]:
    lemmas, marks, tags = parsed.lemmas, parsed.letters, parsed.tags
    (start, end), head = term, parsed.head(term)
    yield from (
        f"after term {marks[end : end + 1]}",
        f"term shape {marks[start:end][:4]}",
        f"term length {min(end - start, 5)}",
        f"term head {tags[head].kind}",
        f"term opens {tags[start].subkind if start < head else ''}",
        f"head rarity {language.commonness(lemmas[head])}",
        f"opening rarity {language.commonness(lemmas[start])} {start < head}",
        f"term rarity {min(map(language.commonness, lemmas[start:end]))}",
        f"head known {is_known(lemmas[head])}",
        f"term known {all(map(is_known, lemmas[start:end]))}",
        f"head in wordnet {bool(language.concepts.synsets(lemmas[head]))} {end - start == 1}",
        f"head met before {lemmas[head] in lemmas[:start]}",
        f"head ends {lemmas[head][-3:]}",
        f"=term {lemmas[head]}",
        f"=term opens {lemmas[start]}",
    )
    if start < head:
        yield f"modifier ends {lemmas[start][-3:]}"


def _describe_genus(parsed: Parse, term: Span, genus: Span, language: Language) -> Iterator[str]:
    lemmas, marks, tags = parsed.lemmas, parsed.letters, parsed.tags
    (start, end), head, defined = genus, parsed.head(genus), parsed.head(term)
    yield from (
        f"genus shape {marks[start:end][:3]}",
        f"genus head {tags[head].kind}",
        f"genus opens {tags[start].subkind if start < head else ''}",
        f"genus rarity {language.commonness(lemmas[head])}",
        f"genus ends {lemmas[head][-3:]}",
        f"between {marks[term[1] : start][-3:] if term < genus else 'reversed'}",
        f"=genus {lemmas[head]}",
        f"=genus opens {lemmas[start]}",
    )
    if kind := KIND_OF.get(lemmas[head]):
        yield f"genus kind {kind}"
    if start < head and (kind := KIND_OF.get(lemmas[start])):
        yield f"genus opens as {kind}"
    if tags[head].number != tags[defined].number:
        yield "numbers differ"
    if lemmas[head] == lemmas[defined]:
        yield "same head"
    elif language.concepts.is_kind_of(lemmas[defined], lemmas[head]):
        yield "hypernym"


def _describe_tree(parsed: Parse, match: Match, tree: Tree) -> Iterator[str]:
    """How the term and the genus hang together, and what narrows the genus."""
    heads, relations = tree
    term = parsed.head(match.term)
    genus = parsed.head(match.genus) if match.genus else None
    yield f"term is {relations[term]}"
    if genus is not None:
        yield f"genus is {relations[genus]}"
        yield f"link {heads[term] == genus} {heads[genus] == term} {heads[term] == heads[genus]}"
    for position in range(*match.statement):
        head, relation, lemma = heads[position], relations[position], parsed.lemmas[position]
        if head == term:
            yield f"term has {relation}"
        elif head == genus:
            yield f"genus has {relation}"
            if relation in ("advmod", "det", "mark", "cc", "amod", "acl"):
                yield f"=genus has {lemma}"
            if relation == "acl":
                yield f"genus's clause {parsed.tags[position].verb_form}"
        elif relation in ("mark", "case") and head >= 0 and heads[head] == genus:
            yield f"=genus has {relations[head]} by {lemma}"


def _faults(parsed: Parse, match: Match) -> dict[str, bool]:
    """Signs that a statement with a definition's wording tells of one thing, and defines no kind."""
    forms, tags, lemmas = parsed.sentence.forms, parsed.tags, parsed.lemmas
    (start, end), (opening, stop) = match.term, match.statement
    head, close = parsed.head(match.term), max(match.term, match.genus or match.term)[1]
    genus = range(*match.genus or (0, 0))
    family = FAMILIES.get(match.pattern)
    # In "Učenci so naloge rešili", the verb that makes "so" an auxiliary comes later.
    going_on = takewhile(lambda i: parsed.letters[i] not in ",;:(CW-", range(close, stop))
    clause = [tags[i] for i in (*range(min([start, *genus]), close), *going_on)]
    # The tagger takes a rare word with a capital for a name, so one that opens tells less.
    return {
        "name": any(forms[i].istitle() and i > opening for i in range(start, end)),
        "opening name": tags[start].is_proper_noun,
        "names": any(forms[i].istitle() and not _is_aside(parsed, i) for i in range(close, stop)),
        "named genus": any(forms[i].istitle() and i > opening for i in genus),
        "superlative": family != "naming" and tags[start].is_compared_adjective,
        "relation": KIND_OF.get(lemmas[head]) == "relation",
        "particular": any(KIND_OF.get(lemma) == "particular" for lemma in lemmas[start:end]),
        "pointer": any(_points(tags[i]) and lemmas[i] != "tisti" for i in range(opening, close)),
        "past": family != "defining"
        and any(tag.is_l_participle for tag in clause)
        and any(tag.is_auxiliary for tag in clause),
        "clause": family == "line" and any(tag.is_verb and tag.person.isdigit() for tag in clause),
        "inside": family == "line"
        and any(len(form) > 3 and form.isalpha() for form in forms[:opening]),
        "short": family == "line" and stop - match.term[1] < SHORTEST_EXPLANATION,
        "no genus": not genus and match.pattern == "is called",
        "no noun": parsed.letters[head] not in NOUNS and is_known(lemmas[head]),
        "measure": "MX" in match.rest,
        "question": match.rest.endswith("?"),
    }


def _is_aside(parsed: Parse, position: int) -> bool:
    return parsed.letters.rfind("(", 0, position) > parsed.letters.rfind(")", 0, position)


def _points(tag: Tag) -> bool:
    """Whether a word picks out one thing of a kind: “ta”, “naš”, “prvi”."""
    return tag.is_demonstrative_pronoun or tag.is_possessive_pronoun or tag.is_ordinal_word
