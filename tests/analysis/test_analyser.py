import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
import spacy
from spacy.tokens import Doc

from apps.common.errors import MissingModel
from apps.corpora.analysis import pipeline
from apps.corpora.analysis.analyser import Analyser, _load
from apps.corpora.formats.reader import read_sentences
from apps.corpora.formats.trees import token_in_cycle
from apps.corpora.sentences import ROOT, Sentence, Tree
from tests.terminology.samples import SENTENCES

pytestmark = pytest.mark.one_database
TEXTS = [sentence.text for sentence in SENTENCES]


def bare(forms):
    return Sentence("", forms, [""] * len(forms), [""] * len(forms), "1" * len(forms))


def test_paragraphs_get_sentences_tags_lemmas_and_trees(analyser):
    (first, second), empty = analyser.analyse(["Ana se ukvarja z glasbo. Ne vidim hiše.", " "])
    assert first.lemmas == ["Ana", "se", "ukvarjati", "z", "glasba", "."]
    assert first.tags == ["Npfsn", "Px------y", "Vmpr3s", "Si", "Ncfsi", "Z"]
    assert second.trees == {"ud": Tree([1, ROOT, 1, 1], ["advmod", "root", "obj", "punct"])}
    assert empty == []


@pytest.mark.parametrize(
    ("text", "position", "tag"),
    [
        ("Suhe doline so značilne oblike krasa.", 4, "Ncfpn"),
        ("Jame so podzemni kanali, ki jih je izoblikovala tekoča voda.", 0, "Ncfpn"),
    ],
)
def test_the_tree_and_the_dictionary_settle_doubtful_tags(analyser, text, position, tag):
    [[sentence]] = analyser.analyse([text])
    assert sentence.tags[position] == tag


@pytest.mark.parametrize("term", ["Fluviokras", "Fliš", "Manometer", "Vršaj", "Koeficient"])
def test_a_term_that_no_dictionary_has_is_a_noun(analyser, term):
    [[sentence]] = analyser.analyse([f"{term} je pojem, ki ga razlagamo."])
    assert (sentence.tags[0][0], sentence.lemmas[0].lower()) == ("N", term.lower())


def test_a_tagged_sentence_keeps_what_it_has(analyser):
    jos = Tree([1, ROOT, 1], ["Sb", "Root", "Obj"])
    forms = ["Ana Novak", "bere", "knjige"]
    sentence = Sentence("s", forms, ["ANA", "", ""], ["Xf", "", "Ncfpg"], "110", {"jos": jos})
    analyser.parse([bare([]), sentence])
    assert sentence.forms == ["Ana Novak", "bere", "knjige"]
    assert sentence.tags == ["Xf", "Vmpr3s", "Ncfpg"]
    assert sentence.lemmas == ["ANA", "brati", "knjiga"]
    assert (sentence.trees["jos"], sentence.trees["ud"].heads) == (jos, [1, ROOT, 1])


@pytest.mark.parametrize(
    "forms",
    ["Dež pada . Ana bere . Kdo ve ?".split() * 300, ["a" * 10**6, "", " ", "\u00a0", "."], ["."]],
    ids=["endless", "odd tokens", "one token"],
)
def test_any_sentence_gets_one_tree(analyser, forms):
    sentence = bare(forms)
    analyser.parse([sentence])
    heads, relations = sentence.trees["ud"]
    assert len(heads) == len(forms) and all(sentence.tags)
    assert heads.count(ROOT) == relations.count("root") == 1
    assert token_in_cycle(heads) is None


def test_the_trees_are_those_of_spacy_as_it_comes(analyser, parser):
    nlp = spacy.load(parser, exclude=pipeline.UNUSED)
    for [sentence] in analyser.analyse(TEXTS):
        starts = [position == 0 for position in range(len(sentence.forms))]
        spaces = [space == "1" for space in sentence.spaces]
        doc = nlp(Doc(nlp.vocab, sentence.forms, spaces, sent_starts=starts))
        assert sentence.trees["ud"].relations == [token.dep_.lower() for token in doc]


def test_a_full_vocabulary_grows_no_more_and_changes_nothing(analyser, monkeypatch):
    texts = [f"Žmrkelj{number} bere knjigo. {text}" for number, text in enumerate(TEXTS)]
    vocabulary = _load(analyser.pipeline)._nlp.vocab
    size = len(vocabulary.strings)
    with monkeypatch.context() as patch, ThreadPoolExecutor(4) as threads:
        patch.setattr(pipeline, "KEPT_WORDS", 0)
        apart = [found for [found] in threads.map(analyser.analyse, [[text] for text in texts])]
    assert len(vocabulary.strings) == size
    assert apart == analyser.analyse(texts)


def test_it_pickles_without_its_models(analyser):
    analyser.analyse(["Dežuje."])
    assert len(pickle.dumps(analyser)) < 1000


def test_a_pipeline_that_cannot_serve_is_named(tmp_path):
    spacy.blank("en").to_disk(tmp_path / "english")
    for name, cause in (("nothing", "cannot be loaded"), ("english", "not one for Slovene")):
        with pytest.raises(MissingModel, match=f"{name}.*{cause}"):
            Analyser(str(tmp_path / name)).analyse(["Dežuje."])


def test_spacy_is_imported_only_when_text_is_analysed():
    code = "import sys, apps.corpora.parsing, apps.corpora.analysis.dirt; print(*sys.modules)"
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True)
    assert not {b"spacy", b"numpy", b"simplemma", b"pooch"} & set(result.stdout.split())


def test_accuracy_on_real_sentences(analyser, data):
    gold = list(read_sentences(data / "corpora/suk-dev.jos.conllu"))
    found = [replace(bare(sentence.forms), spaces=sentence.spaces) for sentence in gold]
    analyser.parse(found)
    for column, least in (("tags", 0.92), ("lemmas", 0.975)):
        right = [
            one == other
            for pair in zip(gold, found, strict=True)
            for one, other in zip(*(getattr(sentence, column) for sentence in pair), strict=True)
        ]
        assert sum(right) / len(right) > least


@pytest.mark.parametrize(
    ("text", "verbs"),
    [
        ("😀😀", []), ("a =( b | c", []), ("Določeni integral", []), ("Učitelj prebere KMnO4 | x.", ["prebrati"]),
        ("POLICIJA IŠČE POGREŠANO DEKLICO", ["iskati"]), ("JANEZ POMAGA MICKI PRI DELU.", ["pomagati"]),
        ("Besedilo smo lematizirali.", ["lematizirati"]),
    ],
)  # fmt: skip
def test_only_verbs_are_verbs(analyser, text, verbs):
    ((sentence,),) = analyser.analyse([text])
    words = zip(sentence.lemmas, sentence.tags, strict=True)
    assert [lemma for lemma, tag in words if tag.startswith("Vm")] == verbs
    assert "".join(sentence.forms) == text.replace(" ", "")


@pytest.mark.parametrize("hyphen", ["\u2010", "\u2011"])
def test_a_typographic_hyphen_is_read_as_the_plain_one(analyser, hyphen):
    text = "Srčno-žilni sistem prenaša kri."
    [[usual], [other]] = analyser.analyse([text, text.replace("-", hyphen)])
    assert (other.tags, other.lemmas, other.forms[1]) == (usual.tags, usual.lemmas, hyphen)


def test_stress_ligatures_and_compounds_are_read_plainly_and_kept_as_written(analyser):
    text = "Avtor Bessé je deﬁníral dnevno-varstveni center."
    [[sentence]] = analyser.analyse([text])
    assert sentence.text == text
    assert sentence.lemmas[1:7] == ["Bessé", "biti", "definirati", "dnevno", "-", "varstven"]
