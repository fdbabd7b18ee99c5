import re
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models.functions import Length
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from simple_history.models import HistoricalRecords

from apps.accounts.models import Visitor, is_member
from apps.corpora.formats.limits import ROLE_LENGTH
from apps.lexicon.grammar.wording import Headword, as_text
from apps.lexicon.models import Lemma
from apps.senses.formats.notation import read_patterns
from apps.senses.formats.patterns import PatternRecord, SlotRecord
from apps.senses.formats.records import FIELD_LENGTH, OTHER_PART, EntryRecord, new_entry
from apps.senses.formats.typed_forms import stored_forms
from apps.senses.formats.wording import in_words
from apps.senses.semantic_types import TYPES

PRINTED = ("imported", "edition")  # the reasons of the versions that a dictionary set


class InventoryQuerySet(models.QuerySet["Inventory"]):
    def visible_to(self, visitor: Visitor) -> "InventoryQuerySet":
        return self if is_member(visitor) else self.filter(public=True)


class Inventory(models.Model):
    name = models.CharField(_("name"), max_length=100, unique=True)
    slug = models.SlugField(_("address"), max_length=120, unique=True)
    public = models.BooleanField(
        _("public"), default=False, help_text=_("Otherwise only approved members see its text.")
    )
    by_model = models.BooleanField(_("written by a language model"), default=False)
    licence = models.CharField(_("licence"), max_length=200, blank=True)
    credit = models.TextField(_("credit"), blank=True)

    objects = InventoryQuerySet.as_manager()

    class Meta:
        ordering = ["by_model", "pk"]
        verbose_name = _("inventory")
        verbose_name_plural = _("inventories")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("inventory", args=[self.slug])


class Entry(models.Model):
    PARTS_OF_SPEECH = {"V": _("verb"), "A": _("adjective"), OTHER_PART: _("other")}

    inventory = models.ForeignKey(Inventory, models.CASCADE, verbose_name=_("inventory"))
    headword = models.CharField(
        _("headword"),
        max_length=FIELD_LENGTH,
        help_text=_("With stress marks and se or si, if it has them."),
    )
    part_of_speech = models.CharField(
        _("part of speech"), max_length=1, choices=PARTS_OF_SPEECH, blank=True
    )
    homograph = models.PositiveSmallIntegerField(_("homograph number"), default=0)
    aspect_partner = models.CharField(
        _("aspect partner"), max_length=FIELD_LENGTH, blank=True, default=""
    )
    # Worked out from the headword. A dictionary may come before the corpus that has its lemmas.
    word = models.CharField(max_length=FIELD_LENGTH, db_index=True, editable=False)
    clitic = models.CharField(max_length=2, blank=True, editable=False)

    history = HistoricalRecords()  # so that one that was deleted can be brought back

    class Meta:
        verbose_name = _("entry")
        verbose_name_plural = _("entries")

    def __str__(self) -> str:
        return self.headword + (
            str(self.homograph).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))
            if self.homograph
            else ""
        )

    @property
    def record(self) -> EntryRecord:
        return EntryRecord(self.headword, self.part_of_speech, self.homograph)

    @property
    def partners(self) -> list[str]:
        """Its aspect partners as headwords: “dov. napísati¹” gives "napisati"."""
        named = re.sub(r"\(?\b(ne)?dov\b\.?\)?", "", self.aspect_partner).split(",")
        records = (new_entry(one, "", "", None) for one in named)  # “ni” is no verb
        return list(dict.fromkeys(one.spelling for one in records if one.part_of_speech == "V"))

    def index(self) -> "Entry":
        self.word, self.clitic = self.record.word, self.record.clitic
        return self

    def clean(self) -> None:
        if not self.record.spelling.strip():
            raise ValidationError({"headword": _("Give a headword.")})
        others = Entry.objects.filter(
            inventory=self.inventory_id or 0,
            word=self.record.word,
            part_of_speech=self.part_of_speech,
            homograph=self.homograph,
        )
        if any(e.record.spelling == self.record.spelling for e in others.exclude(pk=self.pk)):
            raise ValidationError(_("The inventory already has this entry."))

    def describes(self, lemma: Lemma) -> bool:
        return self.word == lemma.headword.lower() and self.part_of_speech in (
            "",
            lemma.part_of_speech,
        )


class SenseQuerySet(models.QuerySet["Sense"]):
    def visible_to(self, visitor: Visitor) -> "SenseQuerySet":
        if is_member(visitor):
            return self
        return self.filter(entry__inventory__public=True, withheld=False)

    def exported(self) -> "SenseQuerySet":
        """An export of a public inventory is for anyone, so it has only what visitors see."""
        return self.exclude(entry__inventory__public=True, withheld=True)

    def of(self, lemma: Lemma) -> "SenseQuerySet":
        own = self.filter(
            entry__word=lemma.headword.lower(), entry__part_of_speech__in=["", lemma.part_of_speech]
        )
        return own.select_related("entry__inventory", "author").order_by(
            Length("entry__headword"), "entry__homograph", "entry", "order", "pk"
        )

    def usable(self) -> "SenseQuerySet":
        return self.filter(retired=False, merged_into=None)


class Sense(models.Model):
    class Pairing(models.TextChoices):
        """The senses that an edition left for a curator to pair."""

        OLD = "old"
        NEW = "new"

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="senses", verbose_name=_("entry"))
    parent = models.ForeignKey(
        "self", models.RESTRICT, null=True, blank=True, verbose_name=_("subsense of")
    )
    order = models.PositiveIntegerField(_("order"), default=0)
    number = models.CharField(_("number"), max_length=FIELD_LENGTH, blank=True)
    labels = models.TextField(_("labels"), blank=True)
    gloss = models.TextField(_("gloss"), blank=True)
    examples = models.TextField(_("examples"), blank=True, help_text=_("One in each line."))
    source_id = models.CharField(
        _("id in the dictionary"), max_length=FIELD_LENGTH, blank=True, editable=False
    )
    # The fields as the last edition had them, to tell a curator's edits from an edition's.
    edition = models.JSONField(default=dict, editable=False)  # empty in the team's own senses
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        editable=False,
        verbose_name=_("author"),
    )
    proposed = models.BooleanField(
        _("proposed"), default=False, help_text=_("Not yet confirmed by a curator.")
    )
    retired = models.BooleanField(
        _("retired"), default=False, help_text=_("It keeps its decisions, and takes no new ones.")
    )
    # Publishing its inventory leaves it out: it was retired while that was private, or is a draft's.
    withheld = models.BooleanField(default=False, editable=False)
    pairing = models.CharField(max_length=3, choices=Pairing, blank=True, editable=False)
    merged_into = models.ForeignKey(
        "self",
        models.RESTRICT,
        null=True,
        editable=False,
        related_name="+",
        verbose_name=_("merged into"),
    )

    objects = SenseQuerySet.as_manager()
    history = HistoricalRecords(excluded_fields=["edition", "pairing", "withheld"])

    class Meta:
        indexes = [
            models.Index(fields=["entry"], condition=models.Q(pairing="old"), name="unpaired")
        ]
        verbose_name = _("sense")
        verbose_name_plural = _("senses")

    def __str__(self) -> str:
        return f"{self.entry} {self.number}: {self.gloss[:60]}"

    @property
    def full_text(self) -> str:
        labels = f"[{self.labels}] " if self.labels else ""
        examples = f" – {'; '.join(self.example_list)}" if self.example_list else ""
        return f"{self.entry} {self.number}: {labels}{self.gloss}{examples}"

    @property
    def public_id(self) -> str:
        """The inventory's own id for the sense, or one made of its place: "sskj|igrati se|2"."""
        if self.source_id:
            return self.source_id
        entry = self.entry
        if not self.edition:  # the team's own, whose number a later edition may take
            return f"{entry.inventory.slug}|{entry.word}|added {self.pk}"
        number = f"retired {self.pk}" if self.retired else self.number or f"no. {self.pk}"
        return f"{entry.inventory.slug}|{entry.record.spelling}{entry.homograph or ''}|{number}"

    @property
    def example_list(self) -> list[str]:
        return [line for line in self.examples.splitlines() if line.strip()]

    @property
    def pattern_records(self) -> list[PatternRecord]:
        """Prefetch "patterns__slots" for many senses."""
        return [pattern.record for pattern in self.patterns.all()]

    @property
    def slots(self) -> list["Slot"]:
        """Those of all its patterns, but that like ones come once."""
        slots = (slot for pattern in self.patterns.all() for slot in pattern.slots.all())
        return list({(slot.role, slot.status, slot.forms): slot for slot in slots}.values())

    @property
    def survivor(self) -> "Sense":
        return self.merged_into.survivor if self.merged_into else self


def keep_curated(collector: Any, field: Any, patterns: Any, using: str) -> None:
    """A dictionary's patterns go with their sense, and a curator's keep it."""
    action = models.PROTECT if patterns.filter(printed=False).exists() else models.CASCADE
    action(collector, field, patterns, using)


class Pattern(models.Model):
    """What a dictionary or a curator says that a sense takes. A corpus's counts do not make it."""

    sense = models.ForeignKey(Sense, keep_curated, related_name="patterns")
    order = models.PositiveSmallIntegerField()
    printed = models.BooleanField(default=False)  # it is as an edition has it
    control = models.CharField(max_length=ROLE_LENGTH, blank=True)
    reciprocity = models.TextField(blank=True)  # "ACT,PAT"
    passive = models.TextField(blank=True)  # "biti,se"

    class Meta:
        ordering = ["order", "pk"]

    def __str__(self) -> str:
        slots = self.slots.all()
        return " ".join(":".join(filter(None, [slot.role, slot.forms])) for slot in slots) or "∅"

    @property
    def words(self) -> str:
        """“kdo pomaga komu”; nothing for a phrase, whose other words it would leave out."""
        entry = self.sense.entry
        headword = Headword(entry.word, entry.clitic, entry.part_of_speech)
        return (
            as_text(in_words(headword, self.record))
            if str(headword) == entry.record.spelling
            else ""
        )

    @property
    def record(self) -> PatternRecord:
        slots = tuple(slot.record for slot in self.slots.all())
        return PatternRecord(slots, self.control, _listed(self.reciprocity), _listed(self.passive))


class Slot(models.Model):
    class Status(models.TextChoices):
        OBLIGATORY = "obligatory", _("obligatory")
        OPTIONAL = "optional", _("optional")
        TYPICAL = "typical", _("typical")

    pattern = models.ForeignKey(Pattern, models.CASCADE, related_name="slots")
    order = models.PositiveSmallIntegerField()
    role = models.CharField(max_length=ROLE_LENGTH, blank=True)
    status = models.CharField(max_length=10, choices=Status, blank=True)
    forms = models.TextField(blank=True)  # "4,da"
    types = models.TextField(blank=True)  # "person,institution"
    fillers = models.TextField(blank=True)  # one in each line

    class Meta:
        ordering = ["order"]

    @property
    def type_names(self) -> list[str]:
        return [str(TYPES.get(code, code)) for code in _listed(self.types)]

    @property
    def record(self) -> SlotRecord:
        forms = dict.fromkeys(form for one in _listed(self.forms) for form in stored_forms(one))
        fillers = tuple(filter(None, self.fillers.split("\n")))
        return SlotRecord(self.role, tuple(forms), self.status, _listed(self.types), fillers)


class PatternVersion(models.Model):
    """A pattern as one change left it. It outlasts the pattern and the sense, to bring them back."""

    sense = models.ForeignKey(
        Sense, models.DO_NOTHING, db_constraint=False, related_name="pattern_versions"
    )
    pattern = models.ForeignKey(Pattern, models.DO_NOTHING, db_constraint=False, related_name="+")
    order = models.PositiveSmallIntegerField()
    notation = models.TextField(blank=True)  # empty once it is removed
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    time = models.DateTimeField(default=timezone.now)
    reason = models.CharField(max_length=100, blank=True)

    class Meta:
        ordering = ["pk"]

    @property
    def record(self) -> PatternRecord | None:
        return next(iter(read_patterns(self.notation)), None)


def _listed(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.split(","))))
