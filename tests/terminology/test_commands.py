import csv
import json
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import call_command

from apps.common.errors import MissingModel, UserError
from apps.jobs.progress import ignore_progress
from apps.terminology.demo import TEXT
from apps.terminology.home import site_resources
from apps.terminology.loading import train_terminology
from tests.terminology.samples import PLAIN, SENTENCES


@pytest.fixture
def run(tmp_path):
    def run(*arguments):
        call_command(*map(str, arguments), "-o", str(tmp_path / "out.tsv"), stderr=StringIO())
        with (tmp_path / "out.tsv").open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file, delimiter="\t"))

    return run


def test_definitions_are_ranked_and_listed_once(trained, run, write):
    path = write("sile.txt", f"{PLAIN}\n{PLAIN}")
    rows = run("extract_definitions", path)
    assert list(rows[0]) == ["sentence", "term", "genus", "score", "routes", "source"]
    scores = [float(row["score"]) for row in rows]
    assert scores == sorted(scores, reverse=True)
    [row] = [row for row in rows if row["sentence"] == SENTENCES[3].text]
    assert (row["term"], row["genus"], row["source"]) == ("silomer", "merilna naprava", str(path))
    assert row["routes"] == "pattern,terms,wording,wordnet"


@pytest.mark.parametrize("method", ["default", "encyclopaedia", "paper"])
def test_every_line_gets_its_row(trained, run, write, method):
    lines = [
        SENTENCES[1].text,
        "",
        f"{SENTENCES[5].text} {SENTENCES[2].text}",
        '=A1 "x',
        SENTENCES[1].text,
    ]
    rows = run(
        "extract_definitions",
        write("a.txt", "\r\n".join(lines)),
        "--one-per-line",
        "--method",
        method,
    )
    assert [row["sentence"] for row in rows] == [*lines[:3], "'=A1 \"x", lines[0]]
    assert [rows[n]["is_definition"] for n in (0, 1, 2, 4)] == ["1", "0", "0", "1"]


@pytest.mark.parametrize("method", ["default", "paper"])
def test_terms_of_a_tagged_text_need_no_training(run, method):
    rows = run("extract_terms", TEXT, "--method", method)
    assert list(rows[0]) == ["term", "lemmas", "frequency", "score"]
    assert ["sila trenja", "sila trenje", "4"] in [list(row.values())[:3] for row in rows]


def test_a_definition_is_found_wherever_it_starts_and_needs_no_training(parser, run, write):
    table = (Path(__file__).parents[1] / "cases/definitions.tsv").read_text("utf-8")
    cases = [tuple(line.split("\t")[1:]) for line in table.splitlines()[1:]]
    cases += [
        (f"{opening}Vzvod je togo telo, ki se vrti okoli osi.", "vzvod")
        for opening in ("• ", "b) ", "Novak pravi: »", "2.1 Orodja ", "o ", "Definicija 1.2 ")
    ]
    cases += [
        ("Vzvod = togo telo, ki se vrti okoli osi.", "vzvod"),
        ("Koeﬁcient trenja je razmerje med dvema silama.", "koeficient trenja"),
        ("Statika je tisti del mehanike, ki obravnava ravnovesje.", "statika"),
    ]
    file = write("a.txt", "\n".join(sentence for sentence, _ in cases))
    rows = run("extract_definitions", file, "--one-per-line")
    found = [(row["sentence"], row["term"] if row["is_definition"] == "1" else "") for row in rows]
    assert found == cases


@pytest.mark.parametrize(
    ("sentence", "term"),
    [
        ("Weber je oblast opredelil kot možnost vplivanja.", "oblast"),
        ("Jank in Meyer (2006) izkušnje definirata kot predelana doživetja.", "izkušnja"),
        ("Inflacijo Novak (2006) opredeljuje kot splošno rast cen.", "inflacija"),
        ("Inflacijo opredeljujejo ekonomisti kot splošno rast cen.", "inflacija"),
        ("Motivacijo avtor definira kot proces usmerjanja vedenja.", "motivacija"),
        ("Pojem kapitala Marx opredeli kot vrednost, ki se veča.", "kapital"),
        ("Stres Selye opredeljuje kot odziv telesa na zahtevo.", "stres"),
        ("Weber oblast definira kot verjetnost, da bo ukaz ubogan.", "oblast"),
        ("Solo kitaro opredelimo kot kitaro, ki igra melodijo.", "solo kitara"),
        ("Mineralogija preučuje sestavo rudnin.", "mineralogija"),
        ("Sončni mrk nastane, ko Luna zakrije Sonce.", "sončni mrk"),
        ("TITRACIJA ŠIBKE BAZE JE POSTOPEK.", "titracija šibke baze"),
    ],
)
def test_a_candidate_names_what_it_defines(parser, run, write, sentence, term):
    [row] = run("extract_definitions", write("a.txt", sentence))
    assert row["term"] == term


def test_a_heading_is_no_candidate(parser, run, write):
    text = "Šibka kislina in močna baza\n\nŠibka kislina nevtralizira močno bazo."
    rows = run("extract_definitions", write("a.txt", text))
    assert [row["sentence"] for row in rows] == ["Šibka kislina nevtralizira močno bazo."]


def test_each_definition_of_a_list_is_a_candidate(parser, run, write):
    second = "masa je količina, ki meri vztrajnost telesa."
    whole = f"Ločimo dvoje: teža je sila, ki vleče telo navzdol; {second}"
    rows = run("extract_definitions", write("a.txt", whole))
    assert {(row["term"], row["sentence"]) for row in rows} == {("teža", whole), ("masa", second)}


def test_spellings_of_a_term_are_one_term(parser, run, write):
    text = "To je deﬁnicija. To je definícija. Odprli so dnevno-varstveni center. To je pH."
    terms = {row["term"]: row["frequency"] for row in run("extract_terms", write("a.txt", text))}
    assert (terms["definicija"], terms["dnevno-varstveni center"]) == ("2", "1")
    assert "varstveni center" not in terms
    assert "pH" in terms


def test_an_earlier_release_s_classifiers_still_serve(trained, run):
    folder = site_resources().folder
    (folder / "ranker.json").unlink()
    later = json.loads((folder / "classifiers.json").read_bytes())
    (folder / "classifiers.json").write_text(json.dumps([{"weights": {}, "bias": 0}, *later]))
    for method in ("default", "encyclopaedia", "paper"):
        rows = run("extract_definitions", TEXT, "--method", method)
        assert "silomer" in [row["term"] for row in rows if float(row["score"]) >= 0.5]
    with pytest.raises(MissingModel, match="valency load_resources"):
        call_command("evaluate_definitions")


def test_what_needs_training_names_the_command(run, tmp_path):
    with pytest.raises(MissingModel, match="valency load_resources"):
        run("extract_definitions", TEXT, "--method=paper")
    with pytest.raises(MissingModel, match="valency load_resources"):
        call_command("evaluate_definitions")
    assert not (tmp_path / "out.tsv").exists()


def test_a_text_is_not_overwritten(trained, run, write):
    with pytest.raises(UserError, match="would overwrite"):
        run("extract_terms", write("out.tsv", PLAIN))


def test_the_evaluation_gives_the_papers_tables(trained):
    output = StringIO()
    call_command("evaluate_definitions", "--json", stdout=output)
    tables = json.loads(output.getvalue())
    counts = {row["route"]: (row["candidates"], row["definitions"]) for row in tables["candidates"]}
    assert (counts["wordnet"], counts["pattern"]) == ((1, 1), (10, 5))
    assert len(tables["classification"]) == 3 * 4
    assert [row["sentences"] for row in tables["wikipedia"]] == [3 * len(SENTENCES)] * 5


def test_training_carries_on_past_what_is_missing(parser, write, tmp_path):
    write("data/corpora/a.conllu", TEXT.read_text("utf-8"))
    write("data/definitions/wikipedia/Y.lndoc", "\n".join(s.text for s in SENTENCES[1:4:2]))
    write("data/definitions/wikipedia/N1.lndoc", "\n".join(s.text for s in SENTENCES[4:6]))
    outcomes = list(train_terminology(tmp_path / "data", ignore_progress))
    failures = " ".join(str(outcome) for outcome in outcomes if isinstance(outcome, UserError))
    assert "wordnet" in failures and "karst.tsv" in failures
    assert "sentences of wikipedia, model-labelled-articles" in outcomes[-1]
    assert site_resources().is_trained and site_resources().has_ranker


def test_a_real_textbook_gives_its_terms(parser, data, run, write):
    textbook = (data / "texts/bim/rsdo5bimucb.txt").read_text("utf-8")
    rows = run("extract_terms", write("a.txt", textbook[len(textbook) // 4 : -len(textbook) // 4]))
    best = {row["term"] for row in rows[:60]}
    assert {"vztrajnostni moment", "kotna hitrost", "togo telo"} <= best
