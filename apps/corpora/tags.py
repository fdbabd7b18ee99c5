"""Reading and spelling out morphosyntactic tags. The site stores the English tag."""

from functools import lru_cache

from apps.corpora.tagset import CASE, CATEGORIES, Attribute, Value

ENGLISH, SLOVENE = 0, 1
CASE_NUMBERS = {value.codes[ENGLISH]: str(number) for number, value in enumerate(CASE.values, 1)}
CASE_PLACES = {
    category.name.codes[ENGLISH]: category.attributes.index(CASE) + 1
    for category in CATEGORIES
    if CASE in category.attributes
}
CACHE_SIZE = 8192  # the tagset has 1,900 tags in each language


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
def case_number(tag: str) -> str:
    """The case of an English tag, "1" (nominative) to "6" (instrumental); else ""."""
    place = CASE_PLACES.get(tag[:1])
    return CASE_NUMBERS.get(tag[place : place + 1], "") if place else ""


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
    names = [value.ud for value in _decode(tag, ENGLISH, whole=False) or [] if value and value.ud]
    parts = [name.split()[0] for name in names if "=" not in name]
    features = "|".join(sorted((name for name in names if "=" in name), key=str.lower))
    return parts[-1] if parts else "X" if tag else "_", features or "_"
