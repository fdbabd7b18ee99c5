"""Training everything that terminology needs, from open data."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from apps.common.errors import UserError, gettext_noop
from apps.corpora.analysis.analyser import Analyser
from apps.corpora.sentences import Sentence
from apps.jobs.progress import Progress, ignore_progress
from apps.senses.wordnet import Wordnet
from apps.terminology.methods.learning import (
    WIKIPEDIA,
    Example,
    learn_for_encyclopaedias,
    learn_for_texts,
    learn_neural,
    learn_tree,
)
from apps.terminology.methods.neural import load_encoder
from apps.terminology.methods.parses import parse_all
from apps.terminology.methods.patterns import find_matches
from apps.terminology.methods.phrases import lower_lemmas
from apps.terminology.methods.resources import Classifiers, Labelled, Resources
from apps.terminology.methods.tagging import tagged
from apps.terminology.methods.tree import BEST_ON_TEXTS


def fully_tagged(sentences: Iterable[Sentence]) -> list[Sentence]:
    """Each sentence once, though the open corpora overlap."""
    return list({tuple(s.forms): s for s in sentences if all(s.tags)}.values())


def train_language(resources: Resources, corpus: Iterable[Sentence], wordnet: Wordnet) -> int:
    """The frequencies of general language. Returns the number of tokens."""
    if not (sentences := fully_tagged(corpus)):
        raise UserError(gettext_noop("There is no tagged corpus to count general language in."))
    general = Counter(lemma for sentence in sentences for lemma in lower_lemmas(sentence))
    resources.save_language(general, wordnet)
    return general.total()


def train_classifiers(
    resources: Resources,
    sets: Mapping[str, Sequence[tuple[str, bool | None]]],
    analyser: Analyser,
    progress: Progress = ignore_progress,
) -> None:
    if {label for _, label in sets.get(WIKIPEDIA, ())} != {True, False}:
        raise UserError(
            gettext_noop("The classifiers need Wikipedia's definitions and its other sentences.")
        )
    labelled: Labelled = {}
    done, total = 0, sum(map(len, sets.values()))
    for name, rows in sets.items():
        labelled[name] = []
        sentences = tagged((text for text, _ in rows), analyser, one_per_line=True)
        for sentence, (_, label) in zip(sentences, rows, strict=True):
            if sentence.forms:
                labelled[name].append((sentence, label))
            done += 1
            progress(0.6 * done / total, gettext_noop("Tagging"))
    examples = as_examples(labelled)
    language = resources.language
    classifiers = Classifiers(
        learn_for_encyclopaedias(examples[WIKIPEDIA], language),
        learn_tree(examples[WIKIPEDIA], BEST_ON_TEXTS),
    )
    resources.save_classifiers(learn_for_texts(examples, language), classifiers, labelled)


def train_neural(resources: Resources, progress: Progress = ignore_progress) -> None:
    """On the sentences that the classifiers were trained on."""
    encode = load_encoder(resources.encoder)
    resources.save_neural(learn_neural(as_examples(resources.labelled()), encode, progress))


def as_examples(labelled: Labelled) -> dict[str, list[Example]]:
    return {
        name: [
            Example(parsed, find_matches(parsed), label)
            for parsed, (_, label) in zip(parse_all([row[0] for row in rows]), rows, strict=True)
        ]
        for name, rows in labelled.items()
    }
