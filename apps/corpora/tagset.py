"""The MULTEXT-East tagset for Slovene: each code in English and Slovene, and its UD feature."""

from typing import NamedTuple


class Value(NamedTuple):
    codes: str  # the English letter, then the Slovene one
    english: str
    slovene: str
    ud: str = ""


class Attribute(NamedTuple):
    slovene: str
    values: tuple[Value, ...]


class Category(NamedTuple):
    name: Value
    shortest: int  # the least length of a whole tag, which tells English `Sl` from Slovene `Sl…`
    attributes: tuple[Attribute, ...] = ()


def _attribute(slovene: str, *values: tuple[str, ...]) -> Attribute:
    return Attribute(slovene, tuple(Value(*value) for value in values))


GENDER = _attribute(
    "spol",
    ("mm", "masculine", "moški spol", "Gender=Masc"),
    ("fz", "feminine", "ženski spol", "Gender=Fem"),
    ("ns", "neuter", "srednji spol", "Gender=Neut"),
)
NUMBER = _attribute(
    "število",
    ("se", "singular", "ednina", "Number=Sing"),
    ("dd", "dual", "dvojina", "Number=Dual"),
    ("pm", "plural", "množina", "Number=Plur"),
)
CASE = _attribute(
    "sklon",
    ("ni", "nominative", "imenovalnik", "Case=Nom"),
    ("gr", "genitive", "rodilnik", "Case=Gen"),
    ("dd", "dative", "dajalnik", "Case=Dat"),
    ("at", "accusative", "tožilnik", "Case=Acc"),
    ("lm", "locative", "mestnik", "Case=Loc"),
    ("io", "instrumental", "orodnik", "Case=Ins"),
)
PERSON = _attribute(
    "oseba",
    ("1p", "first person", "prva oseba", "Person=1"),
    ("2d", "second person", "druga oseba", "Person=2"),
    ("3t", "third person", "tretja oseba", "Person=3"),
)
DEFINITENESS = _attribute(
    "določnost",
    ("nn", "indefinite", "nedoločna oblika", "Definite=Ind"),
    ("yd", "definite", "določna oblika", "Definite=Def"),
)
ASPECT = _attribute(
    "vid",
    ("ed", "perfective", "dovršni", "Aspect=Perf"),
    ("pn", "imperfective", "nedovršni", "Aspect=Imp"),
    ("bv", "biaspectual", "dvovidski"),
)
ASPECTS = {value.codes[0]: value.english for value in ASPECT.values}


def _degree(comparative: str) -> Attribute:
    return _attribute(
        "stopnja",
        ("pn", "positive", "nedoločeno", "Degree=Pos"),
        (comparative, "comparative", "primernik", "Degree=Cmp"),
        ("ss", "superlative", "presežnik", "Degree=Sup"),
    )


NOUN = (
    _attribute(
        "vrsta", ("co", "common", "občno ime", "NOUN"), ("pl", "proper", "lastno ime", "PROPN")
    ),
    GENDER,
    NUMBER,
    CASE,
    _attribute(
        "živost",
        ("nn", "inanimate", "neživo", "Animacy=Inan"),
        ("yd", "animate", "živo", "Animacy=Anim"),
    ),
)
VERB = (
    _attribute("vrsta", ("mg", "main", "glavni", "VERB"), ("ap", "auxiliary", "pomožni", "AUX")),
    ASPECT,
    _attribute(
        "oblika",
        ("nn", "infinitive", "nedoločnik", "VerbForm=Inf"),
        ("um", "supine", "namenilnik", "VerbForm=Sup"),
        ("pd", "participle", "deležnik", "VerbForm=Part"),
        ("rs", "present", "sedanjik", "Tense=Pres"),
        ("mv", "imperative", "velelnik", "Mood=Imp"),
        ("fp", "future", "prihodnjik", "Tense=Fut"),
        ("cg", "conditional", "pogojnik", "Mood=Cnd"),
    ),
    PERSON,
    NUMBER,
    GENDER,
    _attribute(
        "nikalnost",
        ("nn", "not negated", "nezanikani", "Polarity=Pos"),
        ("yd", "negated", "zanikani", "Polarity=Neg"),
    ),
)
ADJECTIVE = (
    _attribute(
        "vrsta",
        ("ss", "possessive", "svojilni", "Poss=Yes"),
        ("pd", "participle", "deležniški", "VerbForm=Part"),
        ("gp", "general", "splošni", "ADJ"),
    ),
    _degree("cp"),
    GENDER,
    NUMBER,
    CASE,
    DEFINITENESS,
)
ADVERB = (
    _attribute(
        "vrsta",
        ("rd", "participle", "deležje", "VerbForm=Conv"),
        ("gs", "general", "splošni", "ADV"),
    ),
    _degree("cr"),
)
PRONOUN = (
    _attribute(
        "vrsta",
        ("xp", "reflexive", "povratni", "Reflex=Yes"),
        ("ss", "possessive", "svojilni", "Poss=Yes"),
        ("po", "personal", "osebni", "PronType=Prs"),
        ("dk", "demonstrative", "kazalni", "PronType=Dem"),
        ("rz", "relative", "oziralni", "PronType=Rel"),
        ("gc", "general", "celostni", "PronType=Tot"),
        ("qv", "interrogative", "vprašalni", "PronType=Int"),
        ("in", "indefinite", "nedoločni", "PronType=Ind"),
        ("zl", "negative", "nikalni", "PronType=Neg"),
    ),
    PERSON,
    GENDER,
    NUMBER,
    CASE,
    _attribute(
        "število_svojine",
        ("se", "singular owner", "ednina svojine", "Number[psor]=Sing"),
        ("dd", "dual owner", "dvojina svojine", "Number[psor]=Dual"),
        ("pm", "plural owner", "množina svojine", "Number[psor]=Plur"),
    ),
    _attribute(
        "spol_svojine",
        ("mm", "masculine owner", "moški spol svojine", "Gender[psor]=Masc"),
        ("fz", "feminine owner", "ženski spol svojine", "Gender[psor]=Fem"),
        ("ns", "neuter owner", "srednji spol svojine", "Gender[psor]=Neut"),
    ),
    _attribute(
        "naslonskost",
        ("yk", "clitic", "klitična oblika", "Variant=Short"),
        ("bz", "bound", "navezna oblika", "Variant=Bound"),
    ),
)
NUMERAL = (
    _attribute(
        "zapis",
        ("da", "digit", "arabski", "NumForm=Digit"),
        ("rr", "roman", "rimski", "NumForm=Roman"),
        ("lb", "letter", "besedni", "NumForm=Word"),
    ),
    _attribute(
        "vrsta",
        ("cg", "cardinal", "glavni", "NumType=Card"),
        ("ov", "ordinal", "vrstilni", "NumType=Ord"),
        ("pz", "pronominal", "zaimkovni"),
        ("sd", "special", "drugi"),
    ),
    GENDER,
    NUMBER,
    CASE,
    DEFINITENESS,
)
CONJUNCTION = (
    _attribute(
        "vrsta",
        ("cp", "coordinating", "priredni", "CCONJ"),
        ("sd", "subordinating", "podredni", "SCONJ"),
    ),
)
RESIDUAL = (
    _attribute(
        "vrsta",
        ("fj", "foreign", "tujejezično", "Foreign=Yes"),
        ("tt", "typo", "tipkarska napaka"),
        ("ww", "web", "splet"),
        ("ee", "emoticon", "emotikon"),
        ("hh", "hashtag", "ključnik"),
        ("aa", "at sign", "afna"),
        ("pp", "program", "program"),
    ),
)

CATEGORIES = (
    Category(Value("NS", "noun", "samostalnik", "NOUN PROPN"), 5, NOUN),
    Category(Value("VG", "verb", "glagol", "VERB AUX"), 4, VERB),
    Category(Value("AP", "adjective", "pridevnik", "ADJ"), 6, ADJECTIVE),
    Category(Value("RR", "adverb", "prislov", "ADV"), 1, ADVERB),
    Category(Value("PZ", "pronoun", "zaimek", "PRON DET"), 2, PRONOUN),
    Category(Value("MK", "numeral", "števnik", "NUM"), 3, NUMERAL),
    Category(Value("SD", "preposition", "predlog", "ADP"), 2, (CASE,)),
    Category(Value("CV", "conjunction", "veznik", "CCONJ SCONJ"), 2, CONJUNCTION),
    Category(Value("QL", "particle", "členek", "PART"), 1),
    Category(Value("IM", "interjection", "medmet", "INTJ"), 1),
    Category(Value("YO", "abbreviation", "okrajšava"), 1),
    Category(Value("XN", "residual", "neuvrščeno", "X SYM"), 1, RESIDUAL),
    Category(Value("ZU", "punctuation", "ločilo", "PUNCT"), 1),
)
