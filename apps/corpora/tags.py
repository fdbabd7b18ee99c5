"""Reading and spelling out morphosyntactic tags. The site stores the English tag."""

from functools import cache, lru_cache

from apps.corpora.tagset import CASE, CATEGORIES, Attribute, Value

ENGLISH, SLOVENE = 0, 1
CASE_NUMBERS = {value.codes[ENGLISH]: str(number) for number, value in enumerate(CASE.values, 1)}
ATTRIBUTES = {category.name.codes[ENGLISH]: category.attributes for category in CATEGORIES}
# What UD says of a finite verb beside the one feature that its tag has.
IMPLIED_FEATURES = {
    "Tense=Pres": ["Mood=Ind", "VerbForm=Fin"],
    "Tense=Fut": ["Mood=Ind", "VerbForm=Fin"],
    "Mood=Imp": ["VerbForm=Fin"],
    "Mood=Cnd": ["VerbForm=Fin"],
}
CACHE_SIZE = 8192  # the tagset has 1,900 tags in each language


class Tag:
    """What an English tag says, by name. Get one from `read_tag`, and do not change it."""

    def __init__(self, code: str) -> None:
        self.code = code
        self.part_of_speech = code[:1]
        self.kind = code[:2]  # with its type: "Vm", "Np"
        self.subkind = code[:3]  # and the letter after that: "Ags", "Mlo", "Ncf"
        self.inflection = code[3:]

        # Each of these is the tag's letter, "-" where the tag skips it, and "" where it has none.
        attributes = ATTRIBUTES.get(self.part_of_speech, ())
        letters = {a.slovene: letter for a, letter in zip(attributes, code[1:], strict=False)}
        self.gender = letters.get("spol", "")
        self.number = letters.get("število", "")
        self.person = letters.get("oseba", "")
        self.aspect = letters.get("vid", "")
        self.verb_form = letters.get("oblika", "")
        self.degree = letters.get("stopnja", "")
        self.case_letter = letters.get("sklon", "")

        self.case = CASE_NUMBERS.get(self.case_letter, "")  # "1" to "6", as dictionaries write it
        self.is_plural = self.number == "p"
        self.is_singular = self.number == "s"
        self.is_neuter = self.gender == "n"
        self.is_third_person = self.person == "3"
        self.is_of_speakers = self.person in ("1", "2")

        self.is_noun = self.part_of_speech == "N"
        self.is_proper_noun = self.kind == "Np"
        self.is_animate = letters.get("živost") == "y"
        self.is_inanimate = letters.get("živost") == "n"  # told only of a masculine accusative

        self.is_verb = self.part_of_speech == "V"
        self.is_main_verb = self.kind == "Vm"
        self.is_auxiliary = self.kind == "Va"
        self.is_infinitive = self.verb_form == "n"
        self.is_supine = self.verb_form == "u"
        self.is_infinitive_or_supine = self.is_infinitive or self.is_supine
        self.is_l_participle = self.verb_form == "p"  # delal
        self.is_negated = letters.get("nikalnost") == "y"  # ni, nima, noče

        self.is_adjective = self.part_of_speech == "A"
        self.is_participial_adjective = self.kind == "Ap"  # napisan, leteč
        self.is_possessive_adjective = self.kind == "As"
        self.is_compared_adjective = self.kind == "Ag" and self.degree in ("c", "s")
        self.can_be_predicate = self.is_verb or self.is_adjective

        self.is_pronoun = self.part_of_speech == "P"
        self.is_personal_pronoun = self.kind == "Pp"
        self.is_bound_pronoun = letters.get("naslonskost") == "b"  # zanj, vame
        self.is_reflexive_pronoun = self.kind == "Px"
        self.is_demonstrative_pronoun = self.kind == "Pd"
        self.is_possessive_pronoun = self.kind == "Ps"

        self.is_numeral = self.part_of_speech == "M"
        self.is_in_digits = self.kind == "Md"
        self.is_ordinal_word = self.subkind == "Mlo"

        self.is_conjunction = self.part_of_speech == "C"
        self.is_coordinator = self.kind == "Cc"
        self.is_subordinator = self.kind == "Cs"

        self.is_adverb = self.part_of_speech == "R"
        self.is_preposition = self.part_of_speech == "S"
        self.is_particle = self.part_of_speech == "Q"
        self.is_abbreviation = self.part_of_speech == "Y"
        self.is_residual = self.part_of_speech == "X"  # a foreign word, a symbol, a typo
        self.is_punctuation = self.part_of_speech == "Z"

        self.is_content_word = not self.is_auxiliary and (
            self.is_noun or self.is_verb or self.is_adjective or self.is_adverb
        )

    def may_refer_to(self, other: "Tag") -> bool:
        """Of a pronoun. Only *jo* and *ji* tell a gender apart."""
        if self.number != other.number:
            return not other.number
        return not self.is_singular or (self.gender == "f") == (other.gender == "f")


@cache
def read_tag(code: str) -> Tag:
    """The one `Tag` of an English tag, which may be partial or empty."""
    return Tag(code)


def _decode(tag: str, language: int, *, whole: bool) -> list[Value | None] | None:
    """The value of each letter of a tag, or None if it is no tag of that language."""
    category = next((c for c in CATEGORIES if c.name.codes[language] == tag[:1]), None)
    if not category or len(tag) > len(category.attributes) + 1:
        return None
    if whole and len(tag) < category.shortest:
        return None
    values: list[Value | None] = [category.name]
    for letter, attribute in zip(tag[1:], category.attributes, strict=False):
        value = next((v for v in attribute.values if v.codes[language] == letter), None)
        if not value and letter != "-":
            return None
        values.append(value)
    return values


def _encode(values: list[Value | None], language: int) -> str:
    return "".join(value.codes[language] if value else "-" for value in values).rstrip("-")


@lru_cache(CACHE_SIZE)
def english_tag(tag: str) -> str:
    """An English or Slovene tag, with or without a prefix (`mte:`), in English; else ""."""
    tag = tag.rpartition(":")[2].lstrip("#")
    values = _decode(tag, ENGLISH, whole=True) or _decode(tag, SLOVENE, whole=True)
    return _encode(values, ENGLISH) if values else ""


@lru_cache(CACHE_SIZE)
def tag_from_features(part_of_speech: str, features: str) -> str:
    """As much of a tag as a part of speech and its features tell, in UD or Slovene terms."""
    given = {part_of_speech, *features.split("|")}

    def given_value(attribute: Attribute) -> Value | None:
        for value in attribute.values:
            stem = f"{attribute.slovene}={value.slovene}"
            if given & {value.ud, stem.replace(" ", "_"), stem.split()[0]} - {""}:
                return value
        return None

    for category in CATEGORIES:
        if part_of_speech in (*category.name.ud.split(), category.name.slovene):
            return _encode([category.name, *map(given_value, category.attributes)], ENGLISH)
    return ""


@lru_cache(CACHE_SIZE)
def spell_out(tag: str, language: str) -> tuple[str, str]:
    """An English tag as it is written in `language`, and in words."""
    values = _decode(tag, ENGLISH, whole=False) or []
    if language == "sl":
        return _encode(values, SLOVENE), ", ".join(value.slovene for value in values if value)
    return tag, ", ".join(value.english for value in values if value)


@lru_cache(CACHE_SIZE)
def ud_features(tag: str) -> tuple[str, str]:
    """The UPOS and FEATS that an English tag implies, with "_" for none."""
    if not tag:
        return "_", "_"
    names = [value.ud for value in _decode(tag, ENGLISH, whole=False) or [] if value and value.ud]
    names += [implied for name in names for implied in IMPLIED_FEATURES.get(name, [])]
    parts = [name.split()[0] for name in names if "=" not in name]
    features = "|".join(sorted((name for name in names if "=" in name), key=str.lower))
    return parts[-1] if parts else "X", features or "_"
