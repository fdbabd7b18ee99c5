"""The uses in a typed text, analysed as an import would and never saved."""

from collections import Counter
from dataclasses import dataclass
from operator import attrgetter

from apps.corpora.analysis.dirt import is_figures, is_foreign
from apps.corpora.models import Sentence
from apps.corpora.parsing import site_analyser
from apps.corpora.sentences import Sentence as PlainSentence
from apps.lexicon import labelling
from apps.lexicon.grammar.extraction import Use, extract_uses
from apps.lexicon.grammar.verb_classes import UNLEARNT, VerbClasses
from apps.lexicon.models import Argument, Lemma, Occurrence
from apps.lexicon.queries.scope import Scope


@dataclass
class Analysis:
    uses: list[Occurrence]
    is_prose: bool  # whether any of it is Slovene prose
    score: float | None  # the labeller's F1 from text


def analyse(text: str, scope: Scope) -> Analysis:
    """The site must have its parser already."""
    labeller, classes = labelling.trained_labeller(), _verb_classes(scope)
    (sentences,) = site_analyser().analyse([text])
    prose = [one for one in sentences if not is_foreign(one) and not is_figures(one)]
    labeller.label(prose)
    uses = [_unsaved(use, one) for one in prose for use in extract_uses(one, Counter(), classes)]
    score = min(labelling.scores(labeller, from_text=True).values(), default=None)
    return Analysis(uses, bool(prose), score)


def uses_in(texts: list[str], scope: Scope) -> list[list[Use]]:
    """For each of several short texts. The site must have its parser already."""
    labeller, classes = labelling.trained_labeller(), _verb_classes(scope)
    analysed = list(site_analyser().analyse(texts))
    labeller.label([sentence for sentences in analysed for sentence in sentences])
    return [
        [use for sentence in sentences for use in extract_uses(sentence, Counter(), classes)]
        for sentences in analysed
    ]


def _verb_classes(scope: Scope) -> VerbClasses:
    """Those that the largest corpus taught."""
    largest = max(
        (corpus.version for corpus in scope.corpora), key=attrgetter("tokens"), default=None
    )
    return VerbClasses.of(largest.report.verb_classes) if largest else UNLEARNT


def _unsaved(use: Use, sentence: PlainSentence) -> Occurrence:
    occurrence = Occurrence(
        sentence=Sentence(tokens=sentence.pack()),
        lemma=Lemma.new(*use.lemma),
        clitic=use.clitic,
        position=use.position,
        slots=use.slots,
        **use.variant._asdict(),
    )
    occurrence.arguments = [
        Argument(role_id=one.role, head=one.head, form=one.form, basic_form=one.basic_form)
        for one in use.arguments
    ]
    return occurrence
