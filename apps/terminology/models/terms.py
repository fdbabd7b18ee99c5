"""Terms, what people decide about them, and their uses."""

from django.conf import settings
from django.db import models
from django.db.models import Case, Count, Exists, F, OuterRef, Q, Subquery, Sum, When
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from apps.accounts.models import Visitor
from apps.lexicon.grammar.headwords import sort_key
from apps.terminology.matching import folded, name_pattern
from apps.terminology.models.collections import Collection, Sentence

TERM_LENGTH = 200
DEFINITION_LENGTH = 2000
MOST_SYNONYMS = 50


class TermVerdict(models.TextChoices):
    OPEN = "open", _("not reviewed")
    ACCEPTED = "accepted", _("accepted")
    REJECTED = "rejected", _("rejected")


def _has_accepted_candidate() -> Q:
    own = Term.objects.filter(pk=OuterRef("pk"), candidates__isnull=False)
    of_merged = Term.objects.filter(head=OuterRef("pk"), candidates__isnull=False)
    return Q(Exists(own)) | Q(Exists(of_merged))


def _is_repeated() -> Exists:
    """Whether a use is, or lies inside, a use of another term of the same merge."""
    around = Use.objects.filter(
        sentence=OuterRef("sentence"), start__lte=OuterRef("start"), end__gte=OuterRef("end")
    )
    is_longer = Q(start__lt=OuterRef("start")) | Q(end__gt=OuterRef("end"))
    return Exists(
        around.filter(is_longer | Q(pk__lt=OuterRef("pk")))
        .exclude(term=OuterRef("term"))
        .alias(head=Coalesce("term__head", "term"))
        .filter(head=Coalesce(OuterRef("term__head"), OuterRef("term")))
    )


def _in_name(words: str) -> Q:
    return Q(search_form__contains=folded(words)) | Q(search_form__regex=name_pattern(words))


def _named(words: str) -> Q:
    in_synonyms = Q(synonyms__icontains=words) | Q(synonyms__iregex=name_pattern(words))
    return _in_name(words) | in_synonyms | Q(english__icontains=words)


class TermQuerySet(models.QuerySet["Term"]):
    def visible_to(self, visitor: Visitor) -> "TermQuerySet":
        return self.filter(collection__in=Collection.objects.reviewable_by(visitor))

    def listed(self) -> "TermQuerySet":
        return self.filter(head=None)

    def untouched(self) -> "TermQuerySet":
        """Those that hold no one's work, and that a run may therefore change or drop."""
        return self.filter(revision=0, candidates=None)

    def in_glossary(self) -> "TermQuerySet":
        """Accepted, or not yet reviewed and with an accepted definition."""
        by_definition = Q(verdict=TermVerdict.OPEN) & _has_accepted_candidate()
        return self.listed().filter(Q(verdict=TermVerdict.ACCEPTED) | by_definition)

    def defined(self, *, is_defined: bool = True) -> "TermQuerySet":
        defined = ~Q(definition="") | _has_accepted_candidate()
        return self.filter(defined if is_defined else ~defined)

    def with_uses(self) -> "TermQuerySet":
        """Adds `use_count`, in which the terms that are merged into each count too."""
        merged = Term.objects.filter(head=OuterRef("pk")).order_by().values("head")
        theirs = Subquery(merged.annotate(total=Sum("frequency")).values("total"))
        family = Term.objects.filter(
            Q(pk=OuterRef(OuterRef("pk"))) | Q(head=OuterRef(OuterRef("pk")))
        )
        repeated = Use.objects.filter(_is_repeated(), term__in=family).order_by()
        repeats = Subquery(
            repeated.values("term__collection").annotate(count=Count("pk")).values("count")
        )
        gained = Case(
            When(Exists(merged), then=theirs - Coalesce(repeats, 0)),
            default=0,
            output_field=models.IntegerField(),
        )
        return self.annotate(use_count=F("frequency") + gained)

    def named(self, words: str) -> "TermQuerySet":
        """By a part of the English, or of the name or a synonym, which may be declined."""
        return self.filter(_named(words))

    def search(self, words: str) -> "TermQuerySet":
        """Also by the names of the terms that are merged into each."""
        merged = Term.objects.filter(_in_name(words), head=OuterRef("pk"))
        return self.filter(_named(words) | Q(Exists(merged)))

    def called(self, name: str) -> "Term | None":
        """The one that has this name, or had it, or has it with other capitals or stress marks."""
        terms = self.order_by(F("head").asc(nulls_first=True), "rank")
        return (
            terms.filter(form=name).first()
            or terms.filter(found_as=name).first()
            or terms.filter(search_form=folded(name)).first()
        )

    def family(self, term: "Term") -> "TermQuerySet":
        """A term, and all that are merged into it."""
        return self.filter(Q(pk=term.pk) | Q(head=term))


class TermWork(models.Model):
    """What people decide about a term."""

    form = models.TextField(_("term"))
    verdict = models.CharField(
        _("verdict"), max_length=10, choices=TermVerdict, default=TermVerdict.OPEN
    )
    # A term has a written definition or a chosen one, never both.
    definition = models.TextField(_("definition"), blank=True, default="")
    chosen = models.ForeignKey("Candidate", models.SET_NULL, null=True, related_name="+")
    synonyms = models.TextField(_("synonyms"), blank=True, default="")  # one a line
    english = models.TextField(_("English"), blank=True, default="")

    class Meta:
        abstract = True

    @property
    def synonym_list(self) -> list[str]:
        return self.synonyms.splitlines()


class Term(TermWork):
    """A run finds it again by its name, by the form that it was found as, or by its lemmas."""

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="terms")
    found_as = models.TextField(default="")  # its name before any renaming
    search_form = models.TextField(default="")
    sort_key = models.TextField(default="")
    # What the last run found. The terms that it did not find come last, and have no score.
    rank = models.PositiveIntegerField()
    lemmas = models.TextField()
    frequency = models.PositiveIntegerField()  # of its own uses, without merged terms'
    score = models.FloatField()
    # A merged term keeps all that it had. `head` is the end of the chain of `merged_into`.
    merged_into = models.ForeignKey("self", models.RESTRICT, null=True, related_name="merged")
    head = models.ForeignKey("self", models.RESTRICT, null=True, related_name="+")
    revision = models.PositiveIntegerField(default=0)  # the number of its changes

    use_count: int  # which `with_uses` adds

    objects = TermQuerySet.as_manager()

    class Meta:
        ordering = ["rank"]
        indexes = [models.Index(fields=["collection", "rank"])]

    def __str__(self) -> str:
        return self.form

    def get_absolute_url(self) -> str:
        return reverse("term", args=[self.pk])

    def index(self) -> "Term":
        self.search_form, self.sort_key = folded(self.form), sort_key(self.form)
        return self


class TermChangeQuerySet(models.QuerySet["TermChange"]):
    def shown(self) -> "TermChangeQuerySet":
        return self.select_related("reviewer", "other", "chosen")


class TermChange(TermWork):
    """A term as one reviewer left it."""

    class Action(models.TextChoices):
        ADDED = "added", _("added")
        EDITED = "edited", _("edited")
        MERGED = "merged", _("merged into")
        TOOK_IN = "took_in", _("merged with")
        SEPARATED = "separated", _("separated from")

    term = models.ForeignKey(Term, models.CASCADE, related_name="changes")
    reviewer = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", verbose_name=_("reviewer")
    )
    created = models.DateTimeField(_("time"), auto_now_add=True)
    action = models.CharField(max_length=10, choices=Action)
    other = models.ForeignKey(Term, models.CASCADE, null=True, related_name="+")  # in a merge

    objects = TermChangeQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]


class UseQuerySet(models.QuerySet["Use"]):
    def of(self, term: Term) -> "UseQuerySet":
        """With those of the terms that are merged into it, and each place once."""
        family = list(Term.objects.family(term))
        uses = self.filter(term__in=family)
        return uses.filter(~_is_repeated()) if len(family) > 1 else uses


class Use(models.Model):
    """A term at its place in a sentence, in characters."""

    term = models.ForeignKey(Term, models.CASCADE, related_name="uses")
    sentence = models.ForeignKey(Sentence, models.CASCADE, related_name="uses")
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()
    variant = models.TextField()  # as it is written there, in small letters
    by_name = models.BooleanField(default=False)  # found by a name that a person gave, not by tags

    objects = UseQuerySet.as_manager()

    class Meta:
        ordering = ["sentence_id", "start", "pk"]

    def __str__(self) -> str:
        return self.variant

    def pieces(self) -> tuple[str, str, str]:
        words = self.sentence.words
        return words[: self.start], words[self.start : self.end], words[self.end :]
