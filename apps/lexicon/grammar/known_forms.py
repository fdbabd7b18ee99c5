"""The forms that Slovene has, in the notation of `forms.py`."""

CASES = ("1", "2", "3", "4", "5", "6")
PREPOSITIONS = {  # with the cases that each governs
    "blizu": "2", "brez": "2", "čez": "4", "do": "2", "iz": "2", "izmed": "2", "iznad": "2",
    "izpod": "2", "izpred": "2", "izven": "2", "izza": "2", "k": "3", "kljub": "3", "med": "46",
    "mimo": "2", "na": "45", "nad": "46", "namesto": "2", "nasproti": "3", "o": "5", "ob": "45",
    "od": "2", "okoli": "2", "okrog": "2", "po": "45", "pod": "46", "poleg": "2", "pred": "46",
    "prek": "2", "preko": "2", "pri": "5", "proti": "3", "razen": "2", "skozi": "4", "sredi": "2",
    "v": "45", "vzdolž": "2", "z": "26", "za": "246", "zaradi": "2", "znotraj": "2", "zoper": "4",
    "zunaj": "2", "glede": "2", "konec": "2", "spričo": "2", "navkljub": "3", "onkraj": "2",
    "onstran": "2", "zraven": "2", "vrh": "2",
}  # fmt: skip
CONJUNCTIONS = (
    "da",
    "ali",
    "če",
    "ko",
    "ker",
    "kako",
    "kot",
    "kakor",
    "naj",
    "čeprav",
    "kadar",
    "preden",
    "dokler",
)
WITH_PREPOSITION = tuple(
    f"{preposition}+{case}" for preposition, cases in PREPOSITIONS.items() for case in cases
)
KNOWN_FORMS = (
    *CASES,
    *WITH_PREPOSITION,
    *("kot+1", "kot+4", "kakor+1", "kakor+4"),
    *CONJUNCTIONS,
    *("clause", "inf", "sup", "adj1", "adj4", "adv"),
)
