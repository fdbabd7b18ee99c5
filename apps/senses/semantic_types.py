"""What kind of thing fills a slot, suggested from its fillers through the wordnet.

sloWNet ranks no senses and has stray ones, so one word proves little. A type is suggested only
where several fillers agree on it, and they make up a good part of the slot.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from math import sqrt

from django.utils.translation import gettext_lazy as _

from apps.lexicon.labeller.word_classes import FILLERS
from apps.senses.home import site_wordnet
from apps.senses.wordnet import Wordnet

TYPES = {
    "person": _("person"),
    "institution": _("institution"),
    "animal": _("animal"),
    "plant": _("plant"),
    "body_part": _("body part"),
    "thing": _("thing"),
    "substance": _("substance"),
    "food": _("food or drink"),
    "place": _("place"),
    "event": _("event or activity"),
    "time": _("time"),
    "quantity": _("quantity"),
    "money": _("money"),
    "information": _("information"),
    "abstract": _("abstract"),
}
# Nouns of Princeton WordNet 3.0. A synset has the type of the nearest of them above it.
ROOTS = {
    "00007846": "person",
    "07942152": "person",  # people
    "02472293": "person",  # homo, which is under the animals
    "07970406": "person",  # family
    "07950920": "institution",  # social group
    "00015388": "animal",
    "00017222": "plant",
    "12992868": "plant",  # fungus
    "05220461": "body_part",
    "05216365": "body_part",  # body
    "00021939": "thing",  # artifact
    "00019128": "thing",  # natural object
    "00020827": "substance",  # matter
    "00019613": "substance",
    "03247620": "substance",  # drug
    "00021265": "food",
    "07555863": "food",  # solid food
    "00027167": "place",  # location
    "02913152": "place",  # building
    "03546340": "place",  # housing
    "02735688": "place",  # area of a building
    "03315023": "place",  # facility
    "04564698": "place",  # way
    "09287968": "place",  # geological formation
    "09225146": "place",  # body of water
    "09334396": "place",  # land
    "00029378": "event",
    "00029677": "event",  # process
    "15113229": "time",  # time period
    "15154774": "time",  # time unit
    "15180528": "time",  # point in time
    "00028270": "time",
    "00033615": "quantity",  # measure
    "00032613": "money",  # possession
    "13372961": "money",  # medium of exchange
    "13604718": "money",  # monetary unit
    "00033020": "information",  # communication
    "05816287": "information",
    "00002137": "abstract",
    "00034213": "abstract",  # phenomenon
}
CLASSES = {
    "person": "person",
    "body_of_people": "institution",
    "body": "body_part",
    "event": "event",
    "period": "time",
    "date": "time",
    "text": "information",
}
# Common words, whose usual sense the wordnet would bury: it has “knjiga” mostly as an object.
LISTED = {word: CLASSES[name] for word, name in FILLERS.items() if name in CLASSES}
LISTED |= dict.fromkeys(("jaz", "ti", "kdor", "marsikdo"), "person")
# These stand for anything, though the wordnet knows some as a letter, a number or a name.
ANYTHING = frozenset("on ta tisti oni se ki kateri kaj kar nekaj nič ves vsak drug en eden".split())
NAMED = ("person", "institution", "place")  # Medved is no animal
LEAST_FILLERS = 3  # that are likely of the type
LEAST_SHARE = 0.25  # of the slot
LEAST_ABSTRACT = 0.7  # nearly every noun has some abstract sense
LEAST_COVERED = 0.6  # by the suggested types together


def suggest_types(fillers: Mapping[str, int]) -> list[str]:
    """Codes of TYPES for a slot's lemmas and their uses, the commonest first; often none."""
    wordnet = site_wordnet()
    return types_of_slot(fillers, wordnet) if wordnet else []


def types_of_slot(fillers: Mapping[str, int], wordnet: Wordnet) -> list[str]:
    senses = {word: found for word in fillers if (found := _types_of_word(word, wordnet))}
    weights = {word: sqrt(fillers[word]) for word in senses}  # one word is not the whole slot
    alone = {word: _as_shares(counts) for word, counts in senses.items()}
    in_slot = _slot_shares(alone, weights)
    # Among doctors and pupils a “model” is a person: each word is read again, by its company.
    in_company = {
        word: _as_shares({code: share * in_slot[code] for code, share in shares.items()})
        for word, shares in alone.items()
    }
    shares = _slot_shares(in_company, weights)
    chosen = [
        code
        for code, share in sorted(shares.items(), key=lambda pair: (-pair[1], pair[0]))
        if share >= (LEAST_ABSTRACT if code == "abstract" else LEAST_SHARE)
        and sum(word.get(code, 0) >= 0.5 for word in alone.values()) >= LEAST_FILLERS
    ]
    return chosen if sum(shares[code] for code in chosen) >= LEAST_COVERED else []


def type_shares(word: str, wordnet: Wordnet) -> dict[str, float]:
    return _as_shares(_types_of_word(word, wordnet))


def _as_shares(amounts: Mapping[str, float]) -> dict[str, float]:
    total = sum(amounts.values())
    return {code: amount / total for code, amount in amounts.items()}


def _slot_shares(words: dict[str, dict[str, float]], weights: dict[str, float]) -> dict[str, float]:
    amounts: defaultdict[str, float] = defaultdict(float)
    for word, shares in words.items():
        for code, share in shares.items():
            amounts[code] += share * weights[word]
    return _as_shares(amounts)


def _types_of_word(word: str, wordnet: Wordnet) -> Counter[str]:
    """How many of a noun's senses have each type."""
    if word in LISTED:
        return Counter([LISTED[word]])
    if word in ANYTHING or len(word) < 2 or not word.isalpha():
        return Counter()
    codes = [_type_of_synset(synset, wordnet) for synset in wordnet.lookup(word, "N")]
    return Counter(code for code in codes if code in NAMED or (code and word.islower()))


def _type_of_synset(synset: str, wordnet: Wordnet) -> str:
    offsets = (link.removesuffix("-n") for link in (synset, *wordnet.hypernyms(synset)))
    return next((ROOTS[offset] for offset in offsets if offset in ROOTS), "")
