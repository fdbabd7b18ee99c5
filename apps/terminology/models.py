import re
from collections.abc import Iterator

from django.conf import settings
from django.db import models
from django.db.models import Case, Count, Exists, F, OuterRef, Q, Subquery, Sum, When
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from apps.accounts.models import Visitor, is_member, rank_of
from apps.accounts.ranks import Rank
from apps.corpora.models import Corpus
from apps.jobs.models import Job
from apps.lexicon.grammar.headwords import sort_key
from apps.senses.models import Sense
from apps.terminology.matching import Finder, folded, name_pattern

TERM_LENGTH = 200
DEFINITION_LENGTH = 2000
MOST_SYNONYMS = 50
ROUTES = {
    "wordnet": _("sloWNet"),
    "terms": _("two terms"),
    "pattern": _("X je Y"),
    "wording": _("defining wording"),
}


class Verdict(models.TextChoices):
    OPEN = "open", _("not reviewed")
    ACCEPTED = "accepted", _("accepted")
    WEAK = "weak", _("weak")
    REJECTED = "rejected", _("rejected")


class TermVerdict(models.TextChoices):
    OPEN = "open", _("not reviewed")
    ACCEPTED = "accepted", _("accepted")
    REJECTED = "rejected", _("rejected")


class CollectionQuerySet(models.QuerySet["Collection"]):
    def reviewable_by(self, visitor: Visitor) -> "CollectionQuerySet":
        """Its team sees a collection's texts and candidates, and works on them."""
        if rank_of(visitor) == Rank.ADMINISTRATOR:
            return self
        if not is_member(visitor):
            return self.none()
        joined = Collection.objects.filter(members=visitor.pk).values("pk")
        return self.filter(Q(everyone=True) | Q(owner=visitor.pk) | Q(pk__in=joined))

    def visible_to(self, visitor: Visitor) -> "CollectionQuerySet":
        """Publishing shows the glossary, and nothing else."""
        return self.filter(Q(published=True) | Q(pk__in=Collection.objects.reviewable_by(visitor)))

    def managed_by(self, visitor: Visitor) -> "CollectionQuerySet":
        """Its owner and its team's curators choose the team, publish and delete."""
        own = self.reviewable_by(visitor)
        return own if rank_of(visitor) >= Rank.CURATOR else own.filter(owner=visitor.pk)


class Collection(models.Model):
    class Method(models.TextChoices):
        DEFAULT = "default", _("textbooks and articles")
        NEURAL = "neural", _("textbooks and articles, with the encoder: better and slower")
        ENCYCLOPAEDIA = "encyclopaedia", _("an encyclopaedia, with people and places")
        PAPER = "paper", _("the method of Fišer, Pollak and Vintar")

    name = models.CharField(_("name"), max_length=100)
    description = models.TextField(_("description"), max_length=2000, blank=True)
    method = models.CharField(_("ranking"), max_length=20, choices=Method, default=Method.DEFAULT)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, editable=False, verbose_name=_("owner")
    )
    members = models.ManyToManyField(
        settings.AUTH_USER_MODEL, related_name="+", blank=True, verbose_name=_("team")
    )
    everyone = models.BooleanField(_("every approved member is in the team"), default=False)
    published = models.BooleanField(
        _("published"),
        default=False,
        help_text=_("Anyone can read and export the glossary. The texts stay private."),
    )
    is_demo = models.BooleanField(default=False, editable=False)
    runs = models.PositiveIntegerField(default=0, editable=False)  # only the last one may save
    job = models.ForeignKey(Job, models.SET_NULL, null=True, editable=False, related_name="+")
    # The corpus that was made of its texts, and the last job that set out to make it.
    corpus = models.ForeignKey(Corpus, models.SET_NULL, null=True, editable=False, related_name="+")
    corpus_job = models.ForeignKey(
        Job, models.SET_NULL, null=True, editable=False, related_name="+"
    )

    objects = CollectionQuerySet.as_manager()

    class Meta:
        ordering = ["is_demo", "-pk"]
        verbose_name = _("collection")
        verbose_name_plural = _("collections")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("collection", args=[self.pk])

    @property
    def is_becoming_corpus(self) -> bool:
        return bool(self.corpus_job and self.corpus_job.is_active)

    @property
    def lacks_sentences(self) -> bool:
        """Whether its texts were read by a release that kept no sentences."""
        return not self.sentences.exists() and self.texts.filter(sentences__gt=0).exists()


class Text(models.Model):
    """A file as it was uploaded. It is kept here, where every worker and a backup find it."""

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="texts")
    name = models.CharField(max_length=120)
    content = models.BinaryField()
    checksum = models.CharField(max_length=64)
    sentences = models.PositiveIntegerField(null=True)  # until it has been read

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["collection", "checksum"], name="text_once")]

    def __str__(self) -> str:
        return self.name


class TextSentenceQuerySet(models.QuerySet["Sentence"]):
    def containing(self, words: str) -> "TextSentenceQuerySet":
        return self.filter(search_words__contains=folded(words))


class Sentence(models.Model):
    """A sentence of a text, as the last run read it."""

    collection = models.ForeignKey(
        Collection, models.CASCADE, related_name="sentences", db_index=False
    )
    text = models.ForeignKey(Text, models.CASCADE, related_name="+", db_index=False)
    position = models.PositiveIntegerField()  # from 1 in each text
    fingerprint = models.CharField(max_length=32)  # the same as its first candidate's
    words = models.TextField()
    search_words = models.TextField()

    objects = TextSentenceQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        indexes = [
            models.Index(fields=["collection", "fingerprint"]),
            models.Index(fields=["text", "position"]),
        ]

    def __str__(self) -> str:
        return self.words


def _has_accepted_candidate() -> Q:
    own = Candidate.objects.filter(defines=OuterRef("pk"))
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


class CandidateQuerySet(models.QuerySet["Candidate"]):
    def visible_to(self, visitor: Visitor) -> "CandidateQuerySet":
        return self.filter(collection__in=Collection.objects.reviewable_by(visitor))

    def accepted(self) -> "CandidateQuerySet":
        return self.filter(verdict=Verdict.ACCEPTED)

    def in_glossary(self) -> "CandidateQuerySet":
        """The chosen one of each term; or all its accepted ones, until one is chosen or written."""
        head = Coalesce(OuterRef("defines__head"), OuterRef("defines"))
        terms = Term.objects.filter(
            Q(chosen=None) | Q(chosen=OuterRef("pk")), pk=head, definition=""
        )
        return self.filter(Exists(terms.exclude(verdict=TermVerdict.REJECTED)))

    def unreviewed(self) -> "CandidateQuerySet":
        return self.filter(revision=0)

    def by_route(self, route: str) -> "CandidateQuerySet":
        return self.filter(routes__contains=route)

    def about(self, term: str, lemmas: str) -> "CandidateQuerySet":
        """Those that define a term, or mention it in any form."""
        return self.filter(
            Q(search_term__contains=term.lower())
            | Q(lemmas__contains=f" {lemmas} ")
            | Q(sentence__iregex=re.escape(term))
        )


class Candidate(models.Model):
    """A sentence that may be a definition. It is known by its words, so a new run finds it again.

    A sentence that reviewers mark for several terms has a candidate for each.
    """

    collection = models.ForeignKey(
        Collection, models.CASCADE, related_name="candidates", verbose_name=_("collection")
    )
    fingerprint = models.CharField(max_length=32)
    sentence = models.TextField(_("sentence"))
    # What the last run found.
    source = models.CharField(_("source"), max_length=120)
    before = models.TextField(blank=True)
    after = models.TextField(blank=True)
    lemmas = models.TextField()  # with a space on either side of each
    routes = models.CharField(max_length=40, blank=True)
    score = models.FloatField(_("score"))
    rank = models.PositiveIntegerField()
    # What a run suggests, until the first review; from then on only reviews change it.
    term = models.CharField(_("term"), max_length=TERM_LENGTH, blank=True)
    search_term = models.TextField(blank=True)  # SQLite cannot lower the case of č, š and ž
    genus = models.CharField(_("genus"), max_length=TERM_LENGTH, blank=True)
    marks = models.JSONField(default=list)  # the start, end and name of each marked phrase
    definition = models.TextField(_("definition"), blank=True)
    verdict = models.CharField(_("verdict"), max_length=10, choices=Verdict, default=Verdict.OPEN)
    revision = models.PositiveIntegerField(default=0)  # the number of its reviews
    # The term that it was accepted for; none unless it is accepted.
    defines = models.ForeignKey(Term, models.RESTRICT, null=True, related_name="candidates")

    objects = CandidateQuerySet.as_manager()

    class Meta:
        ordering = ["rank"]
        constraints = [
            models.UniqueConstraint(fields=["collection", "fingerprint"], name="candidate_once")
        ]
        indexes = [
            models.Index(fields=["collection", "rank"]),
            models.Index(fields=["collection", "verdict"]),
        ]
        verbose_name = _("candidate definition")
        verbose_name_plural = _("candidate definitions")

    def __str__(self) -> str:
        return self.term or self.sentence[:60]

    def get_absolute_url(self) -> str:
        return reverse("candidate", args=[self.pk])

    @property
    def defined_term(self) -> Term | None:
        """The term of the list that it was accepted for, after any merges."""
        return self.defines and (self.defines.head or self.defines)

    @property
    def route_names(self) -> list[str]:
        return [str(name) for route, name in ROUTES.items() if route in self.routes]

    def highlight(self, name: str, phrase: str) -> None:
        """Put the mark "term" or "genus" on the first use of a phrase, or nowhere."""
        self.marks = [mark for mark in self.marks if mark[2] != name]
        if use := next(Finder({0: phrase}).find(self.sentence), None):
            self.marks = sorted([*self.marks, [*use[1:], name]])

    def pieces(self) -> Iterator[tuple[str, str]]:
        """The sentence in pieces, each with "term", "genus" or nothing."""
        done = 0
        for start, end, name in self.marks:
            if start >= done:
                yield self.sentence[done:start], ""
                yield self.sentence[start:end], name
                done = end
        yield self.sentence[done:], ""


class Review(models.Model):
    """A candidate as one reviewer left it."""

    candidate = models.ForeignKey(
        Candidate, models.CASCADE, related_name="reviews", verbose_name=_("candidate definition")
    )
    # The demo's reviews, which a language model made, have none.
    reviewer = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        related_name="+",
        verbose_name=_("reviewer"),
    )
    created = models.DateTimeField(_("time"), auto_now_add=True)
    verdict = models.CharField(_("verdict"), max_length=10, choices=Verdict)
    term = models.CharField(_("term"), max_length=TERM_LENGTH, blank=True)
    genus = models.CharField(_("genus"), max_length=TERM_LENGTH, blank=True)
    definition = models.TextField(_("definition"), blank=True)

    class Meta:
        ordering = ["-pk"]
        verbose_name = _("review")
        verbose_name_plural = _("reviews")


class AddedSense(models.Model):
    """A sense that was made of an accepted candidate, or else of a term's written definition."""

    sense = models.ForeignKey(Sense, models.CASCADE, related_name="+")
    term = models.ForeignKey(Term, models.SET_NULL, null=True, related_name="+")
    candidate = models.ForeignKey(Candidate, models.CASCADE, null=True, related_name="+")
    collection = models.ForeignKey(Collection, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return str(self.sense)
