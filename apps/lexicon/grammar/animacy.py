"""Whether a word stands for people or for things: *kdo* or *kaj*."""

import re
from functools import lru_cache

from apps.corpora.tags import Tag, read_tag

PERSON, THING, EITHER = "person", "thing", "either"
BODY = "body"  # of people: it acts as they do, but is also a place or a thing
LIKELY_THING = "likely thing"  # a noun with no sign of being a person, as most are not
PERSONAL_PRONOUNS = frozenset("jaz ti kdo nekdo nihče vsakdo marsikdo kdor kdorkoli".split())
# People whose endings do not tell.
PEOPLE = frozenset(
    """človek otrok oseba ženska moški mož žena mati mama oče ata starš sin hči hčerka brat sestra
    babica dedek stric teta vnuk fant dekle deklica punca gospod gospa dama sosed soseda gost kmet
    kralj kraljica cesar knez vojvoda grof car papež škof bog župan minister šef vodja sodnik
    član članica kolega kolegica avtorica prijateljica učiteljica igralka pevka predsednica
    ministrica direktorica zdravnica bolnica učenka študentka študent dijak vojak junak strokovnjak
    rojak trener partner avtor direktor profesor doktor inšpektor organizator investitor mentor
    režiser inženir pilot kandidat pacient klient agent arhitekt filozof fotograf pesnik kupec
    učenec poslanec pevec lovec borec trgovec znanec tujec govorec tvorec vernik zdravnik bolnik
    predsednik uporabnik lastnik znanstvenik predstavnik potnik uradnik voznik športnik umetnik
    glasbenik sorodnik naslednik nasprotnik sovražnik zaveznik duhovnik odvetnik urednik naročnik
    potrošnik podjetnik uslužbenec udeleženec posameznik mladostnik najstnik bralec igralec
    gledalec poslušalec obiskovalec prebivalec raziskovalec prevajalec izvajalec proizvajalec
    tekmovalec delodajalec delavec sodelavec državljan meščan domačin novinar slikar gospodar
    vladar kipar pisar žrtev priča
    ded menih sodnica tožnica gospodična ujetnik lakaj čuvaj policaj""".split()
)
BODIES = frozenset(
    """stranka družina narod ljudstvo javnost občinstvo množica vlada država občina podjetje družba
    banka sodišče policija vojska ministrstvo komisija odbor parlament uprava oblast organizacija
    društvo klub ekipa moštvo agencija zavod univerza služba skupina unija zveza banda""".split()
)
PERSONAL_ENDING = re.compile(r".{2}(telj|[aiou]log|[cčklnrs]ist)$")
THING_ENDINGS = {
    "f": re.compile(r"([^ai]|ija|ba|ina|ura|nja|ika|oda|eda|ava|ota)$"),
    "m": re.compile(r"(izem|ček|tek|vek|pek|mek|nek|ment|aj|ij|od|op|is|es|em|am|ol|ok)$"),
    "n": re.compile(""),
}
DOUBTFUL_ENDING = re.compile(r"([^lv]ec|[aeiv]lec|nik|ar|er|or|ant|ent)$")  # lovec, lonec


@lru_cache(2**16)
def animacy_of(lemma: str, code: str) -> str:
    tag = read_tag(code)
    if tag.is_noun:
        return _of_noun(lemma.lower(), tag)
    if not tag.is_pronoun:
        return EITHER
    if lemma in PERSONAL_PRONOUNS or tag.is_reflexive_pronoun or tag.is_of_speakers:
        return PERSON
    if tag.is_neuter and tag.is_singular and not tag.is_personal_pronoun:  # to, kaj, vse
        return THING
    return EITHER


def _of_noun(lemma: str, tag: Tag) -> str:
    if tag.is_animate or lemma in PEOPLE:
        return PERSON
    if lemma in BODIES:
        return BODY
    if tag.is_inanimate:
        return THING
    if tag.is_proper_noun:
        return EITHER
    if tag.gender == "m" and PERSONAL_ENDING.search(lemma):
        return PERSON
    if tag.gender == "m" and DOUBTFUL_ENDING.search(lemma):
        return EITHER
    ending = THING_ENDINGS.get(tag.gender)
    return THING if ending and ending.search(lemma) else LIKELY_THING
