"""Between a verb's lemma and its other forms, by rule and by the bundled dictionary."""

import re
from collections.abc import Iterator
from functools import lru_cache
from os.path import commonprefix

from apps.corpora.analysis.known_words import by_analogy, forms_of_verbs, listed_lemma
from apps.lexicon.grammar.headwords import unstressed

# A passive participle's ending, and those that its infinitive may have.
INFINITIVE_ENDINGS = {
    "ščen": ("stiti", "ščiti"), "šljen": ("sliti",), "ljen": ("iti", "liti", "eti"), "njen": ("niti",),
    "rjen": ("riti", "rditi"), "jen": ("diti", "jiti", "iti"), "šen": ("šiti", "siti"),
    "ržen": ("reči",), "žen": ("žiti", "ziti", "či"), "čen": ("čiti", "či", "titi"), "sen": ("sti",),
    "jden": ("jti",), "den": ("sti",), "len": ("liti",), "ten": ("sti",), "zen": ("zti", "sti"),
    "en": ("eti",), "an": ("ati",), "rt": ("reti",), "t": ("ti",),
}  # fmt: skip
PRESENT_ENDINGS = [  # an infinitive's, and those that its present may have
    (re.compile(r"[oe]vati$"), ("uje", "eva")),
    (re.compile(r"(?<![aeio])niti$"), ("ne", "ni")),
    (re.compile(r"ati$"), ("a",)),
    (re.compile(r"[ie]ti$"), ("i",)),
]
PERSONAL_ENDINGS = ("m", "jo")  # those that no imperative or participle has
IRREGULAR = {
    "biti": "je",
    "dejati": "je dejal",
    "peti": "poje",
    "seči": "seže",
    "stati": "stoji",
    "pasti": "pade",
}
ROOTS = {
    "iti": "ide",
    "kriti": "krije",
    "viti": "vije",
    "piti": "pije",
    "biti": "bije",
    "liti": "lije",
    "peljati": "pelje",
    "rezati": "reže",
    "stati": "stane",
}
NO_PASSIVES = frozenset({"znan"})  # an adjective, though tagged as a participle
PREFIXES = "do iz na nad o ob od po pod pre pred pri raz s u v vz z za".split()


@lru_cache(2**14)
def verb_of(participle: str) -> str:
    """*Zgraditi* for *zgrajen*, or "". Of two verbs that fit, the one with more listed forms."""
    if participle in NO_PASSIVES:
        return ""
    verbs = forms_of_verbs()
    for ending, infinitives in INFINITIVE_ENDINGS.items():
        if participle.endswith(ending):
            candidates = (participle.removesuffix(ending) + one for one in infinitives)
            if known := [verb for verb in candidates if verb in verbs and _fits(participle, verb)]:
                return max(known, key=lambda verb: len(verbs[verb]))
    if participle.endswith(("iran", "ovan")) and not participle.startswith("ne"):
        return participle.removesuffix("n") + "ti"
    return ""


def _fits(participle: str, verb: str) -> bool:
    """*Razvit* is of *razviti*, but *izrazit* is not of *izraziti*."""
    return not participle.endswith("it") or third_person(verb).endswith("ije")


@lru_cache(2**14)
def third_person(verb: str) -> str:
    """*Gre* for *iti*. A verb that no rule fits stays as it is."""
    if verb in IRREGULAR:
        return IRREGULAR[verb]
    forms = set(map(unstressed, forms_of_verbs().get(verb, [])))
    if verb.endswith("ati") and verb.removesuffix("ti") in forms:
        return verb.removesuffix("ti")
    for ending in PERSONAL_ENDINGS:
        stems = (form.removesuffix(ending) for form in sorted(forms) if form.endswith(ending))
        if listed := [stem for stem in stems if stem.endswith(("a", "e", "i"))]:
            return max(listed, key=lambda stem: len(commonprefix([stem, verb])))  # noqa: RUF071 - *ima*, not *nima*
    for prefix in filter(verb.startswith, PREFIXES):
        root = verb.removeprefix(prefix)
        if root in ROOTS:
            return prefix + ROOTS[root]
        if root in forms_of_verbs() and not root.endswith("iti"):  # those are regular
            return prefix + third_person(root)
    return max(_regular_presents(verb), key=forms.__contains__, default=verb)


def _regular_presents(verb: str) -> list[str]:
    for ending, presents in PRESENT_ENDINGS:
        if ending.search(verb):
            return [ending.sub(present, verb) for present in presents]
    return []


def possible_lemmas(word: str, *, guessed: bool) -> Iterator[str]:
    """Of a typed word in lower case, the likeliest first."""
    yield listed_lemma(word)
    yield listed_lemma(word + "m")  # *skrbi* is listed as a noun, and *skrbim* as the verb
    if guessed:
        yield from by_analogy(word)
