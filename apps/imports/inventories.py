from apps.accounts.models import User
from apps.annotation import locks
from apps.annotation.labels import link_labels
from apps.common import bulk, uploads
from apps.corpora.models import Corpus
from apps.imports.counting import follow_dictionaries
from apps.senses.editions import Edition
from apps.senses.formats.packed import InventoryFile
from apps.senses.formats.reader import read_inventory
from apps.senses.models import Entry, Inventory, Sense
from apps.senses.services import inventory_to_import


def read_upload(upload: str) -> InventoryFile:
    """Several files are the pages of one dictionary."""
    first, *others = sorted(uploads.folder(upload).iterdir())
    if others:
        return read_inventory(first.parent, f"{first.name} …")
    return read_inventory(first, first.name)


def import_senses(
    file: InventoryFile,
    name: str,
    *,
    public: bool = False,
    licence: str = "",
    credit: str = "",
    extent: str = "",
    user: User | None = None,
) -> Edition:
    """Import a dictionary or its new edition, all or nothing."""
    # Decisions go on meanwhile: one on a sense that is being retired is as good as one just before.
    with locks.curating():
        inventory = inventory_to_import(name)
        if inventory.pk:  # proposed senses wait, as the edition may take their numbers
            inventory = Inventory.objects.select_for_update(no_key=True).get(pk=inventory.pk)
        edition = Edition(inventory, file, extent, public=public)
        inventory.licence, inventory.credit = (
            licence[:200] or inventory.licence,
            credit or inventory.credit,
        )
        edition.apply(user)
    bulk.analyse(Entry, Sense)
    follow_dictionaries()
    for corpus in Corpus.objects.all():
        link_labels(corpus)
    return edition
