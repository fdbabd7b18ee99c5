from functools import cached_property
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.db.models import Count, Exists, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from simple_history.models import HistoricalRecords

from apps.accounts.models import User, Visitor, is_member
from apps.annotation.following import Place
from apps.corpora.models import Corpus
from apps.corpora.sentences import Sentence
from apps.lexicon.models import Lemma
from apps.senses.models import Inventory, Sense

USER = settings.AUTH_USER_MODEL


class Verdict(models.TextChoices):
    """What a decision says. A withdrawn one says ""."""

    SENSE = "sense", _("a sense")
    NONE = "none", _("no sense fits")
    UNSURE = "unsure", _("unsure")
    ERROR = "error", _("corpus error")


class Suggested(models.TextChoices):
    """The part that an automatic suggestion had in a decision. With none it is ""."""

    SHOWN = "shown", _("with a suggestion shown")
    TAKEN = "taken", _("accepted suggestion")


class Answer(models.Model):
    verdict = models.CharField(_("verdict"), max_length=6, choices=Verdict, blank=True)
    sense = models.ForeignKey(
        Sense, models.PROTECT, null=True, blank=True, related_name="+", verbose_name=_("sense")
    )

    class Meta:
        abstract = True
        constraints = [
            models.CheckConstraint(
                condition=Q(verdict="sense", sense__isnull=False)
                | (~Q(verdict="sense") & Q(sense=None)),
                name="%(class)s_sense_with_verdict",
            )
        ]

    @property
    def choice(self) -> str:
        """The answer as forms send it: a sense's id, a verdict, or ""."""
        return str(self.sense_id or self.verdict)

    @property
    def wording(self) -> str:
        return (
            f"{self.sense.number}. {self.sense.gloss}" if self.sense else self.get_verdict_display()
        )


class Campaign(models.Model):
    name = models.CharField(_("name"), max_length=100, unique=True)
    inventory = models.ForeignKey(Inventory, models.PROTECT, verbose_name=_("inventory"))
    per_item = models.PositiveSmallIntegerField(_("annotators for each use"), default=2)
    members = models.ManyToManyField(User, related_name="campaigns", verbose_name=_("annotators"))
    show_suggestions = models.BooleanField(_("show automatic suggestions"), default=False)
    # What its figures count: all that was sampled and is not detached. `items` are those that it
    # holds: closing frees the unanswered.
    sample = models.ManyToManyField("AcceptedSense", related_name="+", editable=False)
    closed = models.BooleanField(_("closed"), default=False, editable=False)
    merges_at_close = models.ManyToManyField("Merge", related_name="+", editable=False)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["closed", "-pk"]
        verbose_name = _("campaign")
        verbose_name_plural = _("campaigns")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaign", args=[self.pk])


class AcceptedSenseQuerySet(models.QuerySet["AcceptedSense"]):
    def visible_to(self, visitor: Visitor) -> "AcceptedSenseQuerySet":
        readable = self.filter(inventory__in=Inventory.objects.visible_to(visitor))
        return readable._with_senses_among(Sense.objects.visible_to(visitor))

    def exported(self) -> "AcceptedSenseQuerySet":
        return self._with_senses_among(Sense.objects.exported())

    def _with_senses_among(self, senses: models.QuerySet[Sense]) -> "AcceptedSenseQuerySet":
        return self.filter(Q(sense=None) | Exists(senses.filter(pk=OuterRef("sense"))))


class AcceptedSense(Answer):
    """The sense that stands for an occurrence in one inventory, if one does: the item that people decide.

    It holds the occurrence's key, not its row, so it outlasts new imports. Whoever changes its
    decisions locks this row, and `acceptance.settle` alone writes the fields from `origin` on.
    """

    class Origin(models.TextChoices):
        PERSON = "person", _("an annotator")
        AGREEMENT = "agreement", _("annotators in agreement")
        CURATOR = "curator", _("a curator")
        CORPUS = "corpus", _("the corpus")

    key = models.BigIntegerField()
    inventory = models.ForeignKey(Inventory, models.PROTECT, verbose_name=_("inventory"))
    corpus = models.ForeignKey(Corpus, models.PROTECT, verbose_name=_("corpus"))
    lemma = models.ForeignKey(Lemma, models.PROTECT, verbose_name=_("lemma"), db_index=False)
    campaign = models.ForeignKey(Campaign, models.PROTECT, null=True, related_name="items")
    # The corpus's own label, and the sense that had that id when the two met.
    label_text = models.TextField(blank=True)
    label = models.ForeignKey(Sense, models.PROTECT, null=True, related_name="+")
    label_suggested = models.BooleanField(default=False)  # as the corpus's file says
    detached = models.BooleanField(default=False)  # its occurrence is gone: see DetachedUse
    origin = models.CharField(max_length=10, choices=Origin, blank=True)
    suggested = models.BooleanField(default=False)  # it rests on taken suggestions alone
    answers = models.PositiveSmallIntegerField(default=0)
    blind = models.BooleanField(default=False)  # its campaign still waits for answers
    opened = models.DateTimeField(null=True)  # when it first stopped being blind
    disputed = models.BooleanField(default=False)

    objects = AcceptedSenseQuerySet.as_manager()

    class Meta(Answer.Meta):
        constraints = [
            *Answer.Meta.constraints,
            models.UniqueConstraint(fields=["key", "inventory"], name="one_item"),
        ]
        indexes = [
            models.Index(fields=["lemma", "inventory"]),
            models.Index(fields=["id"], condition=Q(disputed=True), name="disputed_items"),
        ]
        verbose_name = _("accepted sense")
        verbose_name_plural = _("accepted senses")

    def __str__(self) -> str:
        return f"{self.lemma} ({self.corpus})"

    def get_absolute_url(self) -> str:
        return reverse("detached-use" if self.detached else "use", args=[self.key])


class BatchQuerySet(models.QuerySet["Batch"]):
    def visible_to(self, user: User) -> "BatchQuerySet":
        """One's own. A curator sees others' too, but for those with an answer that is hidden."""
        if not user.is_curator:
            return self.filter(user=user)
        changes = Change.objects.filter(batch=OuterRef("pk"))
        return self.exclude(Exists(changes.exclude(_may_see(user, "assignment"))))

    def with_summary(self) -> "BatchQuerySet":
        first = Change.objects.filter(batch=OuterRef("pk")).order_by("pk")
        standing = SenseAssignment.objects.filter(batch=OuterRef("pk")).values("batch")
        return self.annotate(
            sense_id=Subquery(first.values("sense")[:1]),
            gloss=Subquery(first.values("sense__gloss")[:1]),
            standing=Coalesce(Subquery(standing.annotate(n=Count("pk")).values("n")), 0),
        )


class Batch(models.Model):
    """One step in which a person gave many uses one sense."""

    DESCRIPTION_LENGTH = 300

    user = models.ForeignKey(USER, models.PROTECT, related_name="+", verbose_name=_("annotator"))
    description = models.CharField(max_length=DESCRIPTION_LENGTH, blank=True)  # of its uses
    time = models.DateTimeField(_("time"), auto_now_add=True)

    objects = BatchQuerySet.as_manager()
    # See BatchQuerySet.with_summary.
    sense_id: int
    gloss: str
    standing: int  # its decisions that were not changed or undone since

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.description or str(self.pk)


def _may_see(visitor: Visitor, assignment: str) -> Q:
    """Others' answers to an open item are seen only by curators who are not in its campaign."""
    if not isinstance(visitor, User) or not is_member(visitor):
        return Q(pk__in=[])
    # Starting from the campaigns, so that a long list is not joined with all its items.
    campaigns = visitor.campaigns.all() if visitor.is_curator else Campaign.objects.all()
    hidden = SenseAssignment.objects.filter(item__campaign__in=campaigns, item__blind=True)
    return ~Q(Exists(hidden.exclude(user=visitor).filter(pk=OuterRef(assignment))))


class AssignmentQuerySet(models.QuerySet["SenseAssignment"]):
    def standing(self) -> "AssignmentQuerySet":
        return self.exclude(verdict="")

    def not_blank(self) -> "AssignmentQuerySet":
        return self.exclude(verdict="", comment="")

    def with_place(self) -> "AssignmentQuerySet":
        """`has_place` is false for an outsider's answer, given while the item's campaign was closed."""
        campaign = OuterRef("item__campaign")
        is_member = Campaign.members.through.objects.filter(
            campaign=campaign, user=OuterRef("user")
        )
        took_part = Change.objects.filter(campaign=campaign, assignment=OuterRef("pk"))
        return self.annotate(
            has_place=Q(item__campaign=None)
            | Q(is_ruling=True)
            | Exists(is_member)
            | Exists(took_part)
        )

    def visible_to(self, visitor: Visitor) -> "AssignmentQuerySet":
        return self.filter(_may_see(visitor, "pk"))


class SenseAssignment(Answer):
    """One person's decision on one item, or the curators' one ruling on it."""

    item = models.ForeignKey(
        AcceptedSense, models.PROTECT, related_name="assignments", verbose_name=_("use")
    )
    user = models.ForeignKey(USER, models.PROTECT, verbose_name=_("annotator"))
    is_ruling = models.BooleanField(_("a curator's ruling"), default=False)
    comment = models.TextField(_("comment"), blank=True)
    suggestion = models.CharField(_("suggestion"), max_length=5, choices=Suggested, blank=True)
    batch = models.ForeignKey(
        Batch, models.PROTECT, null=True, related_name="assignments", verbose_name=_("in bulk")
    )
    revision = models.PositiveIntegerField(default=0)  # a save must name the one that it replaces
    updated = models.DateTimeField(_("time"))

    objects = AssignmentQuerySet.as_manager()
    has_place: bool  # see AssignmentQuerySet.with_place

    class Meta(Answer.Meta):
        constraints = [
            *Answer.Meta.constraints,
            models.UniqueConstraint(
                fields=["item", "user"], condition=Q(is_ruling=False), name="one_decision"
            ),
            models.UniqueConstraint(
                fields=["item"], condition=Q(is_ruling=True), name="one_ruling"
            ),
        ]
        verbose_name = _("sense assignment")
        verbose_name_plural = _("sense assignments")

    def __str__(self) -> str:
        return f"{self.item}, {self.user}"


class Merge(models.Model):
    source = models.ForeignKey(
        Sense, models.PROTECT, related_name="+", verbose_name=_("the sense that goes")
    )
    target = models.ForeignKey(
        Sense, models.PROTECT, related_name="+", verbose_name=_("the sense that stays")
    )
    author = models.ForeignKey(USER, models.PROTECT, editable=False, verbose_name=_("author"))
    time = models.DateTimeField(_("time"), auto_now_add=True)
    undone = models.BooleanField(_("undone"), default=False, editable=False)

    class Meta:
        verbose_name = _("merge")
        verbose_name_plural = _("merges")

    def __str__(self) -> str:
        return f"{self.source} → {self.target}"


class ChangeQuerySet(models.QuerySet["Change"]):
    def visible_to(self, visitor: Visitor) -> "ChangeQuerySet":
        return self.filter(_may_see(visitor, "assignment"))


class Change(Answer):
    """What an assignment said from a moment on. Rows are only ever added."""

    class Reason(models.TextChoices):
        DECISION = "decision", _("decision")
        MERGE = "merge", _("merge")
        UNMERGE = "unmerge", _("merge undone")
        REVERT = "revert", _("reverted")
        CORRECTION = "correction", _("the use was corrected")
        DISCARD = "discard", _("the use is gone")

    assignment = models.ForeignKey(SenseAssignment, models.PROTECT, related_name="changes")
    actor = models.ForeignKey(USER, models.PROTECT, null=True, related_name="+")  # none: an import
    # The campaign that was open on its item at the time.
    campaign = models.ForeignKey(Campaign, models.PROTECT, null=True, related_name="changes")
    reason = models.CharField(max_length=10, choices=Reason)
    merge = models.ForeignKey(Merge, models.PROTECT, null=True)
    comment = models.TextField(blank=True)
    suggestion = models.CharField(max_length=5, choices=Suggested, blank=True)
    batch = models.ForeignKey(Batch, models.PROTECT, null=True, related_name="changes")
    revision = models.PositiveIntegerField()
    time = models.DateTimeField()

    objects = ChangeQuerySet.as_manager()

    class Meta(Answer.Meta):
        constraints = [
            *Answer.Meta.constraints,
            models.UniqueConstraint(fields=["assignment", "revision"], name="one_change"),
        ]


class Claim(models.Model):
    """A place on a campaign's item, held for an annotator for a while."""

    item = models.ForeignKey(AcceptedSense, models.CASCADE, related_name="claims")
    user = models.ForeignKey(USER, models.CASCADE)
    expires = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["item", "user"], name="one_claim")]


class CorrectionQuerySet(models.QuerySet["Correction"]):
    def standing(self) -> "CorrectionQuerySet":
        return self.filter(~Q(headword="") | Q(links__isnull=False))


class Correction(models.Model):
    """A curator's lemma, roles or forms for a use. Each new version of the corpus gets them too."""

    key = models.BigIntegerField(unique=True)
    corpus = models.ForeignKey(Corpus, models.PROTECT, verbose_name=_("corpus"))
    headword = models.TextField(_("lemma"), blank=True)  # "" leaves the corpus's
    links = models.JSONField(_("roles"), null=True)  # corrections.Links; null leaves the corpus's
    # What the corpus itself says, so that the correction can be taken back.
    corpus_headword = models.TextField()
    corpus_links = models.JSONField()
    revision = models.PositiveIntegerField(default=0)

    objects = CorrectionQuerySet.as_manager()
    history = HistoricalRecords(excluded_fields=["corpus_headword", "corpus_links"])

    class Meta:
        verbose_name = _("correction")
        verbose_name_plural = _("corrections")

    def __str__(self) -> str:
        return f"{self.corpus_headword} ({self.corpus})"

    def get_absolute_url(self) -> str:
        return reverse("correct", args=[self.key])

    def rewrite(self, headword: str, links: list | None, curator: User, reason: str = "") -> None:
        """Save it as the curator's next version. Its occurrence is not touched."""
        self.headword, self.links = headword, links
        self.revision += 1
        self._history_user, self._change_reason = curator, reason
        self.save()

    @property
    def is_standing(self) -> bool:
        return bool(self.headword) or self.links is not None


class WaitingUses(models.Manager["DetachedUse"]):
    def get_queryset(self) -> models.QuerySet["DetachedUse"]:
        decisions = SenseAssignment.objects.not_blank().filter(item__key=OuterRef("key"))
        corrections = Correction.objects.standing().filter(key=OuterRef("key"))
        return super().get_queryset().filter(Exists(decisions) | Exists(corrections))


class DetachedUse(models.Model):
    """An occurrence that people or a campaign have touched, and that its corpus no longer has.

    Its items and its correction keep its key, and count nowhere until they are attached again.
    It waits for a curator while work stands on it, and is kept after: a revert may bring that back.
    """

    key = models.BigIntegerField(unique=True)
    corpus = models.ForeignKey(Corpus, models.PROTECT)
    lemma = models.ForeignKey(Lemma, models.PROTECT)
    sentence_id = models.TextField(blank=True)  # as its file had it
    tokens = models.TextField()  # as in corpora.Sentence
    position = models.PositiveSmallIntegerField()

    everything = models.Manager()
    objects = WaitingUses()

    class Meta:
        ordering = ["pk"]

    def get_absolute_url(self) -> str:
        return reverse("detached-use", args=[self.key])

    @cached_property
    def sentence(self) -> Sentence:
        return Sentence.unpack(self.sentence_id, self.tokens)

    @property
    def place(self) -> Place:
        return Place(self.key, self.sentence, self.position)


class Revision(models.Model):
    """A mark that a word's accepted senses changed, so that what was added up from them is not reused.

    `revisions.renew` puts a new row in place of a word's old ones, and so waits for no one.
    """

    id = models.UUIDField(primary_key=True, default=uuid4)
    # No constraints: a mark must not keep a lemma or an inventory from being deleted.
    lemma = models.ForeignKey(
        Lemma, models.DO_NOTHING, related_name="+", db_constraint=False, db_index=False
    )
    inventory = models.ForeignKey(
        Inventory, models.DO_NOTHING, related_name="+", db_constraint=False, db_index=False
    )
    reopens = models.BooleanField()  # a use was left with no verdict

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["lemma", "inventory"], name="revisions_of_word")]
