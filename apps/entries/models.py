from functools import cached_property
from typing import Any

from django.conf import settings
from django.db import models
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from apps.accounts.models import Visitor, is_member
from apps.corpora.formats.limits import ROLE_LENGTH
from apps.corpora.models import Corpus
from apps.entries.records import EntryContent
from apps.lexicon.models import Lemma, Occurrence
from apps.senses.models import Inventory, Sense

USER = settings.AUTH_USER_MODEL
# The slug of the inventory that holds drafts' senses, to annotate with.
WORKING_INVENTORY = "pomeni-iz-osnutkov-gesel"


class EditedEntryQuerySet(models.QuerySet["EditedEntry"]):
    def published(self) -> "EditedEntryQuerySet":
        return self.filter(published__isnull=False)

    def visible_to(self, visitor: Visitor) -> "EditedEntryQuerySet":
        return self.all() if is_member(visitor) else self.published()

    def alphabetical(self) -> "EditedEntryQuerySet":
        return self.order_by("lemma__sort_key", "lemma", "clitic")


class EditedEntry(models.Model):
    """The team's own entry for a headword. What it says is in its versions."""

    class State(models.TextChoices):
        """Of the latest version. Readers keep the published one meanwhile."""

        DRAFT = "draft", _("draft")
        REVIEW = "review", _("in review")
        PUBLISHED = "published", _("published")

    lemma = models.ForeignKey(Lemma, models.PROTECT, db_index=False)
    clitic = models.CharField(max_length=2, blank=True)
    state = models.CharField(max_length=10, choices=State, default=State.DRAFT)
    assignee = models.ForeignKey(USER, models.PROTECT, null=True, related_name="+")
    revision = models.PositiveIntegerField(
        default=0
    )  # its latest version's, which a save must name
    published = models.OneToOneField("EntryVersion", models.PROTECT, null=True, related_name="+")
    updated = models.DateTimeField()

    objects = EditedEntryQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["lemma", "clitic"], name="one_edited_entry")]
        verbose_name = _("edited entry")
        verbose_name_plural = _("edited entries")

    def __str__(self) -> str:
        return self.headword

    def get_absolute_url(self) -> str:
        return reverse("write-entry", args=[self.pk])

    @property
    def headword(self) -> str:
        return f"{self.lemma.headword} {self.clitic}".strip()

    @property
    def word_url(self) -> str:
        return self.lemma.address(self.clitic)

    @property
    def draft(self) -> EntryContent:
        return self.versions.get(revision=self.revision).content


class EntryVersion(models.Model):
    """What an entry said after one save. It is never changed."""

    entry = models.ForeignKey(EditedEntry, models.PROTECT, related_name="versions", db_index=False)
    revision = models.PositiveIntegerField()
    data = models.JSONField()  # an EntryContent
    restored = models.PositiveIntegerField(null=True)  # the revision that it brought back
    author = models.ForeignKey(USER, models.PROTECT, related_name="+")
    time = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["entry", "revision"], name="one_entry_version")
        ]

    @cached_property
    def content(self) -> EntryContent:
        return EntryContent.read(self.data)


class Remark(models.Model):
    """A member's comment on an entry, or a step of its review."""

    class Step(models.TextChoices):
        SUBMITTED = "submitted", _("sent it for review")
        RETURNED = "returned", _("returned it to draft")
        PUBLISHED = "published", _("published it")
        WITHDRAWN = "withdrawn", _("withdrew it from readers")
        ASSIGNED = "assigned", _("assigned it")

    entry = models.ForeignKey(EditedEntry, models.PROTECT, related_name="remarks")
    revision = models.PositiveIntegerField()  # the entry's, at the time
    step = models.CharField(max_length=10, choices=Step, blank=True)
    text = models.TextField(blank=True)
    author = models.ForeignKey(USER, models.PROTECT, related_name="+")
    time = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]


class Quotation(models.Model):
    """A dictionary's gloss or example, or a corpus's sentence, that some version of an entry took.

    Readers see what quotes it only while they may see its source. It outlasts that source.
    """

    entry = models.ForeignKey(EditedEntry, models.PROTECT, related_name="quotations")
    text = models.TextField()  # as its source had it
    source = models.TextField()  # the dictionary's name, or the sentence's citation
    inventory = models.ForeignKey(Inventory, models.SET_NULL, null=True, related_name="+")
    sense = models.ForeignKey(Sense, models.SET_NULL, null=True, related_name="+")
    corpus = models.ForeignKey(Corpus, models.SET_NULL, null=True, related_name="+")
    use = models.BigIntegerField(null=True)  # the occurrence's key
    was_public = models.BooleanField(default=False)  # when it was taken
    # A curator let readers see it, or its source was public until it was deleted.
    released = models.BooleanField(default=False)

    @property
    def is_public(self) -> bool:
        return self.released or self.has_public_source

    @cached_property
    def has_public_source(self) -> bool:
        source = self.corpus or self.inventory
        if not source or not source.public:
            return False
        if self.was_public:
            return True
        # Publishing a source does not publish what its private editions said.
        if self.corpus:
            return Occurrence.objects.published([self.corpus]).filter(key=self.use or 0).exists()
        sense = self.sense
        return bool(
            sense
            and not sense.withheld
            and self.text in (sense.labels, sense.gloss, *sense.example_list)
        )

    @property
    def credit(self) -> str:
        inventory = self.inventory
        if not inventory:
            return self.source
        origin = "written by a language model" if inventory.by_model else ""
        authors = " ".join(inventory.credit.split()).rstrip(".")
        return ", ".join(filter(None, [inventory.name, origin, authors, inventory.licence]))


@receiver(pre_delete, sender=Corpus)
@receiver(pre_delete, sender=Inventory)
def _release_public_quotations(instance: Corpus | Inventory, **kwargs: Any) -> None:
    taken = Quotation.objects.filter(**{str(instance._meta.model_name): instance})
    for quotation in taken.select_related("corpus", "inventory", "sense"):
        quotation.released = quotation.is_public
        if quotation.released:
            quotation.source = quotation.credit
        quotation.save(update_fields=["released", "source"])


class PublishedSlot(models.Model):
    """What the search reads: a row for each form and type of a slot of a published version."""

    entry = models.ForeignKey(EditedEntry, models.CASCADE, related_name="+")
    # Places, from 0: of the sense in its entry, the pattern in its sense, the slot in its pattern.
    sense = models.PositiveSmallIntegerField()
    pattern = models.PositiveSmallIntegerField()
    slot = models.PositiveSmallIntegerField()
    role = models.CharField(max_length=ROLE_LENGTH, db_index=True)
    form = models.TextField(db_index=True)
    semantic_type = models.TextField(db_index=True)
