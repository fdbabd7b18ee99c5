"""Unpack the stored uses: flags into columns, and arguments into rows."""

from typing import Any

from django.db import migrations

from apps.common import bulk

FLAGS = "se, si, negated, passive, implied_subject"
BITS = (1, 2, 4, 8, 16)
FROM_BITS = ", ".join(f"(traits & {bit}) > 0" for bit in BITS)
PUBLISHED = "IN (SELECT version_id FROM corpora_corpus)"
OCCURRENCES = f"""
    INSERT INTO lexicon_occurrence
        (id, "key", version_id, sentence_id, position, lemma_id, aspect, penalty, label, roles, {FLAGS})
    SELECT id, "key", id >> 44, sentence_id, position, lemma_id, aspect, penalty, label, roles, {FROM_BITS}
    FROM packed_occurrence WHERE id >> 44 {PUBLISHED}
"""
PACKED_ARGUMENTS = f"""
    SELECT used.id, heads, slots FROM packed_occurrence used
    WHERE roles <> '' AND used.id >> 44 {PUBLISHED}
"""
ARGUMENT_COLUMNS = ("occurrence_id", "place", "role", "head", "form", "basic_form", "filler")


def copy_arguments(apps: Any, schema_editor: Any) -> None:
    with schema_editor.connection.chunked_cursor() as cursor:
        cursor.execute(PACKED_ARGUMENTS)
        while batch := cursor.fetchmany(5000):
            rows = []
            for pk, heads, slots in batch:
                for place, (head, slot) in enumerate(
                    zip(heads.split(), slots.split(), strict=True)
                ):
                    form, role, filler = slot.split(":", 2)
                    rows.append((pk, place, role, int(head), form, form, filler))
            bulk.insert(apps.get_model("lexicon", "Argument"), ARGUMENT_COLUMNS, rows)


def copy_frame_counts(apps: Any, schema_editor: Any) -> None:
    as_json = "::jsonb" if schema_editor.connection.vendor == "postgresql" else ""
    examples = "('[[' || REPLACE(REPLACE(examples, ':', ','), ' ', '],[') || ']]')"
    shared = "version_id, lemma_id, uses, roles, frame, folded_frame"
    schema_editor.execute(
        f"""INSERT INTO lexicon_framecount ({shared}, {FLAGS}, forms, examples)
        SELECT {shared}, {FROM_BITS}, forms{as_json}, {examples}{as_json}
        FROM packed_framecount WHERE version_id {PUBLISHED} ORDER BY id"""
    )
    bulk.analyse(*apps.get_app_config("lexicon").get_models())


class Migration(migrations.Migration):
    dependencies = [("lexicon", "0003_columns"), ("corpora", "0005_sentences_back")]
    operations = [
        migrations.RunSQL(OCCURRENCES),
        migrations.RunPython(copy_arguments),
        migrations.RunPython(copy_frame_counts),
        migrations.RunSQL("DROP TABLE packed_occurrence"),
        migrations.RunSQL("DROP TABLE packed_framecount"),
    ]
