"""What the ranker for encyclopaedias sees: a whole sentence, which may have no defining wording."""

import re
from itertools import pairwise

from apps.terminology.methods.features import describe
from apps.terminology.methods.language import Language
from apps.terminology.methods.outlines import Outline, outline
from apps.terminology.methods.parses import Parse
from apps.terminology.methods.patterns import Match

REPEATS = re.compile(r"(.)\1+")


def describe_entry(parsed: Parse, match: Match | None, language: Language) -> set[str]:
    """It sees tokens only, so the spacing that gives Wikipedia's definitions away cannot leak."""
    short = outline(parsed)
    shape, tags = _squeezed(short.letters), parsed.tags
    found = describe(parsed, match, language)
    found.update(f"={lemma}" for lemma in parsed.lemmas)
    found.update(f"~{a}{b}" for a, b in pairwise(f"^{shape}$"))
    found.update(f"start {shape[:length]}" for length in range(1, 6))
    found.update(f"verb {tag.verb_form}{tag.person}{tag.number}" for tag in tags if tag.is_verb)
    found.update(f"pronoun {tag.kind}" for tag in tags if tag.is_pronoun)
    found.update(f"=first {lemma}" for lemma in parsed.lemmas[:1])
    found.add(f"length {len(shape).bit_length()}")
    found.add(f"numbers {min(3, short.letters.count('M'))}")
    found.add(f"end {parsed.letters[-1:]}")
    found.update(_describe_opening(parsed, short, language.general))
    return found


def _describe_opening(parsed: Parse, sentence: Outline, general: dict[str, int]) -> list[str]:
    """The words up to the first verb: a definition names its term there, and little else."""
    forms, tags, marks = parsed.sentence.forms, parsed.tags, parsed.letters
    short, positions = sentence
    if not positions:
        return []
    place = next((n for n, i in enumerate(positions) if n and tags[i].is_verb), 0)
    verb = positions[place]
    word = forms[verb].lower() if place else ""
    kind = short[place] if place else "none"
    rarity = general.get(parsed.lemmas[positions[0]], 0).bit_length() // 2
    aside = marks.find("(")
    facts = [
        f"=verb {word}",
        f"verb {kind} at {min(place, 8)}",
        f"verb {kind} after {_squeezed(short[:place])[:5]}",
        f"verb {kind} after {marks[verb - 1 : verb]} before {short[place + 1 : place + 2]}",
        f"verb {kind} before {_squeezed(short[place + 1 :])[:3]}",
        f"verb {kind} first word {short[0]} {rarity}",
        f"verb {kind} aside {min(aside, 5) if aside < verb or not place else 'later'}",
        f"=after verb {' '.join(forms[verb : verb + 2]).lower()}",
        f"=first ending {forms[0][-2:]} {kind}",
        f"verbs {min(4, sum(tag.is_verb for tag in tags))}",
    ]
    facts += [f"=opening {parsed.lemmas[i]}" for i in range(verb) if marks[i] not in "nN"]
    facts += [f"opening has {letter}" for letter in short[:place]]
    facts += [f"=predicate {parsed.lemmas[i]}" for i in positions[place + 1 : place + 5]]
    return facts


def _squeezed(marks: str) -> str:
    return REPEATS.sub(r"\1", marks)
