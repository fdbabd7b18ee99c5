from collections.abc import Iterable

from django.db import models
from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from apps.corpora.formats import limits
from apps.corpora.models import Corpus, Sentence, Version
from apps.lexicon.grammar import headwords, roles, subjects
from apps.lexicon.grammar.animacy import EITHER
from apps.lexicon.grammar.extraction import is_verb_of_participle
from apps.lexicon.grammar.frames import Variant
from apps.lexicon.grammar.wording import Headword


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
        return self.address()

    @property
    def key(self) -> tuple[str, str]:
        return self.headword, self.part_of_speech

    def address(self, clitic: str = "") -> str:
        page = "verb" if self.part_of_speech == "V" else "adjective"
        return reverse(page, args=[str(self.with_clitic(clitic))])

    def with_clitic(self, clitic: str) -> Headword:
        return Headword(self.headword, clitic, self.part_of_speech)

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


class VariantColumns(models.Model):
    SUBJECTS = {
        subjects.OVERT: _("expressed"),
        subjects.SHARED: _("expressed beside another verb"),
        subjects.IMPLIED: _("implied subject"),
        subjects.NONE: _("no subject"),
    }

    roles = models.TextField(_("roles"), blank=True)  # in display order: "ACT PAT"
    se = models.BooleanField()
    si = models.BooleanField()
    negated = models.BooleanField(_("negated"))
    passive = models.BooleanField(_("passive"))
    subject = models.CharField(
        _("subject"), max_length=7, choices=SUBJECTS, db_default=subjects.NONE
    )

    class Meta:
        abstract = True

    @property
    def variant(self) -> Variant:
        return Variant(self.roles, self.se, self.si, self.negated, self.passive, self.subject)

    @property
    def implied_subject(self) -> bool:
        return self.variant.implied_subject


ARGUMENTS: "models.Prefetch[str]" = models.Prefetch("argument_set", to_attr="arguments")


class OccurrenceQuerySet(models.QuerySet["Occurrence"]):
    def published(self, corpora: Iterable[Corpus] | None = None) -> "OccurrenceQuerySet":
        """Those of the corpora, or of every corpus; never those of a hidden version."""
        corpora = Corpus.objects.all() if corpora is None else corpora
        return self.filter(version__in=[corpus.version_id for corpus in corpora])

    def with_arguments(self) -> "OccurrenceQuerySet":
        return self.prefetch_related(ARGUMENTS)

    def to_show(self) -> "OccurrenceQuerySet":
        return self.select_related("sentence__document", "lemma").with_arguments()


class Occurrence(VariantColumns):
    """One use of a verb or an adjective."""

    id = models.BigIntegerField(primary_key=True)  # in the order of the text
    # The same in every version of the corpus, for as long as the sentence is. Refer to this.
    key = models.BigIntegerField(db_index=True)
    version = models.ForeignKey(Version, models.PROTECT, related_name="+", db_index=False)
    sentence = models.ForeignKey(
        Sentence, models.PROTECT, db_index=False, verbose_name=_("sentence")
    )
    position = models.PositiveSmallIntegerField()  # of its token, from 0
    lemma = models.ForeignKey(Lemma, models.PROTECT, db_index=False, verbose_name=_("lemma"))
    clitic = models.CharField(max_length=2, blank=True, db_default="")  # its headword's: se, si
    aspect = models.CharField(max_length=1, blank=True)
    # Its arguments' slots, and "4" for an object that is not among them: "3 COND:pri+5".
    slots = models.TextField(blank=True, db_default="")
    actor = models.TextField(db_default=subjects.NONE)  # an active clause's subject: its animacy
    penalty = models.PositiveSmallIntegerField()  # the lower, the better an example it is
    label = models.TextField(blank=True)  # the id of the sense that the corpus gives it

    objects = OccurrenceQuerySet.as_manager()

    class Meta:
        constraints = [
            # A passive participle is a use of an adjective and of a verb.
            models.UniqueConstraint(fields=["sentence", "position", "lemma"], name="one_occurrence")
        ]
        indexes = [
            # With the lemma, a search by filler or form counts from its indexes alone.
            models.Index(fields=["version", "id", "lemma", "clitic"], name="occurrences_in_order"),
            models.Index(fields=["lemma", "version", "id", "clitic"], name="occurrences_of_lemma"),
            models.Index(
                fields=["lemma", "version", *Variant._fields, "id"], name="occurrences_of_variant"
            ),
            models.Index(
                fields=["version", "id"], condition=~models.Q(label=""), name="labelled_occurrences"
            ),
        ]
        verbose_name = _("use")
        verbose_name_plural = _("uses")

    def __str__(self) -> str:
        return f"{self.lemma} ({self.sentence.source_id or self.pk})"

    def get_absolute_url(self) -> str:
        return reverse("use", args=[self.key])

    @property
    def headword(self) -> Headword:
        return self.lemma.with_clitic(self.clitic)

    @property
    def is_of_participle(self) -> bool:
        """Whether it is a verb's use that is read from a passive with *biti*."""
        return is_verb_of_participle(self.sentence.plain, self.position, self.lemma.part_of_speech)

    @cached_property
    def arguments(self) -> list["Argument"]:
        return list(self.argument_set.all())


class Argument(models.Model):
    pk = models.CompositePrimaryKey("occurrence", "place")
    occurrence = models.ForeignKey(Occurrence, models.PROTECT, db_index=False)
    place = models.PositiveSmallIntegerField()  # in its occurrence's roles, from 0
    role = models.ForeignKey(
        Role, models.PROTECT, to_field="code", db_column="role", db_index=False
    )
    head = models.PositiveSmallIntegerField()  # the position of its head word
    form = models.TextField()  # as it was met: "2", "na+4", "da"
    basic_form = models.TextField()  # as an active, affirmative clause would have it
    filler = models.TextField()  # its head's lemma, in lower case unless a name; "" for a clause
    # What it is in a pattern: "subject", "na+4", "LOC:v+5", an idiom's "na+4=živce", or "".
    slot = models.TextField(blank=True, db_default="")
    animacy = models.TextField(db_default=EITHER)

    class Meta:
        ordering = ["place"]
        indexes = [
            models.Index(fields=["role", "form"], name="arguments_by_role"),
            models.Index(fields=["form", "occurrence"], name="arguments_by_form"),
            models.Index(fields=["filler", "occurrence"], name="arguments_by_filler"),
        ]


class Count(models.Model):
    """How many uses of a headword a version has. Pages read these instead of counting."""

    version = models.ForeignKey(Version, models.PROTECT, related_name="+", db_index=False)
    lemma = models.ForeignKey(Lemma, models.PROTECT, db_index=False)
    clitic = models.CharField(max_length=2, blank=True, db_default="")
    uses = models.PositiveIntegerField()

    class Meta:
        abstract = True


class LemmaCount(Count):
    framed = models.PositiveIntegerField()  # the uses that have roles
    with_se = models.PositiveIntegerField()
    with_si = models.PositiveIntegerField()
    aspect = models.CharField(max_length=1, blank=True)  # the most frequent one
    forms = models.JSONField(default=dict)  # the uses that have each, in any role
    # The site's analysis gave the lemma, only once, and its dictionary does not have it.
    unlisted = models.BooleanField(db_default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["lemma", "version", "clitic"], name="one_lemma_count")
        ]


class FrameCount(Count, VariantColumns):
    """The uses of one variant. Those with no roles have "" for their frames."""

    frame = models.TextField(blank=True)
    folded_frame = models.TextField(blank=True)
    forms = models.JSONField()  # for each role, the uses of each form
    basic_forms = models.JSONField(default=list)  # and of each basic form
    examples = models.JSONField()  # the penalty and id of a few occurrences

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["lemma", "version", "clitic", *Variant._fields], name="one_frame_count"
            )
        ]


class RoleCount(Count):
    role = models.CharField(max_length=limits.ROLE_LENGTH)
    forms = models.JSONField()  # the uses of each
    basic_forms = models.JSONField(default=dict)
    fillers = models.JSONField()  # the uses of the most frequent

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["lemma", "version", "clitic", "role"], name="one_role_count"
            )
        ]
        indexes = [models.Index(fields=["role", "version"])]


class PatternCount(Count):
    """The uses with roles that have the same slots. Which of those make a pattern depends on the scope."""

    slots = models.TextField(blank=True)
    actors = models.JSONField()  # the uses with each
    fillings = models.JSONField()  # for each slot, the uses of its roles and commonest fillers
    examples = models.JSONField()  # the penalty and id of a few occurrences

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["lemma", "clitic", "version", "slots"], name="one_pattern_count"
            )
        ]


class FillerCount(models.Model):
    """How often a word fills any slot of any lemma. logDice needs it."""

    version = models.ForeignKey(Version, models.PROTECT, related_name="+", db_index=False)
    filler = models.TextField()
    uses = models.PositiveIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["version", "filler"], name="one_filler_count")
        ]
