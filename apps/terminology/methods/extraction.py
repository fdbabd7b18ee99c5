"""From the sentences of texts to ranked terms and candidate definitions."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, islice

from apps.common.errors import MissingModel, gettext_noop
from apps.corpora.analysis.known_words import is_known
from apps.jobs.progress import Progress, ignore_progress
from apps.terminology.methods.entry_features import describe_entry
from apps.terminology.methods.features import describe
from apps.terminology.methods.language import Language
from apps.terminology.methods.parses import Parse, as_common, parse
from apps.terminology.methods.passages import Passage, Passages
from apps.terminology.methods.patterns import Match, find_matches
from apps.terminology.methods.phrases import Span, dictionary_form, part_of
from apps.terminology.methods.ranker import THRESHOLD, Ranker, as_score
from apps.terminology.methods.readings import Reading, read_text
from apps.terminology.methods.resources import NO_NEURAL, NOT_TRAINED, Resources
from apps.terminology.methods.routes import WORDING, Route, find_routes
from apps.terminology.methods.terms import Term, rank_as_luiz, rank_terms

DEFAULT, NEURAL, ENCYCLOPAEDIA, PAPER = METHODS = ("default", "neural", "encyclopaedia", "paper")
RANKING = gettext_noop("Ranking")

Describe = Callable[[Parse, Match | None, Language], set[str]]


@dataclass(slots=True)
class Finding:
    passage: Passage
    routes: list[Route]
    score: float
    others: list["Finding"] = field(default_factory=list)  # of a sentence that lists several

    @property
    def is_definition(self) -> bool:
        return self.score >= THRESHOLD

    @property
    def route_names(self) -> list[str]:
        return sorted(route.name for route in self.routes)

    @property
    def term(self) -> str:
        return self._form(self.routes[0].term if self.routes else None)

    @property
    def genus(self) -> str:
        return self._form(self.routes[0].genus if self.routes else None)

    def marks(self) -> list[tuple[int, int, str]]:
        """Where the term and the genus stand in the text, in characters and from left to right."""
        if not self.routes:
            return []
        sentence, (_, term, genus) = self.passage.parsed.sentence, self.routes[0]
        starts = [0, *accumulate(map(len, map(str.__add__, sentence.forms, sentence.gaps())))]
        return sorted(
            (starts[span[0]], starts[span[1] - 1] + len(sentence.forms[span[1] - 1]), name)
            for name, span in (("term", term), ("genus", genus))
            if span
        )

    def _form(self, span: Span | None) -> str:
        return dictionary_form(self.passage.parsed.sentence, span) if span else ""


def require_trained(resources: Resources, method: str) -> None:
    """Only the default can do with rules alone."""
    if method == NEURAL and not resources.has_neural:
        raise MissingModel(NO_NEURAL)
    if method != DEFAULT and not resources.is_trained:
        raise MissingModel(NOT_TRAINED)


def extract_terms(
    passages: Passages, resources: Resources, method: str = DEFAULT, *, with_forms: bool = True
) -> list[Term]:
    """The terms' dictionary forms cost time and memory, and finding definitions needs none."""
    parses, language = (passage.parsed for passage in passages.counted_once()), resources.language
    if method == PAPER:
        return rank_as_luiz(parses, language.general, with_forms=with_forms)
    return rank_terms(
        parses, language.general, language.concepts.wordnet.lemmas, with_forms=with_forms
    )


def judge(
    passages: Passages,
    terms: set[str],
    resources: Resources,
    method: str = DEFAULT,
    verdicts: Mapping[str, bool] | None = None,
    progress: Progress = ignore_progress,
) -> Iterator[Finding]:
    """A finding for every passage, in order. `verdicts`, by a sentence's text, teach the ranker."""
    language = resources.language
    if method == PAPER:
        tree = resources.classifiers.tree
        for passage in _reporting(passages, progress):
            routes = find_routes(passage.parsed, terms, language.concepts)
            yield Finding(passage, routes, tree.score(passage.parsed) if routes else 0.0)
        return
    all_readings = _read_all(passages, resources, method, verdicts or {}, progress)
    for passage, readings in zip(passages, all_readings, strict=True):
        routes = find_routes(passage.parsed, terms, language.concepts)
        if method != ENCYCLOPAEDIA:
            passage.parsed = _with_common_terms(passage.parsed, readings)
        # An encyclopaedia's entry may open with no verb at all: "Hipatija, grška filozofinja".
        is_entry = method == ENCYCLOPAEDIA and passage.text
        is_statement = routes and any(tag.is_verb for tag in passage.parsed.tags)  # no heading
        if is_entry or is_statement or readings[0].match:
            yield _finding(passage, routes, readings)
        else:
            yield Finding(passage, [], 0.0)


def candidates(findings: Iterable[Finding]) -> Iterator[Finding]:
    """In the order of the text, and a repeated sentence only at its first place."""
    met: set[int] = set()
    for whole in findings:
        for finding in (whole, *whole.others):
            if (finding.routes or finding.is_definition) and hash(finding.passage.text) not in met:
                met.add(hash(finding.passage.text))
                yield finding


def _reporting(passages: Passages, progress: Progress) -> Iterator[Passage]:
    total = len(passages)
    for done, passage in enumerate(passages):
        progress(done / total, RANKING)
        yield passage


def _read_all(
    passages: Passages,
    resources: Resources,
    method: str,
    verdicts: Mapping[str, bool],
    progress: Progress,
) -> Iterator[list[Reading]]:
    language = resources.language
    if method == ENCYCLOPAEDIA:
        ranker = resources.classifiers.encyclopaedias
        ranker = _taught(ranker, describe_entry, passages, verdicts, language)
        for passage in _reporting(passages, progress):
            match = next(iter(find_matches(passage.parsed)), None)
            yield [Reading(ranker.margin(describe_entry(passage.parsed, match, language)), match)]
        return
    ranker = _taught(resources.ranker, describe, passages, verdicts, language)
    neural = resources.load_neural() if method == NEURAL else None
    sentences = ((p.parsed, find_matches(p.parsed)) for p in _reporting(passages, progress))
    for _, size in passages.sizes():
        yield from read_text(islice(sentences, size), ranker, language, neural)


def _taught(
    ranker: Ranker,
    features: Describe,
    passages: Passages,
    verdicts: Mapping[str, bool],
    language: Language,
) -> Ranker:
    """Each verdict is on the reading that the ranker likes best."""
    if not verdicts:
        return ranker
    lessons = {}
    for passage in passages:
        if passage.text in verdicts:
            options: Sequence[Match | None] = find_matches(passage.parsed) or [None]
            described = (features(passage.parsed, match, language) for match in options)
            lessons[passage.text] = max(described, key=ranker.margin), verdicts[passage.text]
    return ranker.taught(list(lessons.values()))


def _with_common_terms(parsed: Parse, readings: list[Reading]) -> Parse:
    """The tagger takes a rare term for a name where it opens its definition, and so has a capital."""
    for margin, match in readings:
        if match and margin >= 0 and not match.lead:
            start, end = match.term
            word, *others = parsed.sentence.lemmas[start:end]
            is_name = is_known(word) and not is_known(word.lower())
            is_alone = word.istitle() and all(map(str.islower, others))
            if parsed.tags[start].is_proper_noun and is_alone and not is_name:
                parsed = as_common(parsed, start)
    return parsed


def _finding(passage: Passage, routes: list[Route], readings: list[Reading]) -> Finding:
    """The sentence stands for its first definition, and each later statement for its own."""
    score = as_score(readings[0].margin)
    defining: dict[int, tuple[float, Match]] = {}
    for margin, match in readings:
        if match and margin >= 0:
            defining.setdefault(match.statement[0], (margin, match))
    statements = [defining[start] for start in sorted(defining)]
    if first := statements[0][1] if statements else readings[0].match:
        routes = [Route(WORDING, first.term, first.genus), *routes]
    others = [_on_its_own(passage, match, as_score(margin)) for margin, match in statements[1:]]
    return Finding(passage, routes, score, others)


def _on_its_own(passage: Passage, match: Match, score: float) -> Finding:
    start, end = match.statement
    while passage.parsed.letters[end - 1] in ",;*-":
        end -= 1
    sentence = part_of(passage.parsed.sentence, (start, end))
    term = match.term[0] - start, match.term[1] - start
    genus = match.genus and (match.genus[0] - start, match.genus[1] - start)
    part = replace(passage, parsed=parse(sentence), text=sentence.text)
    return Finding(part, [Route(WORDING, term, genus)], score)
