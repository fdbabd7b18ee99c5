"""The wordings of a definition, each with the place of the defined term and of its genus.

A pattern is a regular expression over a sentence's outline. It only proposes; the ranker decides.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from apps.terminology.methods.outlines import OPENING, Outline, with_openings
from apps.terminology.methods.parses import Parse
from apps.terminology.methods.phrases import ADJECTIVES, Span

# The tagger often takes the nominative for the accusative, so "a" and "A" pass for either.
MODIFIERS = "(?:R{0,2}(?:[XR]-){0,2}[ngdali](?:[-,C|]?R?-?[ngdali]){0,4})?(?:[XNR]-)?"
GENITIVES = "(?:(?:R-)?[ng]{0,3}G){0,3}"
PHRASE = f"{MODIFIERS}[NGDALI5]X?{GENITIVES}"
PLACE = f"S[PM]?{PHRASE}(?:C{PHRASE})?"
BARE_SUBJECT = f"{MODIFIERS}[N5]{GENITIVES}"
SUBJECT = f"(?:{MODIFIERS}[N5]N{{0,2}}X?|X{{1,3}}N?){GENITIVES}(?:{PLACE})?"
# The tagger guesses at a word that it has never met, and such words are what texts define.
ANY_TAGS = f"[ngdaliRVN]{{0,2}}[NGDALIXVRnga]{GENITIVES}"
LONE_WORD = "(?<=¶)(?:[VRngGaADLIM]|[na]A)"
SYNONYM = f"(?:,?(?:[|]Q?|Q){PHRASE},?){{0,2}}"
ASIDE = f"[QRC]{{0,2}}(?:{PLACE}){{0,2}}[QR]{{0,2}}"
PREDICATE = f"(?:ES?[MP]?(?=R?[gG])|[PM]?(?={MODIFIERS}[NA5]))(?P<genus>{PHRASE})"
ANY_PREDICATE = f"[ngdaliRQC,X0]{{0,8}}?(?P<genus>[ngdali]{{0,3}}[NAG]{GENITIVES}|[VRna](?=,[WSC]))"
OBJECT = f"(?:ES?|[PM])?(?P<genus>{PHRASE})"
NAME = f"(?P<term>{PHRASE}|X{{1,3}}|[ngdali](?![ngdali])|[ngdali]?V(?=[.,|]))"
# Any word but another subject or object: of “Weber oblast definira kot”, the nearer is the term.
BETWEEN = "(?:S[PM]?[ngdali]*[NA]|[^,;¶9NA])"
START = "(?<![ngdaliNGDALIS])(?<!R-)"
AFTER_SUBJECT = "(?<=N)(?=a*A)"
COPULA = f"(?:,[^,]{{1,14}},)?[QC]?(?::¶)?JB?{ASIDE}"

# Each has a name, the cues of which a sentence needs one, and its expression. The surest are first.
WORDINGS = [
    (
        "defined as",  # the term opens as an object, and the author may follow
        "3",
        f"(?<=¶)5?(?P<term>{MODIFIERS}A{GENITIVES}){SYNONYM}[^,;¶A]{{0,8}}?3[^,;¶9A]{{0,4}}9{OBJECT}",
    ),
    ("defines as", "3", f"3(?P<term>{PHRASE}){ASIDE}9{OBJECT}"),
    (
        "defined as",
        "3",
        f"(?:{START}|{AFTER_SUBJECT})5?(?P<term>{PHRASE}){SYNONYM}"
        f"{BETWEEN}{{0,8}}?3{BETWEEN}{{0,4}}?9{OBJECT}",
    ),
    (
        "by the term",
        "123",
        f"(?:S5|(?<=¶)S(?=i*I)){NAME}[^,;¶]{{0,3}}?[123](?<![ngdali]){ASIDE}(?::¶)?{OBJECT}",
    ),
    ("is called", "17", f"(?:{START}{OBJECT}[^;:¶]{{0,60}}?)?[17]0?[QR]{{0,2}}{NAME}"),
    ("is", "J", f"{START}(?P<term>{SUBJECT}|{LONE_WORD}(?=[J|])){SYNONYM}{COPULA}{PREDICATE}"),
    ("is, after a lead-in", "J", f"JQ?(?P<term>{BARE_SUBJECT}){PREDICATE}"),
    ("means", "2", f"{START}5?(?P<term>{SUBJECT}){SYNONYM}{ASIDE}2{ASIDE}(?:,C|{OBJECT})"),
    ("is about", "~", f"(?<=¶)S{NAME}~S{OBJECT}"),
    ("we speak of", "8", f"8[QR]?S{NAME}"),
    ("we speak of", "8", f"(?<=¶)S{NAME}8"),
    ("named", "4", f"{START}{OBJECT},?Q?4Q?{NAME}"),
    ("belongs to", "6", f"(?<=¶)(?P<term>{PHRASE}){ASIDE}6S{OBJECT}"),
    ("studies", "%", f"(?<=¶)(?P<term>{SUBJECT}){SYNONYM}C?0?{ASIDE}%"),
    ("occurs when", "&", f"(?<=¶)(?P<term>{SUBJECT}|[ga]+[GA])C?0?{ASIDE}&R?,C"),
    (
        "glossary line",
        "-:",
        f"(?<=¶)(?P<term>{SUBJECT}|{LONE_WORD}){SYNONYM}(?<!R)[-:]¶?{PREDICATE}",
    ),
    ("is, loosely", "J", f"(?<=¶)(?P<term>{ANY_TAGS})J(?![B0]){ANY_PREDICATE}"),
]
PATTERNS = [(name, frozenset(cues), re.compile(text)) for name, cues, text in WORDINGS]
BY_TREE = "is, by the tree"
ITS_GENITIVES = re.compile(GENITIVES)


class Match(NamedTuple):
    pattern: str
    term: Span
    genus: Span | None
    statement: Span  # from the opening before it to the next
    lead: str  # the statement's outline before the term and the genus
    rest: str  # and after them


def find_matches(parsed: Parse) -> list[Match]:
    """Each phrase that may be defined, in the surest wording that has it."""
    short = with_openings(parsed)
    matches: list[Match] = []
    for pattern, term, genus in _by_wording(short):
        if not _meets([earlier.term for earlier in matches], term, genus):
            matches.append(_in_its_statement(short, pattern, term, genus))
    taken = [span for match in matches for span in (match.term, match.genus) if span]
    for term, genus in _by_tree(parsed):
        if not _meets(taken, term, genus):
            matches.append(_in_its_statement(short, BY_TREE, term, genus))
    return matches


def _by_wording(short: Outline) -> Iterator[tuple[str, Span, Span | None]]:
    present = set(short.letters)
    for name, cues, expression in PATTERNS:
        if cues & present:
            for found in expression.finditer(short.letters):
                has_genus = found.groupdict().get("genus")
                genus = short.span(*found.span("genus")) if has_genus else None
                yield name, short.span(*found.span("term")), genus


def _by_tree(parsed: Parse) -> Iterator[tuple[Span, Span]]:
    """A noun with a copula and a subject, however far apart. The term is the one that comes first."""
    tree, tags = parsed.sentence.trees.get("ud"), parsed.tags
    if not tree or "cop" not in tree.relations:
        return
    dependents = {arc: position for position, arc in enumerate(zip(*tree, strict=True))}
    for (head, relation), position in dependents.items():
        if relation != "cop" or parsed.letters[position] != "J" or not tags[head].is_noun:
            continue
        subject = dependents.get((head, "nsubj"))
        if subject is None or (head, "case") in dependents:
            continue
        if tags[subject].is_noun or tags[subject].is_residual:
            first, second = (_phrase(parsed, noun) for noun in sorted((subject, head)))
            if not _overlap(first, second):
                yield first, second


def _phrase(parsed: Parse, noun: int) -> Span:
    start = len(parsed.letters[:noun].rstrip(ADJECTIVES))
    genitives = ITS_GENITIVES.match(parsed.letters, noun + 1)
    return start, genitives.end() if genitives else noun + 1


def _meets(taken: list[Span], term: Span, genus: Span | None) -> bool:
    return any(_overlap(span, term) or _overlap(span, genus or term) for span in taken)


def _overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def _in_its_statement(short: Outline, pattern: str, term: Span, genus: Span | None) -> Match:
    first, last = min(term, genus or term)[0], max(term, genus or term)[1]
    before = short.letters[: bisect_left(short.positions, first + 1)]
    after = bisect_left(short.positions, last)
    opening = max(0, before.rfind(OPENING))
    rest = short.letters[after:].partition(OPENING)[0]
    start, end = first, last
    if before and short.positions[opening] < first:
        start = short.positions[opening]
    if rest:
        end = short.positions[after + len(rest) - 1] + 1
    return Match(pattern, term, genus, (start, end), before[opening + 1 : -1], rest)
