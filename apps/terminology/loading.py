"""Terminology's step of `valency load_resources`."""

from collections.abc import Iterator
from pathlib import Path

from apps.common.errors import UserError, gettext_noop
from apps.corpora.formats.reader import read_sentences
from apps.corpora.parsing import site_analyser
from apps.corpora.sentences import Sentence
from apps.jobs.progress import Progress, stretch
from apps.senses.wordnet import Wordnet, read_wordnet
from apps.terminology.formats.labelled import read_labelled
from apps.terminology.home import site_resources

TAGGED = ("tagged/*.gz", "corpora/*.zip", "corpora/*.gz", "corpora/*.conllu", "senses/*.conllu")
LABELLED = ("wikipedia", "rsdo-def.tsv", "karst.tsv", "language-technology.tsv")
# Glossary lines, lead-ins and lookalikes from many fields, which the published sets lack.
OWN_EXAMPLES = sorted(Path(__file__).with_name("data").glob("model-labelled-*.tsv"))


def train_terminology(folder: Path, progress: Progress) -> Iterator[str | UserError]:
    from apps.terminology.methods import training  # noqa: PLC0415 - scikit-learn is slow to import

    resources = site_resources()
    progress(0, gettext_noop("Reading sentences"))
    corpus: list[Sentence] = []
    for file in (file for pattern in TAGGED for file in sorted(folder.glob(pattern))):
        try:
            corpus += read_sentences(file)
        except UserError as error:
            yield error
    wordnet = Wordnet({}, {})
    try:
        wordnet = read_wordnet(folder / "wordnet/wn-data-slv.tab", folder / "wordnet/wordnet.zip")
    except (OSError, UserError):
        yield UserError(
            gettext_noop("Without the wordnet, its route to definitions finds nothing.")
        )
    tokens = training.train_language(resources, corpus, wordnet)
    yield f"General-language frequencies: counted in {tokens:,} tokens, CC BY-NC-SA 4.0."
    sets = {}
    for path in (*(folder / "definitions" / name for name in LABELLED), *OWN_EXAMPLES):
        try:
            sets[path.stem] = read_labelled(path)
        except UserError as error:
            yield error
    training.train_classifiers(resources, sets, site_analyser(progress), progress)
    sentences = sum(map(len, sets.values()))
    yield f"Definition classifiers: trained on {sentences:,} sentences of {', '.join(sets)}, CC BY-SA and CC0."
    if resources.encoder:
        training.train_neural(resources, stretch(progress, 0.7, 1))
        yield f"Ranking with the encoder: trained, with {resources.encoder}."
