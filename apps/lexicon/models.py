from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from django.db import models
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from apps.corpora.formats import limits
from apps.corpora.models import ID_BITS, Corpus, Sentence, Version
from apps.lexicon import headwords, roles
from apps.lexicon.frames import Variant


class Lemma(models.Model):
    class PartOfSpeech(models.TextChoices):
        VERB = "V", _("verb")
        ADJECTIVE = "A", _("adjective")

    headword = models.CharField(_("headword"), max_length=2 * limits.LEMMA_LENGTH)
    part_of_speech = models.CharField(_("part of speech"), max_length=1, choices=PartOfSpeech)
    initial = models.CharField(max_length=1, editable=False)
    sort_key = models.TextField(editable=False)
    search_key = models.TextField(editable=False)

    class Meta:
        ordering = ["sort_key", "headword", "-part_of_speech"]
        constraints = [
            models.UniqueConstraint(fields=["headword", "part_of_speech"], name="one_lemma")
        ]
        indexes = [models.Index(fields=["initial", "sort_key"])]
        verbose_name = _("lemma")
        verbose_name_plural = _("lemmas")

    def __str__(self) -> str:
        return self.headword

    def get_absolute_url(self) -> str:
        return reverse("verb" if self.part_of_speech == "V" else "adjective", args=[self.headword])

    @classmethod
    def new(cls, headword: str, part_of_speech: str) -> "Lemma":
        return cls(
            headword=headword,
            part_of_speech=part_of_speech,
            initial=headwords.initial(headword),
            sort_key=headwords.sort_key(headword),
            search_key=headwords.search_key(headword),
        )


class Role(models.Model):
    GROUPS = {
        roles.PARTICIPANT: _("participants"),
        roles.CIRCUMSTANCE: _("circumstances"),
        roles.VERB_PHRASE: _("verb phrases"),
        roles.OTHER: _("other roles"),
    }

    code = models.CharField(_("code"), max_length=limits.ROLE_LENGTH, unique=True)
    group = models.CharField(_("group"), max_length=20, choices=GROUPS, default=roles.OTHER)
    question = models.CharField(_("question word"), max_length=50, blank=True)
    name_sl = models.CharField(_("Slovene name"), max_length=100, blank=True)
    name_en = models.CharField(_("English name"), max_length=100, blank=True)
    description_sl = models.TextField(_("Slovene description"), blank=True)
    description_en = models.TextField(_("English description"), blank=True)

    class Meta:
        ordering = ["pk"]
        verbose_name = _("role")
        verbose_name_plural = _("roles")

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("role", args=[self.code])

    @cached_property
    def name(self) -> str:
        return self.name_sl if get_language() == "sl" else self.name_en

    @property
    def description(self) -> str:
        return self.description_sl if get_language() == "sl" else self.description_en


class Argument(NamedTuple):
    role: str
    head: int
    form: str


class OccurrenceQuerySet(models.QuerySet["Occurrence"]):
    def published(self, corpora: Iterable[Corpus] | None = None) -> "OccurrenceQuerySet":
        """Those of the corpora, or of every corpus; never those of a hidden version."""
        corpora = Corpus.objects.all() if corpora is None else corpora
        ranges = sorted(Version(pk=corpus.version_id).ids for corpus in corpora)
        if not ranges:
            return self.none()
        # One range with holes: SQLite would read and sort all rows for an OR of ranges.
        found = self.filter(id__range=(ranges[0][0], ranges[-1][1]))
        for (_first, last), (following, _last) in pairwise(ranges):
            if last + 1 < following:
                found = found.exclude(id__range=(last + 1, following - 1))
        return found


class Occurrence(models.Model):
    """One use of a verb or an adjective. Its arguments are packed in three parallel columns."""

    id = models.BigIntegerField(primary_key=True)  # in Version.ids
    # The same in every version of the corpus, for as long as the sentence is. Refer to this.
    key = models.BigIntegerField(db_index=True)
    sentence = models.ForeignKey(Sentence, models.PROTECT, db_index=False)
    position = models.PositiveSmallIntegerField()
    lemma = models.ForeignKey(Lemma, models.PROTECT, db_index=False)
    aspect = models.CharField(max_length=1, blank=True)
    traits = models.PositiveSmallIntegerField()  # frames.Trait
    roles = models.TextField(blank=True)
    heads = models.TextField(blank=True)
    forms = models.TextField(blank=True)
    slots = models.TextField(blank=True)  # for searching: " 4:PAT:pismo 3:REC:oče "
    penalty = models.PositiveSmallIntegerField()  # the lower, the better an example it is
    label = models.TextField(blank=True)  # the id of the sense that the corpus gives it

    objects = OccurrenceQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["sentence", "position"], name="one_occurrence")
        ]
        indexes = [
            models.Index(fields=["lemma", "id"]),
            models.Index(fields=["lemma", "traits", "roles", "id"]),
            models.Index(fields=["id"], condition=~models.Q(label=""), name="labelled_occurrences"),
        ]

    def get_absolute_url(self) -> str:
        return reverse("use", args=[self.key])

    @property
    def version_id(self) -> int:
        return self.id >> ID_BITS

    @property
    def variant(self) -> Variant:
        return Variant(self.roles, self.traits)

    @property
    def arguments(self) -> list[Argument]:
        columns = zip(self.roles.split(), self.heads.split(), self.forms.split(), strict=True)
        return [Argument(role, int(head), form) for role, head, form in columns]


class Count(models.Model):
    """How many uses of a lemma a version has. Pages read these instead of counting."""

    version = models.ForeignKey(Version, models.PROTECT, related_name="+", db_index=False)
    lemma = models.ForeignKey(Lemma, models.PROTECT, db_index=False)
    uses = models.PositiveIntegerField()

    class Meta:
        abstract = True


class LemmaCount(Count):
    framed = models.PositiveIntegerField()  # the uses that have roles
    with_se = models.PositiveIntegerField()
    with_si = models.PositiveIntegerField()
    aspect = models.CharField(max_length=1, blank=True)  # the most frequent one

    class Meta:
        constraints = [models.UniqueConstraint(fields=["lemma", "version"], name="one_lemma_count")]


class FrameCount(Count):
    """The uses with the same roles and traits. Those with no roles have "" for their frames."""

    roles = models.TextField(blank=True)
    traits = models.PositiveSmallIntegerField()
    frame = models.TextField(blank=True)
    folded_frame = models.TextField(blank=True)
    forms = models.TextField()  # as JSON: for each slot, the uses of each form
    examples = models.TextField()  # a few occurrences, as penalty:id

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["lemma", "version", "traits", "roles"], name="one_frame_count"
            )
        ]

    @property
    def variant(self) -> Variant:
        return Variant(self.roles, self.traits)

    @property
    def example_list(self) -> list[tuple[int, int]]:
        pairs = (example.split(":") for example in self.examples.split())
        return [(int(penalty), int(pk)) for penalty, pk in pairs]


class RoleCount(Count):
    role = models.CharField(max_length=limits.ROLE_LENGTH)
    forms = models.TextField()  # as JSON: the count of each
    fillers = models.TextField()  # as JSON: the counts of the most frequent

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["lemma", "version", "role"], name="one_role_count")
        ]
        indexes = [models.Index(fields=["role", "version"])]


class FillerCount(models.Model):
    """How often a word fills any slot of any lemma. logDice needs it."""

    version = models.ForeignKey(Version, models.PROTECT, related_name="+", db_index=False)
    filler = models.TextField()
    uses = models.PositiveIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["version", "filler"], name="one_filler_count")
        ]
