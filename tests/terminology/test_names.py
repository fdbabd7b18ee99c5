"""Finding a term by any form of its name, and its uses by the name that a person gave it."""

import pytest

from apps.terminology import glossary, services, term_work
from tests.terminology.samples import PLAIN
from tests.terminology.test_terms import change, term


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("gravitacijska sila", "Gravitacijskimi  silami"),
        ("zakon o vztrajnosti", "zakona o vztrajnosti"),
        ("kotni pospešek", "pospeška"),
        ("mišično vlakno", "mišičnih vlaken"),
        ("togo telo", "togima telesoma"),
        ("dnevno-varstveni center", "dnevno-varstvenega centra"),
        ("ion Fe3+ (aq)", "ionov Fe3+ (aq)"),
    ],
)
def test_a_search_finds_a_name_or_a_synonym_in_any_case(owner, collection, name, typed):
    collection.terms.all().delete()
    for form, synonyms in ((name, ""), ("drugo ime", f"tretje\n{name}"), ("silak", "telefon")):
        term_work.add_term(owner, collection, form, synonyms=synonyms)
    listed = glossary.terms_of(collection, glossary.TermFilter(q=typed))
    assert [one.form for one in listed] == [name, "drugo ime"]
    assert set(glossary.glossary_terms(collection, typed)) == set(listed)


@pytest.mark.parametrize("typed", [".*", "s(", "[a-z]+", "sila|", "\\", "***=", "sile " * 40])
def test_a_search_is_text(collection, typed):
    assert not glossary.terms_of(collection, glossary.TermFilter(q=typed))


def test_a_new_name_brings_its_uses_and_takes_them_away_again(owner, collection, run_jobs):
    def variants(name):
        found = dict(glossary.variants_of(term(name)))
        assert sum(found.values()) == term(name).frequency
        return found

    own = variants("težišče")
    assert change(owner, "težišče", form="imenujemo").frequency > sum(own.values())
    renamed = variants("imenujemo")
    assert renamed == own | {"imenujemo": PLAIN.count("imenujemo")}
    services.start_run(owner, collection)
    run_jobs()
    assert variants("imenujemo") == renamed
    change(owner, "imenujemo", form="Težišče")
    assert sum(variants("Težišče").values()) == sum(own.values())
