"""The site's role labeller: trained on its gold corpora, and kept in its home."""

from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from django.conf import settings
from filelock import FileLock

from apps.common.errors import FileError, MissingModel, UserError, gettext_noop
from apps.common.files import writable
from apps.corpora.models import Corpus, CorpusQuerySet, Sentence
from apps.corpora.parsing import has_parser, pipeline_name, site_analyser
from apps.corpora.sentences import Sentence as PlainSentence

if TYPE_CHECKING:
    from apps.lexicon.labeller.model import Labeller

# numpy and scikit-learn are imported when they are needed, as most imports label nothing.


def has_labeller() -> bool:
    """Whether the site has a labeller, or gold roles from which it trains one at first need."""
    return _gold_corpora().exists() or _stored() is not None


def site_labeller() -> "Labeller":
    """It is trained if it is missing, out of date, or has not met the site's parser.

    So to label text, get the site's analyser first: only then is there a score from text.
    """
    if (labeller := _stored()) and _has_met_parser(labeller):
        return labeller
    with _training_lock():
        if (labeller := _stored()) and _has_met_parser(labeller):
            return labeller  # another process has just trained it
        try:
            return _train()
        except UserError:
            if not labeller:
                raise
            return labeller  # its gold corpora are gone, say; it still labels


def trained_labeller() -> "Labeller":
    """For pages, which must not wait for training."""
    if labeller := _stored():
        return labeller
    raise MissingModel(gettext_noop("The role labeller is not trained yet. The set-up trains it."))


def train_site_labeller() -> "Labeller":
    with _training_lock():
        return _train()


def parse_and_label(sentences: list[PlainSentence]) -> None:
    """Give trees and roles to sentences that have neither. The parser is got at first need."""
    site_analyser().parse(sentences)
    site_labeller().label(sentences)


def scores(labeller: "Labeller", *, from_text: bool) -> dict[str, float]:
    """Its held-out F1 for each kind of syntax: on gold trees, or on the site's own analysis."""
    if from_text:
        return {"UD": round(labeller.text_score.f1, 3)} if labeller.text_score else {}
    return {scheme.upper(): round(score.f1, 3) for scheme, score in labeller.scores.items()}


def describe(labeller: "Labeller") -> str:
    on_trees = ", ".join(f"{s} {f1}" for s, f1 in scores(labeller, from_text=False).items())
    from_text = "".join(f"; from text: {f1}" for f1 in scores(labeller, from_text=True).values())
    return f"held-out F1 with gold syntax: {on_trees}{from_text}"


def _stored() -> "Labeller | None":
    return _loaded(_path(), _path().stat().st_mtime_ns) if _path().exists() else None


@lru_cache(1)
def _loaded(path: Path, modified: int) -> "Labeller | None":
    from apps.lexicon.labeller.model import Labeller  # noqa: PLC0415

    try:
        return Labeller.load(path)
    except FileError:
        return None


def _has_met_parser(labeller: "Labeller") -> bool:
    return not has_parser() or labeller.parser == pipeline_name()


def _train() -> "Labeller":
    from apps.lexicon.labeller.training import train  # noqa: PLC0415

    gold = list(_gold_corpora())
    if not gold:
        raise MissingModel(
            gettext_noop("The site has no role labeller, and no gold corpus to train one on.")
        )
    labeller = train(
        (row.plain for corpus in gold for row in Sentence.objects.of(corpus.version).iterator()),
        site_analyser() if has_parser() else None,
    )
    with writable(_path()):
        _path().parent.mkdir(exist_ok=True)
        labeller.save(_path())
    return labeller


def _training_lock() -> FileLock:
    return FileLock(Path(settings.VALENCY_HOME, ".roles.lock"))


def _gold_corpora() -> CorpusQuerySet:
    gold = Corpus.objects.filter(labels=Corpus.Labels.GOLD, version__role_links__gt=0)
    return gold.select_related("version")


def _path() -> Path:
    return Path(settings.VALENCY_HOME, "models", "roles.npz")
