from typing import Any

from apps.annotation.queries.inventories import counted_inventories
from apps.exports import streams
from apps.exports.management.exporting import ChoosingCommand
from apps.senses.models import Inventory


class Command(ChoosingCommand):
    help = "Write the lexicon: each word's patterns, frames, senses and examples."
    formats = {
        "json": (".json", ".txt"),
        "csv": (".csv", ".txt"),
        "tei-lex0": (".xml", ".tei", ".txt"),
        "dmlex": (".dmlex.json", ".dmlex", ".json", ".txt"),
    }

    def handle(self, **options: Any) -> None:
        corpora, inventories = self.chosen_corpora(options), Inventory.objects.all()
        if not options["private"]:
            self.tell_left_out(inventories.filter(public=False))
            inventories = inventories.filter(public=True)
        counted = list(counted_inventories(inventories, corpora))
        self.write(streams.export(options["format"], corpora, counted), options["output"])
