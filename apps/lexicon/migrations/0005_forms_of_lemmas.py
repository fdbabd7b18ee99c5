from typing import Any

from django.db import migrations, models

from apps.common import bulk
from apps.common.iterables import batched


def count_forms(apps: Any, schema_editor: Any) -> None:
    lemma_count, arguments = (
        apps.get_model("lexicon", name) for name in ("LemmaCount", "Argument")
    )
    for ids in batched(list(lemma_count.objects.values_list("pk", flat=True)), 500):
        counts = {(c.version_id, c.lemma_id): c for c in lemma_count.objects.filter(pk__in=ids)}
        own = arguments.objects.filter(occurrence__lemma__in={lemma for _, lemma in counts})
        rows = own.order_by().values_list("occurrence__version", "occurrence__lemma", "form")
        for version, lemma, form, uses in rows.annotate(models.Count("occurrence", distinct=True)):
            if count := counts.get((version, lemma)):
                count.forms[form] = uses
        bulk.update(list(counts.values()), ["forms"])


class Migration(migrations.Migration):
    dependencies = [("lexicon", "0004_uses_back")]
    operations = [
        migrations.AddField("lemmacount", "forms", models.JSONField(default=dict)),
        migrations.RunPython(count_forms, migrations.RunPython.noop),
    ]
