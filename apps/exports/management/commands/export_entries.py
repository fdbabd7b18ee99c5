from argparse import ArgumentParser
from typing import Any

from apps.common.commands import WritingCommand
from apps.common.errors import UserError, gettext_noop
from apps.common.outputs import writing_text
from apps.entries.models import EditedEntry, EditedEntryQuerySet
from apps.entries.queries import reading
from apps.exports.edited import FORMATS
from apps.lexicon.grammar.headwords import spelling


class Command(WritingCommand):
    help = "Write the team's edited entries: all that are published, or chosen ones."
    formats = {
        "tei-lex0": (".xml", ".tei", ".txt"),
        "dmlex": (".dmlex.json", ".dmlex", ".json", ".txt"),
        "csv": (".csv", ".txt"),
    }

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--entry", action="append", metavar="HEADWORD", help="only this one; may be repeated"
        )
        parser.add_argument(
            "--drafts",
            action="store_true",
            help="the latest versions, published or not, with the private text that they quote",
        )

    def handle(self, **options: Any) -> None:
        entries = (
            EditedEntry.objects.all() if options["drafts"] else EditedEntry.objects.published()
        )
        ids = _named(entries, options["entry"]) if options["entry"] else None
        read = reading.latest_versions if options["drafts"] else reading.published_entries
        chosen = list(read(ids))
        with writing_text(options["output"]) as file:
            file.writelines(FORMATS[options["format"]].write(chosen))
        self.stdout.write(f"Entries written: {len(chosen):,}.")


def _named(entries: EditedEntryQuerySet, headwords: list[str]) -> list[int]:
    wanted = set(map(spelling, headwords))
    found = {entry.pk: spelling(entry.headword) for entry in entries.select_related("lemma")}
    if missing := wanted - set(found.values()):
        cause = gettext_noop("There is no such entry, or it is not published: %(names)s.")
        raise UserError(cause, {"names": ", ".join(sorted(missing))})
    return [pk for pk, headword in found.items() if headword in wanted]
