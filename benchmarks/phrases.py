"""Candidates for fixed phrases and light verbs, against PARSEME's idioms (VID) and light verbs (LVC).

The corpus is the whole plain text of the data, which holds PARSEME's sentences. Two thirds of those
have gold roles too, so the labeller is trained without them. The method was tuned on the odd sentences.
"""

import json
import os
import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from apps.corpora.analysis.analyser import Analyser
from apps.corpora.formats.reader import read_sentences
from apps.corpora.sentences import Sentence
from apps.lexicon.labeller.training import train
from benchmarks.corpora import DATA
from benchmarks.harness import VALENCY, measure, print_header, print_row, shell
from benchmarks.texts import real_texts, write_texts

PARSEME = DATA / "expressions/parseme-sl.cupt"
OFFERED = """
import json
from apps.lexicon.queries.phrases import phrase_candidates
from apps.lexicon.queries.scope import Scope

scope, offered = Scope("texts"), []
for use in scope.uses().filter(sentence__document__title__contains="parseme").to_show():
    forms = use.sentence.plain.forms
    for phrase in phrase_candidates(scope, use.lemma_id, use.clitic):
        for argument in use.arguments:
            if (argument.basic_form, argument.filler) == (phrase.form, phrase.filler):
                words = forms[use.position], forms[argument.head]
                offered.append(("".join(forms), words, phrase.kind))
print(json.dumps(offered))
"""


class Offer(NamedTuple):
    """A use that is among those of a candidate."""

    sentence: str  # without spaces
    words: list[str]  # the verb and the filler
    kind: str


def run(tokens: int, repeats: int, folder: Path) -> None:
    if not (parser := os.environ.get("VALENCY_PARSER")):
        print("\nThe benchmark of phrases needs VALENCY_PARSER.")
        return
    gold = list(read_sentences(PARSEME))
    site = site_with_texts(gold, parser, folder)
    offers = [Offer(*offer) for offer in json.loads(shell(site, OFFERED))]
    print_header("sentences", "candidates", "precision", "recall", "of VID", "of LVC")
    for name, half in ("tuned on", gold[::2]), ("set aside", gold[1::2]):
        print_row(name, "all", *score(half, offers))
        by_role = [offer for offer in offers if offer.kind == "marked"]
        print_row(name, "by their roles alone", *score(half, by_role))


def site_with_texts(gold: list[Sentence], parser: str, folder: Path) -> dict[str, str]:
    home = folder / "site-for-phrases"
    site = {k: v for k, v in os.environ.items() if k != "DATABASE_URL"}
    site["VALENCY_HOME"] = str(home)
    is_new = not home.exists()
    measure([*VALENCY, "migrate", "--verbosity=0"], site)
    if is_new:
        unseen = {"".join(sentence.forms) for sentence in gold}
        annotated = read_sentences(*sorted(DATA.glob("corpora/*.xml.gz")))
        training = [one for one in annotated if "".join(one.forms) not in unseen]
        (home / "models").mkdir(exist_ok=True)
        train(training, Analyser(parser)).save(home / "models/roles.npz")
        texts = write_texts(real_texts(), 1, folder / "texts-for-phrases")
        measure([*VALENCY, "import_corpus", str(texts), "--name=texts"], site)
        measure([*VALENCY, "publish_corpus", "texts"], site)
    return site


def expressions(sentence: Sentence) -> list[tuple[str, set[str]]]:
    """The kind and the words of each idiom and light verb."""
    kinds, words = {}, defaultdict(set)
    marks = re.findall(r"PARSEME:MWE=(\S+)", sentence.lines)
    for form, mark in zip(sentence.forms, marks, strict=True):
        for number, kind in re.findall(r"(\d+)(?::(\w+))?", mark):
            words[number].add(form)
            if kind in ("VID", "LVC"):
                kinds[number] = kind
    return [(kind, words[number]) for number, kind in kinds.items()]


def score(sentences: list[Sentence], offers: list[Offer]) -> list[str]:
    """An offer is right, and finds an expression, if its verb and its filler both belong to it."""
    right: list[bool] = []
    found: dict[str, list[bool]] = {"VID": [], "LVC": []}
    for sentence in sentences:
        text, true = "".join(sentence.forms), expressions(sentence)
        own = {frozenset(offer.words) for offer in offers if offer.sentence in text}
        right += [any(pair <= words for _, words in true) for pair in own]
        for kind, words in true:
            found[kind].append(any(pair <= words for pair in own))
    outcomes = right, found["VID"] + found["LVC"], found["VID"], found["LVC"]
    return [f"{sum(one) / max(len(one), 1):.2f} ({sum(one)} of {len(one)})" for one in outcomes]
