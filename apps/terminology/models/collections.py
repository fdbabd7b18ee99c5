"""A collection, its texts and their sentences."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from apps.accounts.models import Visitor, is_member, rank_of
from apps.accounts.ranks import Rank
from apps.corpora.models import Corpus
from apps.jobs.models import Job
from apps.terminology.matching import folded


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
