"""Forms and slots, explained in the reader's language."""

from functools import lru_cache

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from apps.corpora.tagset import CASE
from apps.lexicon.grammar.animacy import PERSON, THING
from apps.lexicon.grammar.arguments import CIRCUMSTANCES
from apps.lexicon.grammar.forms import ADVERB, CLAUSE, INFINITIVE, OTHER, SUPINE
from apps.lexicon.grammar.known_forms import CASES, KNOWN_FORMS
from apps.lexicon.grammar.wording import PLACES, WordedSlot
from apps.lexicon.queries.scope import Scope
from apps.lexicon.summaries import UNEXPRESSED

ENGLISH_PRONOUNS = {PERSON: "someone", THING: "something"}
ENGLISH_QUESTIONS = {
    "LOC": "somewhere",
    "GOAL": "to somewhere",
    "SOURCE": "from somewhere",
    "MANN": "somehow",
    "DUR": "for some time",
    "QUANT": "some amount",
}


def describe_form(form: str) -> str:
    return _describe_form(form, get_language())


@lru_cache(2048)
def _describe_form(form: str, language: str) -> str:
    names = {
        UNEXPRESSED: _("not expressed"),
        ADVERB: _("adverb"),
        CLAUSE: _("clause"),
        INFINITIVE: _("infinitive"),
        SUPINE: _("supine"),
        OTHER: _("no case"),
    }
    for number, case in enumerate(CASE.values, 1):
        names[str(number)] = case.slovene if language == "sl" else case.english
    word, _plus, rest = form.rpartition("+")
    if word:
        return f"{word} + {names.get(rest, rest)}"
    if form[:3] == "adj" and form[3:] in names:
        return f"{_('adjective')}, {names[form[3:]]}"
    return names.get(form) or _("clause with “%s”") % form


def gloss(slot: WordedSlot) -> str:
    """What its Slovene words mean, for a reader of English."""
    if get_language() == "sl" or slot.fixed_word or not slot.forms:
        return ""
    form = slot.forms[0]
    if slot.role in PLACES or (slot.role in CIRCUMSTANCES and "+" not in form):
        return ENGLISH_QUESTIONS.get(slot.role, "")
    if form.rpartition("+")[2] in CASES:
        return ENGLISH_PRONOUNS.get(slot.animacy, "someone or something")
    return ""


def offered_forms(scope: Scope) -> list[tuple[str, str]]:
    """Those that its corpora have, each with its name."""
    met = {form for corpus in scope.corpora for form in corpus.version.report.forms}
    return [(form, describe_form(form)) for form in KNOWN_FORMS if form in met]
