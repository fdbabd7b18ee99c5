import pytest

from apps.corpora.tags import case_number, english_tag, spell_out, tag_from_features


def test_every_published_tag_is_read_in_both_languages(data):
    cases = ["nominative", "genitive", "dative", "accusative", "locative", "instrumental"]
    for line in (data / "tags/msd-human-sl.tbl").read_text().splitlines():
        _, english, words, features, slovene, *_ = line.split("\t")
        assert english_tag(english) == english_tag(slovene) == english
        assert spell_out(english, "sl")[0] == slovene
        assert spell_out(english, "en")[1].count(",") == features.count("=")
        assert case_number(english) == "".join(
            str(n) for n, case in enumerate(cases, 1) if case in words
        )


@pytest.mark.parametrize(
    ("tag", "english"),
    [
        ("Sl", "Sl"),
        ("Slmei", "Npmsn"),
        ("Vp", "Cc"),
        ("Z", "Z"),
        ("msd:Somei", "Ncmsn"),
        ("M", "I"),
        ("NN", ""),
        ("", ""),
    ],
)
def test_clashing_letters(tag, english):
    assert english_tag(tag) == english


def test_a_tag_is_spelled_out():
    assert spell_out("Ncfsa", "en") == ("Ncfsa", "noun, common, feminine, singular, accusative")
    assert spell_out("Ncfsa", "sl") == (
        "Sozet",
        "samostalnik, občno ime, ženski spol, ednina, tožilnik",
    )


@pytest.mark.parametrize(
    ("upos", "features", "tag"),
    [
        ("NOUN", "Case=Dat|Gender=Masc|Number=Sing", "Ncmsd"),
        ("samostalnik", "sklon=dajalnik|spol=moški|vrsta=občno_ime|število=ednina", "Ncmsd"),
        ("VERB", "Aspect=Perf|Gender=Fem|Number=Sing|VerbForm=Part", "Vmep-sf"),
        ("PRON", "PronType=Prs|Reflex=Yes|Variant=Short", "Px------y"),
        ("_", "_", ""),
    ],
)
def test_features_stand_in_for_a_tag(upos, features, tag):
    assert tag_from_features(upos, features) == tag
