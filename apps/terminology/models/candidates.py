"""Candidate definitions, their reviews, and the senses that are made of them."""

import re
from collections.abc import Iterator

from django.conf import settings
from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from apps.accounts.models import Visitor
from apps.senses.models import Sense
from apps.terminology.matching import Finder
from apps.terminology.models.collections import Collection
from apps.terminology.models.terms import TERM_LENGTH, Term, TermVerdict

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
