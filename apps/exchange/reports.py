"""An import's report in words. It is stored as numbers, so each reader gets their language."""

from typing import Any

from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _

from apps import bulk
from apps.annotation.models import Item
from apps.lexicon.extraction import REASONS
from apps.senses.editions import Edition
from apps.senses.models import Sense

Report = dict[str, Any]


def facts(report: Report) -> list[tuple[str, int]]:
    return [
        (_("Sentences"), report["sentences"]),
        (_("Tokens"), report["tokens"]),
        (_("Role links"), report["role_links"]),
        (_("Uses of verbs and adjectives"), report["occurrences"]),
        (_("Lemmas"), report["lemmas"]),
        *[(_("Uses with a sense label"), report["sense_labels"])] * bool(report["sense_labels"]),
    ]


def warnings(report: Report) -> list[str]:
    found = []
    if not report["role_links"]:
        found.append(_("The corpus has no semantic roles, so its verbs have no frames."))
    for reason, count in report["unframed_links"].items():
        text = _("Role links that give no frame (%(reason)s): %(count)s.")
        found.append(text % {"reason": _(REASONS[reason]), "count": count})
    if report["new_roles"]:
        found.append(_("New roles, which are kept: %s.") % ", ".join(report["new_roles"]))
    counted = {
        "untagged_tokens": _("Tokens with no tag that could be read: %s."),
        "unlemmatised_verbs": _("Verbs with no lemma, which are in no entry: %s."),
        "unparsed_sentences": _(
            "Sentences with no syntax, where word order decides the forms: %s."
        ),
        "tokens_outside_sentences": _("Tokens outside any sentence, which were not read: %s."),
        "repeated_uses": _(
            "Uses that repeat another, with the same sentence and id, and are counted again: %s."
        ),
    }
    found += [text % report[key] for key, text in counted.items() if report[key]]
    if report["skipped_files"]:
        text = _(
            "Files that are not .xml or .conllu, which were not read: %(count)s (%(names)s). Name an ELEXIS table itself."
        )
        found.append(
            text
            % {"count": report["skipped_files"], "names": ", ".join(report["skipped_examples"])}
        )
    return found


def edition_facts(edition: Edition) -> list[tuple[str, int]]:
    return [
        (_("New senses"), len(edition.added)),
        (_("Changed senses"), len(edition.changed)),
        (_("Retired senses"), len(edition.retired)),
        (_("Unchanged senses"), edition.unchanged),
    ]


def _with_decisions(senses: list[Sense]) -> list[Sense]:
    decided = Sense.objects.filter(Exists(Item.objects.filter(sense=OuterRef("pk"))))
    ids = {
        pk
        for batch in bulk.batches(sense.pk for sense in senses)
        for pk in decided.filter(pk__in=batch).values_list("pk", flat=True)
    }
    return [sense for sense in senses if sense.pk in ids]


def edition_warnings(edition: Edition) -> list[str]:
    found = []
    listed = {
        _(
            "Senses where a curator's edit is kept in place of the new edition's: %(count)s (%(names)s)."
        ): edition.overruled,
        _(
            "Retired senses that keep their decisions: %(count)s (%(names)s). To move those, merge each into a sense in use."
        ): _with_decisions(edition.retired),
        _(
            "Senses with decisions that have a new gloss: %(count)s (%(names)s). Check that each means what it did."
        ): _with_decisions(edition.reworded),
    }
    for text, senses in listed.items():
        if senses:
            found.append(text % {"count": len(senses), "names": "; ".join(map(str, senses[:10]))})
    if edition.is_part:
        found.append(_("The file is taken as a part of the inventory, so it retires no sense."))
    return found
