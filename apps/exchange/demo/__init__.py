"""The demo that a new site starts with. A language model wrote and labelled it."""

from pathlib import Path

from apps.corpora.formats.reader import Reader
from apps.corpora.models import Corpus
from apps.exchange.importing import import_corpus
from apps.exchange.models import Milestone

NAME = "demo"
FOLDER = Path(__file__).parent


def load_once() -> None:
    if Milestone.objects.filter(name=NAME).exists():
        return
    if not Corpus.objects.filter(slug=NAME).exists():
        import_corpus(Reader([FOLDER / "demo.conllu"]), NAME, labels=Corpus.Labels.MODEL)
    Milestone.objects.get_or_create(name=NAME)
