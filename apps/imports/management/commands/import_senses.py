from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from apps.common.commands import SiteCommand
from apps.imports import edition_reports
from apps.imports.inventories import import_senses
from apps.senses.editions import Edition
from apps.senses.formats.reader import read_inventory
from apps.senses.services import inventory_to_import


class Command(SiteCommand):
    help = "Import a sense inventory, or a newer edition of it, from Fran's HTML, TEI, DMLex or a table."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", type=Path, help="a file, or a folder of Fran's pages")
        parser.add_argument("--name", required=True)
        parser.add_argument(
            "--public",
            action="store_true",
            help="show its text to everyone; without this, new text makes an inventory private",
        )
        parser.add_argument("--licence", default="")
        parser.add_argument("--credit", default="", help="who made it")
        parser.add_argument(
            "--extent",
            choices=["whole", "part"],
            default="",
            help="a whole edition retires the senses that it lacks, and a part does not; "
            "by default, a file that lacks most headwords is a part",
        )
        parser.add_argument("--dry-run", action="store_true", help="only tell what would change")

    def handle(self, **options: Any) -> None:
        file = read_inventory(Path(options["path"]))
        if options["dry_run"]:
            inventory = inventory_to_import(options["name"])
            edition = Edition(
                inventory, file, options["extent"], public=options["public"]
            ).preview()
            heading = "Nothing was changed. An import would give “{}”, for {}:"
        else:
            edition = import_senses(
                file,
                **{key: options[key] for key in ("name", "public", "licence", "credit", "extent")},
            )
            heading = "Imported “{}”, for {}."
        readers = "everyone" if edition.inventory.public else "approved members only"
        self.write_report(
            heading.format(edition.inventory, readers),
            edition_reports.facts(edition),
            edition_reports.warnings(edition),
        )
