"""What set-up gives a site, and whether the site has it now."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from importlib.metadata import distributions
from pathlib import Path

from django.conf import settings
from django.db.models import QuerySet

from apps.common.errors import gettext_noop
from apps.corpora import parsing
from apps.corpora.models import Corpus, CorpusQuerySet
from apps.lexicon.labelling import has_labeller
from apps.operations.open_data import catalogue
from apps.operations.open_data.open_corpora import CORPORA, ELEXIS_CREDIT, MAKERS
from apps.senses.home import wordnet_path
from apps.senses.models import Inventory
from apps.terminology.home import site_resources
from apps.wsd import home as wsd


@dataclass(frozen=True)
class Holding:
    title: str
    is_there: Callable[[], bool]
    megabytes: int = 0  # to download, roughly, without the releases whose size is not known
    licences: tuple[str, ...] = ()


def open_corpora() -> CorpusQuerySet:
    return Corpus.objects.filter(slug__in=[one.name for one in CORPORA], credit__contains=MAKERS)


def open_inventories() -> QuerySet[Inventory]:
    return Inventory.objects.filter(slug="elexis", credit__contains=ELEXIS_CREDIT)


def lacks_a_release() -> bool:
    """Whether a corpus was loaded from the part that stands in for its whole release."""
    whole = tuple(one.editions[0].credit for one in CORPORA)
    return any(not corpus.credit.startswith(whole) for corpus in open_corpora())


def _has_parser() -> bool:
    """VALENCY_PARSER may name what is not there."""
    if not settings.PARSER:
        return parsing.has_parser()
    return Path(settings.PARSER, "config.cfg").is_file() or any(distributions(name=settings.PARSER))


def _has_gold_corpora() -> bool:
    gold = [one.name for one in CORPORA if not one.automatic]
    return open_corpora().filter(slug__in=gold).count() == len(gold)


def _licences(*folders: str) -> tuple[str, ...]:
    return tuple(sorted({one.licence for one in catalogue.DOWNLOADS if one.folder in folders}))


HOLDINGS = {
    "parser": Holding(
        gettext_noop("the parser"),
        _has_parser,
        parsing.PARSER.size // 10**6,
        (parsing.PARSER.licence,),
    ),
    "corpora": Holding(
        gettext_noop("the corpora ssj500k and SUK"), _has_gold_corpora, 7, _licences("corpora")
    ),
    "labeller": Holding(gettext_noop("the role labeller"), has_labeller),
    "senses": Holding(
        gettext_noop("the senses of ELEXIS-WSD"),
        lambda: open_inventories().exists(),
        5,
        _licences("senses"),
    ),
    "wordnet": Holding(
        gettext_noop("the wordnet"), lambda: wordnet_path().exists(), 14, _licences("wordnet")
    ),
    "suggester": Holding(gettext_noop("the sense suggester"), lambda: wsd.model_path().exists()),
    "definitions": Holding(
        gettext_noop("the definition classifiers"),
        lambda: site_resources().has_ranker,
        18,
        _licences("tagged", "definitions"),
    ),
}


def missing(names: Iterable[str] = HOLDINGS) -> list[Holding]:
    return [HOLDINGS[name] for name in names if not HOLDINGS[name].is_there()]
