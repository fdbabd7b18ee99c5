import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("corpora", "0001_initial"),
        ("jobs", "0001_initial"),
        ("senses", "0001_initial"),
        ("terminology", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="candidate",
            name="defines",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="candidates",
                to="terminology.term",
            ),
        ),
        migrations.AddField(
            model_name="collection",
            name="corpus",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="corpora.corpus",
            ),
        ),
        migrations.AddField(
            model_name="collection",
            name="corpus_job",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="jobs.job",
            ),
        ),
        migrations.AddField(
            model_name="term",
            name="chosen",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="terminology.candidate",
            ),
        ),
        migrations.AddField(
            model_name="term",
            name="definition",
            field=models.TextField(blank=True, default="", verbose_name="definition"),
        ),
        migrations.AddField(
            model_name="term",
            name="english",
            field=models.TextField(blank=True, default="", verbose_name="English"),
        ),
        migrations.AddField(
            model_name="term",
            name="found_as",
            field=models.TextField(default=""),
        ),
        migrations.AddField(
            model_name="term",
            name="head",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="+",
                to="terminology.term",
            ),
        ),
        migrations.AddField(
            model_name="term",
            name="merged_into",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="merged",
                to="terminology.term",
            ),
        ),
        migrations.AddField(
            model_name="term",
            name="revision",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="term",
            name="search_form",
            field=models.TextField(default=""),
        ),
        migrations.AddField(
            model_name="term",
            name="sort_key",
            field=models.TextField(default=""),
        ),
        migrations.AddField(
            model_name="term",
            name="synonyms",
            field=models.TextField(blank=True, default="", verbose_name="synonyms"),
        ),
        migrations.AddField(
            model_name="term",
            name="verdict",
            field=models.CharField(
                choices=[
                    ("open", "not reviewed"),
                    ("accepted", "accepted"),
                    ("rejected", "rejected"),
                ],
                default="open",
                max_length=10,
                verbose_name="verdict",
            ),
        ),
        migrations.AlterField(
            model_name="term",
            name="form",
            field=models.TextField(verbose_name="term"),
        ),
        migrations.CreateModel(
            name="AddedSense",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "candidate",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="terminology.candidate",
                    ),
                ),
                (
                    "collection",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="terminology.collection",
                    ),
                ),
                (
                    "sense",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="senses.sense",
                    ),
                ),
                (
                    "term",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="terminology.term",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Sentence",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveIntegerField()),
                ("fingerprint", models.CharField(max_length=32)),
                ("words", models.TextField()),
                ("search_words", models.TextField()),
                (
                    "collection",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sentences",
                        to="terminology.collection",
                    ),
                ),
                (
                    "text",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="terminology.text",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="TermChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("form", models.TextField(verbose_name="term")),
                (
                    "verdict",
                    models.CharField(
                        choices=[
                            ("open", "not reviewed"),
                            ("accepted", "accepted"),
                            ("rejected", "rejected"),
                        ],
                        default="open",
                        max_length=10,
                        verbose_name="verdict",
                    ),
                ),
                ("definition", models.TextField(blank=True, default="", verbose_name="definition")),
                ("synonyms", models.TextField(blank=True, default="", verbose_name="synonyms")),
                ("english", models.TextField(blank=True, default="", verbose_name="English")),
                ("created", models.DateTimeField(auto_now_add=True, verbose_name="time")),
                (
                    "action",
                    models.CharField(
                        choices=[
                            ("added", "added"),
                            ("edited", "edited"),
                            ("merged", "merged into"),
                            ("took_in", "merged with"),
                            ("separated", "separated from"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "chosen",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="terminology.candidate",
                    ),
                ),
                (
                    "other",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="terminology.term",
                    ),
                ),
                (
                    "reviewer",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="reviewer",
                    ),
                ),
                (
                    "term",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="terminology.term",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Use",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("start", models.PositiveIntegerField()),
                ("end", models.PositiveIntegerField()),
                ("variant", models.TextField()),
                (
                    "sentence",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="uses",
                        to="terminology.sentence",
                    ),
                ),
                (
                    "term",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="uses",
                        to="terminology.term",
                    ),
                ),
            ],
            options={
                "ordering": ["sentence_id", "start", "pk"],
            },
        ),
        migrations.AddIndex(
            model_name="sentence",
            index=models.Index(
                fields=["collection", "fingerprint"], name="terminology_collect_41b600_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="sentence",
            index=models.Index(fields=["text", "position"], name="terminology_text_id_aa7a35_idx"),
        ),
    ]
