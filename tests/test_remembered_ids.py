from django.core.management.color import no_style
from django.db import connection

from apps.operations.restoring.remembered_ids import reserve_remembered_ids
from apps.senses.formats.notation import read_patterns
from apps.senses.models import Pattern, Sense
from apps.senses.pattern_services import save_pattern
from apps.senses.services import add_sense


def count_on_from_the_last_rows(*models):
    """As after a restore."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence")
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def test_a_restored_site_gives_no_deleted_rows_id_away(team):
    (record,) = read_patterns("kdo kaj")
    first, second, _ = team.senses
    save_pattern(team.curator, first, record, 0)
    pattern_id = first.patterns.get().pk
    save_pattern(team.curator, first, None, 1, pattern_id)
    sense_id = add_sense(team.ana, team.inventory, "napisati", "V", "pomota").pk
    Sense.objects.get(pk=sense_id).delete()

    count_on_from_the_last_rows(Sense, Pattern)
    reserve_remembered_ids()
    save_pattern(team.curator, second, record, 0)
    assert second.patterns.get().pk > pattern_id
    assert add_sense(team.ana, team.inventory, "napisati", "V", "nov").pk > sense_id
