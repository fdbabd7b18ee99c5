from dataclasses import replace

import pytest

from apps.entries import services
from apps.entries.models import EditedEntry
from tests.test_races import together

pytestmark = pytest.mark.usefixtures("postgresql", "transactional_db")


def test_of_saves_from_one_version_only_one_is_taken(writers):
    draft = writers.begin().draft

    def save(partner):
        try:
            content = replace(draft, partners=(partner,))
            services.save(writers.ana, EditedEntry.objects.get(), content, 1)
        except services.Stale:
            return None
        return partner

    (winner,) = filter(None, together(save, list("abcdefgh")))
    assert EditedEntry.objects.get().draft.partners == (winner,)
