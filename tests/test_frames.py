from collections import Counter

import pytest

from apps.corpora.formats.reader import read_sentences
from apps.lexicon.grammar import headwords
from apps.lexicon.grammar.extraction import extract_uses
from apps.lexicon.grammar.frames import Variant
from apps.lexicon.grammar.inflection import third_person, verb_of
from tests.samples import LETTER, NO_LETTER, WAITING, conllu

BUILT = "Hiša/hiša/Ncfsn/3/nsubj/3:PAT se/se/Px------y/3/expl gradi/graditi/Vmpr3s/0/root"


def forms_of(use):
    return " ".join(argument.form for argument in use.arguments)


def traits_of(use):
    traits = "se si negated passive implied_subject".split()
    return " ".join(name for name in traits if getattr(use.variant, name))


@pytest.fixture
def uses(write):
    def uses(sentence, unframed=None):
        (read,) = read_sentences(write("a.conllu", conllu(sentence)))
        return extract_uses(read, Counter() if unframed is None else unframed)

    return uses


@pytest.mark.parametrize(
    ("sentence", "roles", "forms", "traits"),
    [
        (LETTER, "ACT PAT REC", "1 4 3", ""),
        (NO_LETTER, "PAT REC", "2 3", "negated implied_subject"),
        (WAITING, "PAT", "na+4", "implied_subject"),
        (BUILT, "PAT", "1", "se passive"),
        ("Vem/vedeti/Vmpr1s/0/root da/da/Cs/3/mark spi/spati/Vmpr3s/1/ccomp/1:PAT", "PAT", "da", "implied_subject"),
        ("Pet/pet/Mlc-pn/2/nummod ljudi/človek/Ncmpg/3/nsubj/3:ACT spi/spati/Vmpr3s/0/root", "ACT", "1", ""),
        ("Včeraj/včeraj/Rgp/2/advmod/2:TIME deževalo/deževati/Vmpp-sn/0/root tu/tu/Rgp/2/advmod/2:LOC zjutraj/zjutraj/Rgp/2/advmod/2:TIME", "LOC TIME TIME", "adv adv adv", ""),
        ("Ne/ne/Q bojim/bati/Vmpr1s se/se/Px------y s/s/Si tem/ta/Pd-msi psom/pes/Ncmsi/_/_/2:ACMP", "ACMP", "z+6", "se negated implied_subject"),
    ],
)  # fmt: skip
def test_a_frame(uses, sentence, roles, forms, traits):
    use = uses(sentence)[0]
    assert (use.variant.roles, forms_of(use), traits_of(use)) == (roles, forms, traits)


def test_negation_reaches_an_infinitive(uses):
    modal, verb = uses(
        "Ne/ne/Q/2/advmod morem/moči/Vmpr1s/0/root najti/najti/Vmen/2/xcomp/2:MODAL ključa/ključ/Ncmsg/3/obj/3:PAT"
    )
    assert forms_of(modal) == "inf"
    assert verb.variant.negated


@pytest.mark.parametrize(
    ("sentence", "met", "basic"),
    [
        ("skrbi/skrbeti/Vmpr3s/0/root zame/zame/Pp1-sa--b/1/obj/1:PAT", "za+4", "za+4"),
        ("Vanjo/vanj/Pp3fsa--b/2/obl/2:GOAL gre/iti/Vmbr3s/0/root", "v+4", "v+4"),
        ("gre/iti/Vmbr3s/0/root nadenj/nadenj/Pp3msa--b/1/obl/1:GOAL", "nad+4", "nad+4"),
        ("Z/z/Si/2/case Johnom/John/Npmsi/4/obl Sampsonom/Sampson/Npmsi/2/flat:name/4:REC govorim/govoriti/Vmpr1s/0/root", "z+6", "z+6"),
        ("Štirideset/štirideset/Mlc-pn/3/advmod jih/on/Pp3mpg--y/3/nsubj/3:ACT sodeluje/sodelovati/Vmpr3s/0/root", "2", "1"),
        ("Pride/priti/Vmer3s/0/root toliko/toliko/Rgp/3/advmod mladih/mlad/Agpmpg/1/nsubj/1:ACT", "adj1", "1"),
        ("Mrgoli/mrgoleti/Vmpr3s/0/root kuščarjev/kuščar/Ncmpg/1/nsubj/1:ACT", "2", "2"),
        ("Ima/imeti/Vmpr3s-n/0/root jih/on/Pp3mpg--y/1/obj/1:PAT pet/pet/Mlc-pa/1/obl", "2", "4"),
        ("Pomaga/pomagati/Vmbr3s/0/root umirajočim/umirajoč/Appmpd/1/iobj/1:REC", "adj3", "3"),
        ("deležna/deležen/Agpfsn/0/root dovolj/dovolj/Rgp/3/det šolanja/šolanje/Ncnsg/1/obj/1:PAT", "2", "2"),
        ("Ima/imeti/Vmpr3s-n/0/root dovolj/dovolj/Rgp/3/det časa/čas/Ncmsg/1/obj/1:PAT", "4", "4"),
        ("ni/biti/Va-r3s-y/3/aux bil/biti/Va-p-sm/3/cop dolžan/dolžen/Agpmsnn/0/root omogočiti/omogočiti/Vmen/3/ccomp zagovora/zagovor/Ncmsg/4/obj/4:PAT", "2", "4"),
        ("ni/biti/Va-r3s-y/0/modra dolžan/dolžen/Agpmsnn/1/dol omogočiti/omogočiti/Vmen/2/dve zagovora/zagovor/Ncmsg/3/dve/3:PAT", "2", "4"),
        ("Buč/buča/Ncfpg/4/obj/4:PAT ni/biti/Va-r3s-y/3/cop težko/težko/Rgp/0/root gojiti/gojiti/Vmpn/3/csubj", "2", "4"),
    ],
)  # fmt: skip
def test_a_form_and_its_basic_form(uses, sentence, met, basic):
    (argument,) = uses(sentence)[-1].arguments
    assert (argument.form, argument.basic_form) == (met, basic)


@pytest.mark.parametrize(("governor", "clitics"), [("morati", ["", "se"]), ("bati", ["se", ""])])
def test_se_is_the_infinitives_under_a_modal_verb(uses, governor, clitics):
    found = uses(f"se/se/Px------y/2/expl x/{governor}/Vmpr3p/0/root umikati/umikati/Vmpn/2/xcomp")
    assert [use.clitic for use in found] == clitics


def test_a_participle_passive(uses):
    copula, participle, verb = uses(
        "Pismo/pismo/Ncnsn/3/nsubj/2:PAT je/biti/Va-r3s-n/3/cop napisano/napisan/Appnsn/0/root/2:RESLT lepo/lepo/Rgp/3/advmod/3:MANN"
    )
    assert (forms_of(copula), traits_of(copula)) == ("1 adj1", "passive")
    assert (participle.lemma, traits_of(participle)) == (("napisan", "A"), "passive")
    assert (verb.lemma, traits_of(verb), verb.slots) == (("napisati", "V"), "passive", "4 MANN:adv")
    assert copula.slots == "adj1"


@pytest.mark.parametrize(
    ("sentence", "subjects"),
    [
        ("Ljudje/človek/Ncmpn/2/nsubj/3:ACT začnejo/začeti/Vmer3p/0/root kričati/kričati/Vmpn/2/xcomp/2:MWPRED", "shared overt"),
        ("Ljudje/človek/Ncmpn/2/nsubj/2:ACT začnejo/začeti/Vmer3p/0/root kričati/kričati/Vmpn/2/xcomp/2:MWPRED", "overt shared"),
        ("Ana/Ana/Npfsn/2/nsubj/2:ACT dovoli/dovoliti/Vmer3s/0/root mu/on/Pp3msd--y/2/iobj spati/spati/Vmpn/2/xcomp", "overt implied"),
        ("delo/delo/Ncnsn/0/root ki/ki/Cs/4/mark me/jaz/Pp1-sa--y/4/obj/4:PAT čaka/čakati/Vmpr3s/1/acl", "shared"),
        ("žena/žena/Ncfsn/0/root ki/ki/Cs/4/mark ga/on/Pp3msa--y/4/obj/4:PAT čaka/čakati/Vmpr3s/1/acl", "shared"),
        ("vlak/vlak/Ncmsn/0/root ki/ki/Cs/4/mark ga/on/Pp3msa--y/4/obj/4:PAT čaka/čakati/Vmpr3s/1/acl", "implied"),
        ("Ana/Ana/Npfsn/2/nsubj/2:ACT pride/priti/Vmer3s/0/root in/in/Cc/4/cc sede/sesti/Vmer3s/2/conj", "overt shared"),
        ("Zebe/zebsti/Vmpr3s/0/root me/jaz/Pp1-sa--y/1/obj/1:ACT", "none"),
        ("Postal/postati/Vmep-sm/0/root sem/biti/Va-r1s-n/1/aux vojak/vojak/Ncmsn/1/xcomp/1:PAT", "implied"),
    ],
)  # fmt: skip
def test_where_a_subject_stands(uses, sentence, subjects):
    assert " ".join(use.variant.subject for use in uses(sentence)) == subjects


@pytest.mark.parametrize(
    ("sentence", "headword", "slots"),
    [
        (BUILT, "graditi", "4"),
        ("Stanje/stanje/Ncnsn/3/nsubj/3:PAT se/se/Px------y/3/expl poslabša/poslabšati/Vmer3s/0/root", "poslabšati se", ""),
        ("Delo/delo/Ncnsn/4/nsubj/4:PAT se/se/Px------y/4/expl je/biti/Va-r3s-n/4/aux končalo/končati/Vmep-sn/0/root", "končati se", ""),
        ("Otrok/otrok/Ncmsn/3/nsubj/3:PAT se/se/Px------y/3/expl umiva/umivati/Vmpr3s/0/root", "umivati se", ""),
        ("Izbira/izbira/Ncfsn/3/nsubj/3:PAT se/se/Px------y/3/expl zdi/zdeti/Vmpr3s/0/root lepa/lep/Agpfsn/3/xcomp/3:RESLT", "zdeti se", "adj1"),
        ("Ve/vedeti/Vmpr3s/0/root se/se/Px------y/1/expl da/da/Cs/4/mark spi/spati/Vmpr3s/1/ccomp/1:RESLT", "vedeti", "da"),
        ("Želim/želeti/Vmpr1s/0/root si/se/Px---d--y/1/iobj/1:REC mir/mir/Ncmsan/1/obj/1:PAT", "želeti si", "4"),
    ],
)  # fmt: skip
def test_whose_a_clitic_is(uses, sentence, headword, slots):
    use = uses(sentence)[0]
    assert (f"{use.lemma[0]} {use.clitic}".strip(), use.slots) == (headword, slots)


def test_a_name_keeps_its_capital_and_a_clause_has_no_filler(uses):
    use = uses(
        "Ana/Ana/Npfsn/2/nsubj/2:ACT ve/vedeti/Vmpr3s/0/root da/da/Cs/5/mark je/biti/Va-r3s-n/5/cop lepo/lep/Agpnsn/2/ccomp/2:PAT"
    )[0]
    assert [argument.filler for argument in use.arguments] == ["Ana", ""]


@pytest.mark.parametrize(
    "pair",
    "zgrajen:zgraditi odprt:odpreti izveden:izvesti izražen:izraziti spuščen:spustiti dosežen:doseči razvit:razviti viden:videti ubit:ubiti vržen:vreči najden:najti izrazit: znan: neopažen:".split(),
)
def test_the_verb_of_a_participle(pair):
    participle, verb = pair.split(":")
    assert verb_of(participle) == verb


@pytest.mark.parametrize(
    "pair",
    "iti:gre biti:je imeti:ima pisati:piše zaposliti:zaposli plesati:pleše guglati:gugla odbiti:odbije nagniti:nagne uiti:uide poraziti:porazi".split(),
)
def test_the_third_person(pair):
    verb, present = pair.split(":")
    assert third_person(verb) == present


def test_every_link_gives_a_slot_or_a_reason(uses):
    unframed = Counter()
    (use,) = uses(
        "a/a/Ncmsn/_/_/0:ACT b/b/Q/_/_/1:PAT c/c/Vmen/_/_/3:PAT d/d/Q/_/_/3:LOC,3:LOC e/e/Q/_/_/AIM f/_/Vmen g/g/Q/_/_/6:ACT",
        unframed,
    )
    assert use.variant.roles == "LOC"
    assert unframed == dict.fromkeys(
        ["root", "part_of_speech", "itself", "repeated", "no_predicate", "no_lemma"], 1
    )


def test_a_main_verb_without_links_is_a_use_without_a_frame(uses):
    (use,) = uses("Je/biti/Va-r3s-n spal/spati/Vmpp-sm")
    assert (use.lemma, use.variant.roles, use.aspect) == (("spati", "V"), "", "p")


def test_variants_fold():
    negated, passive = (
        Variant("PAT", negated=True, subject="implied"),
        Variant("PAT", se=True, passive=True),
    )
    assert (negated.frame, passive.frame) == ("PAT", "se PAT")
    assert negated.folded_frame == passive.folded_frame == "ACT PAT"


def test_alphabetical_order():
    words = ["cveteti", "čakati", "Čehov", "dati", "sušiti", "šteti", "zeti", "zvoniti", "žeti"]
    assert sorted(set(words), key=headwords.sort_key) == words


def test_stress_goes_and_carons_stay():
    assert [
        headwords.unstressed(w) for w in ("napísati", "žéti", "dŕgniti", "ćufati", "bọ̑jen")
    ] == ["napisati", "žeti", "drgniti", "ćufati", "bojen"]
    assert headwords.search_key(" ČÁKATI se") == "cakati"


@pytest.mark.parametrize(
    ("sentence", "slots"),
    [
        ("Pridi/priti/Vmem2s/4/ccomp ,/,/Z/4/punct «/«/Z/4/punct reče/reči/Vmer3s/0/root Ana/Ana/Npfsn/4/nsubj/4:ACT", "clause"),
        ("h/k/Sd/2/case kateremu/kateri/Pq-msd/3/obl gredo/iti/Vmbr3p/0/root zjutraj/zjutraj/Rgp/3/advmod/3:TIME", "k+3"),
        ("Vidim/videti/Vmbr1s/0/root enega/en/Mlpmsa/1/obj od/od/Sg/4/case stolpov/stolp/Ncmpg/2/nmod/1:PAT", "4"),
        ("Dobim/dobiti/Vmer1s/0/root okoli/okoli/Sg/4/case sto/sto/Mlc-pg/4/nummod evrov/evro/Ncmpg/1/obj/1:PAT", "4"),
        ("Grem/iti/Vmbr1s/0/root na/na/Sa/3/case jug/jug/Ncmsan/1/obl/1:GOAL v/v/Sa/5/case Rim/Rim/Npmsan/1/obl/1:GOAL", "GOAL:na+4"),
    ],
)  # fmt: skip
def test_the_slots_of_a_use(uses, sentence, slots):
    assert uses(sentence)[-1].slots == slots
