"""The search form, which reads a search from an address."""

from functools import cached_property
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from apps.accounts.models import Visitor
from apps.annotation.queries.inventories import senses_of_words
from apps.annotation.queries.search import Search
from apps.browse.forms_in_words import offered_forms
from apps.browse.notation import TypedFrame, read_form, read_frame
from apps.lexicon.grammar.arguments import filler
from apps.lexicon.models import Lemma, Role
from apps.lexicon.queries.lookup import Typed
from apps.lexicon.queries.patterns import slots_of_pattern
from apps.lexicon.queries.scope import Scope
from apps.lexicon.queries.search import Query
from apps.lexicon.queries.vocabulary import Word, spelled
from apps.lexicon.queries.wishes import Wish
from apps.senses.models import Sense

MOST_WISHES = 6
WISH_FIELDS = ("absent", "role", "form", "filler")
YES_NO = [("", _("either")), ("yes", _("yes")), ("no", _("no"))]
SUMMED_UP = ("aspect", "clitic", "negated", "passive", "corpus", "genre", "year", "sense", "gloss")
HEADWORD_CLITICS = {"se": "se", "si": "si", "none": ""}
ANSWERS = {"yes": True, "no": False}


class FormField(forms.CharField):
    def clean(self, value: Any) -> str:
        return read_form(super().clean(value))


class SearchForm(forms.Form):
    # Links give these four, to open exactly what they count. The page has no fields for them.
    exact = forms.ChoiceField(required=False, choices=Lemma.PartOfSpeech.choices)
    headword = forms.ChoiceField(required=False, choices=[(one, one) for one in HEADWORD_CLITICS])
    basic = forms.BooleanField(required=False)
    pattern = forms.CharField(required=False, max_length=5000)
    lemma = forms.CharField(label=_("Word"), required=False, max_length=200)
    frame = forms.CharField(label=_("Exactly this frame"), required=False, max_length=700)
    aspect = forms.ChoiceField(
        label=_("Aspect"),
        required=False,
        choices=[
            ("", _("either")),
            ("perfective", _("perfective")),
            ("imperfective", _("imperfective")),
            ("biaspectual", _("biaspectual")),
        ],
    )
    clitic = forms.ChoiceField(
        label="se/si",
        required=False,
        choices=[("", _("either")), ("se", "se"), ("si", "si"), ("none", _("neither"))],
    )
    negated = forms.ChoiceField(label=_("Negated"), required=False, choices=YES_NO)
    passive = forms.ChoiceField(label=_("Passive"), required=False, choices=YES_NO)
    corpus = forms.ChoiceField(label=_("Corpus"), required=False)
    genre = forms.ChoiceField(label=_("Genre"), required=False)
    year = forms.CharField(label=_("Years"), required=False)
    sense = forms.ModelChoiceField(
        Sense.objects.none(), label=_("Sense"), required=False, empty_label=_("any")
    )
    gloss = forms.CharField(label=_("The sense's gloss contains"), required=False, max_length=200)

    def __init__(self, parameters: QueryDict, scope: Scope, visitor: Visitor) -> None:
        parameters = parameters.copy()
        parameters["corpus"], parameters["genre"] = scope.slug, scope.genre
        super().__init__(parameters, label_suffix="")
        self.scope, self.reader = scope, visitor
        self.roles = {role.code: f"{role.code} {role.name}".strip() for role in Role.objects.all()}
        self._offer_choices()
        last_used = 1
        for number in range(1, MOST_WISHES + 1):
            parameters[f"role{number}"] = str(parameters.get(f"role{number}", "")).upper()
            if any(parameters.get(f"{name}{number}") for name in WISH_FIELDS):
                last_used = number
        self.numbers = range(1, min(last_used + 1, MOST_WISHES) + 1)  # with one row to spare
        for number in self.numbers:
            self._add_wish_fields(number)

    def _offer_choices(self) -> None:
        fields: dict[str, Any] = self.fields
        corpora = [(corpus.slug, corpus.name) for corpus in self.scope.all]
        genres = sorted({*self.scope.facts.genres, self.scope.genre} - {""})
        fields["corpus"].choices = [("", _("all")), *corpora]
        fields["genre"].choices = [("", _("all")), *((genre, genre) for genre in genres)]
        fields["year"].widget.attrs["placeholder"] = str(self.scope.facts.years or "")
        fields["sense"].queryset = Sense.objects.visible_to(self.reader).select_related("entry")

    def _add_wish_fields(self, number: int) -> None:
        self.fields[f"absent{number}"] = forms.ChoiceField(
            label=_("With or without"),
            required=False,
            choices=[("", _("with")), ("1", _("without"))],
        )
        self.fields[f"role{number}"] = forms.ChoiceField(
            label=_("Role"), required=False, choices=[("", _("any role")), *self.roles.items()]
        )
        self.fields[f"form{number}"] = FormField(
            label=_("Form"),
            required=False,
            widget=forms.TextInput({"list": "forms", "placeholder": "3, v+5, da …"}),
        )
        self.fields[f"filler{number}"] = forms.CharField(
            label=_("Filler's lemma"), required=False, max_length=200
        )

    @property
    def wish_fields(self) -> list[list[forms.BoundField]]:
        return [[self[f"{name}{number}"] for name in WISH_FIELDS] for number in self.numbers]

    @property
    def other_fields(self) -> list[forms.BoundField]:
        """A sense is chosen among those of the word, once there is one."""
        words = spelled(self.scope, self.data.get("lemma", ""))
        senses = senses_of_words(self.scope, self.reader, words)
        choices = [(sense.pk, str(sense)) for sense in senses]
        self.fields["sense"].widget.choices = [("", _("any")), *choices]
        is_offered = {
            **dict.fromkeys(["exact", "headword", "basic", "pattern"], False),
            "sense": bool(choices),
            "genre": bool(self.scope.genre or self.scope.facts.genres),
            "year": bool(self.scope.year or self.scope.facts.years),
        }
        return [self[name] for name in self.declared_fields if is_offered.get(name, True)]

    def clean_lemma(self) -> list[Word]:
        text, exact = self.cleaned_data["lemma"], self.cleaned_data.get("exact")
        words = spelled(self.scope, text, exact or "")
        if text and not words:
            raise forms.ValidationError(_("No word matches."), "unknown")
        return words

    def clean_frame(self) -> TypedFrame:
        return read_frame(self.cleaned_data["frame"], self.roles)

    def clean_headword(self) -> str | None:
        """The clitic of the one headword that is meant, if one is."""
        typed = Typed.read(self.data.get("lemma", "")).clitic
        return HEADWORD_CLITICS.get(self.cleaned_data["headword"] or typed)

    def clean(self) -> None:
        values = self.cleaned_data
        if values.get("pattern") and "lemma" in values:
            values["headword"] = values.get("headword") or ""
            if len(values["lemma"]) != 1:
                self.add_error("lemma", _("A pattern is of one word. Name it."))

    @property
    def offered_forms(self) -> list[tuple[str, str]]:
        return offered_forms(self.scope)

    def _slots(self) -> tuple[str, ...] | None:
        values = self.cleaned_data
        if not values["pattern"]:
            return None
        (word,) = values["lemma"]
        return slots_of_pattern(self.scope, word.id, values["headword"], values["pattern"])

    @cached_property
    def query(self) -> Query:
        values = self.cleaned_data
        wishes = [self._wish(number) for number in self.numbers]
        return Query(
            wishes=tuple(wish for wish in wishes if wish.role or wish.form or wish.filler),
            frame=values["frame"].frame,
            frame_forms=tuple(values["frame"].wishes),
            clitic=values["clitic"],
            negated=ANSWERS.get(values["negated"]),
            passive=ANSWERS.get(values["passive"]),
            lemmas=tuple(word.id for word in values["lemma"]),
            aspect=values["aspect"],
            headword_clitic=values["headword"],
            slots=self._slots(),
        )

    def _wish(self, number: int) -> Wish:
        absent, role, form, word = (self.cleaned_data[f"{name}{number}"] for name in WISH_FIELDS)
        is_basic, is_linked = self.cleaned_data["basic"], bool(self.cleaned_data["exact"])
        is_spelt = bool(word) and is_linked
        return Wish(
            role, form, word if is_spelt else filler(word), bool(absent), is_basic, is_spelt
        )

    @cached_property
    def search(self) -> Search:
        values = self.cleaned_data
        return Search(self.scope, self.reader, self.query, values["sense"], values["gloss"])

    @property
    def summary(self) -> str:
        wishes = map(_written, (*self.query.frame_forms, *self.query.wishes))
        word = self.data.get("lemma", "")
        if self.query.headword_clitic and not Typed.read(word).clitic:
            word += f" {self.query.headword_clitic}"
        parts = [" ".join([word, self.query.frame, *wishes]).strip()]
        if self.query.slots is not None:
            parts.append(f"{_('Pattern')}: {self.cleaned_data['pattern']}")
        for name in SUMMED_UP:
            if value := self.cleaned_data[name]:
                field = self.fields[name]
                shown = dict(field.choices)[value] if type(field) is forms.ChoiceField else value  # type: ignore[arg-type]
                parts.append(f"{field.label}: {shown}")
        if self.scope.document:
            parts.append(f"{_('Document')}: {self.scope.document}")
        return " · ".join(filter(None, parts))


def _written(wish: Wish) -> str:
    slot = ":".join(filter(None, [wish.role, wish.form, wish.filler]))
    return f"¬{slot}" if wish.absent else slot
