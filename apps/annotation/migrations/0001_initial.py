import django.db.models.deletion
import simple_history.models
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("corpora", "0001_initial"),
        ("lexicon", "0001_initial"),
        ("senses", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Campaign",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100, unique=True, verbose_name="name")),
                (
                    "per_item",
                    models.PositiveSmallIntegerField(
                        default=2, verbose_name="annotators for each use"
                    ),
                ),
                (
                    "show_suggestions",
                    models.BooleanField(default=False, verbose_name="show automatic suggestions"),
                ),
                (
                    "closed",
                    models.BooleanField(default=False, editable=False, verbose_name="closed"),
                ),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "inventory",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        to="senses.inventory",
                        verbose_name="inventory",
                    ),
                ),
                (
                    "members",
                    models.ManyToManyField(
                        related_name="campaigns",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="annotators",
                    ),
                ),
            ],
            options={
                "verbose_name": "campaign",
                "verbose_name_plural": "campaigns",
                "ordering": ["closed", "-pk"],
            },
        ),
        migrations.CreateModel(
            name="Correction",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.BigIntegerField(unique=True)),
                ("headword", models.TextField(blank=True, verbose_name="lemma")),
                ("links", models.JSONField(null=True, verbose_name="roles")),
                ("corpus_headword", models.TextField()),
                ("corpus_links", models.JSONField()),
                ("revision", models.PositiveIntegerField(default=0)),
                (
                    "corpus",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        to="corpora.corpus",
                        verbose_name="corpus",
                    ),
                ),
            ],
            options={
                "verbose_name": "correction",
                "verbose_name_plural": "corrections",
            },
        ),
        migrations.CreateModel(
            name="HistoricalCorrection",
            fields=[
                (
                    "id",
                    models.BigIntegerField(
                        auto_created=True, blank=True, db_index=True, verbose_name="ID"
                    ),
                ),
                ("key", models.BigIntegerField(db_index=True)),
                ("headword", models.TextField(blank=True, verbose_name="lemma")),
                ("links", models.JSONField(null=True, verbose_name="roles")),
                ("revision", models.PositiveIntegerField(default=0)),
                ("history_id", models.AutoField(primary_key=True, serialize=False)),
                ("history_date", models.DateTimeField(db_index=True)),
                ("history_change_reason", models.CharField(max_length=100, null=True)),
                (
                    "history_type",
                    models.CharField(
                        choices=[("+", "Created"), ("~", "Changed"), ("-", "Deleted")], max_length=1
                    ),
                ),
                (
                    "corpus",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="corpora.corpus",
                        verbose_name="corpus",
                    ),
                ),
                (
                    "history_user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "historical correction",
                "verbose_name_plural": "historical corrections",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="Item",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "verdict",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("sense", "a sense"),
                            ("none", "no sense fits"),
                            ("unsure", "unsure"),
                            ("error", "corpus error"),
                        ],
                        max_length=6,
                        verbose_name="verdict",
                    ),
                ),
                ("key", models.BigIntegerField()),
                ("label_text", models.TextField(blank=True)),
                (
                    "origin",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("person", "an annotator"),
                            ("agreement", "annotators in agreement"),
                            ("curator", "a curator"),
                            ("corpus", "the corpus"),
                        ],
                        max_length=10,
                    ),
                ),
                ("answers", models.PositiveSmallIntegerField(default=0)),
                ("blind", models.BooleanField(default=False)),
                ("opened", models.DateTimeField(null=True)),
                ("disputed", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="items",
                        to="annotation.campaign",
                    ),
                ),
                (
                    "corpus",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        to="corpora.corpus",
                        verbose_name="corpus",
                    ),
                ),
                (
                    "inventory",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        to="senses.inventory",
                        verbose_name="inventory",
                    ),
                ),
                (
                    "label",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="senses.sense",
                    ),
                ),
                (
                    "lemma",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="lexicon.lemma",
                        verbose_name="lemma",
                    ),
                ),
                (
                    "sense",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="senses.sense",
                        verbose_name="sense",
                    ),
                ),
            ],
            options={
                "verbose_name": "use",
                "verbose_name_plural": "uses",
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Claim",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("expires", models.DateTimeField()),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "item",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="claims",
                        to="annotation.item",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Merge",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("time", models.DateTimeField(auto_now_add=True, verbose_name="time")),
                (
                    "undone",
                    models.BooleanField(default=False, editable=False, verbose_name="undone"),
                ),
                (
                    "author",
                    models.ForeignKey(
                        editable=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="author",
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="senses.sense",
                        verbose_name="the sense that goes",
                    ),
                ),
                (
                    "target",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="senses.sense",
                        verbose_name="the sense that stays",
                    ),
                ),
            ],
            options={
                "verbose_name": "merge",
                "verbose_name_plural": "merges",
            },
        ),
        migrations.CreateModel(
            name="SenseAssignment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "verdict",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("sense", "a sense"),
                            ("none", "no sense fits"),
                            ("unsure", "unsure"),
                            ("error", "corpus error"),
                        ],
                        max_length=6,
                        verbose_name="verdict",
                    ),
                ),
                (
                    "is_ruling",
                    models.BooleanField(default=False, verbose_name="a curator's ruling"),
                ),
                ("comment", models.TextField(blank=True, verbose_name="comment")),
                ("revision", models.PositiveIntegerField(default=0)),
                ("updated", models.DateTimeField(verbose_name="time")),
                (
                    "item",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="assignments",
                        to="annotation.item",
                        verbose_name="use",
                    ),
                ),
                (
                    "sense",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="senses.sense",
                        verbose_name="sense",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="annotator",
                    ),
                ),
            ],
            options={
                "verbose_name": "sense assignment",
                "verbose_name_plural": "sense assignments",
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "verdict",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("sense", "a sense"),
                            ("none", "no sense fits"),
                            ("unsure", "unsure"),
                            ("error", "corpus error"),
                        ],
                        max_length=6,
                        verbose_name="verdict",
                    ),
                ),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("decision", "decision"),
                            ("merge", "merge"),
                            ("unmerge", "merge undone"),
                            ("revert", "reverted"),
                        ],
                        max_length=10,
                    ),
                ),
                ("comment", models.TextField(blank=True)),
                ("revision", models.PositiveIntegerField()),
                ("time", models.DateTimeField()),
                (
                    "actor",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "sense",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="senses.sense",
                        verbose_name="sense",
                    ),
                ),
                (
                    "merge",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="annotation.merge",
                    ),
                ),
                (
                    "assignment",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="changes",
                        to="annotation.senseassignment",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddIndex(
            model_name="item",
            index=models.Index(
                fields=["lemma", "inventory"], name="annotation__lemma_i_083534_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="item",
            index=models.Index(
                condition=models.Q(("disputed", True)), fields=["id"], name="disputed_items"
            ),
        ),
        migrations.AddConstraint(
            model_name="item",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("sense__isnull", False), ("verdict", "sense")),
                    models.Q(models.Q(("verdict", "sense"), _negated=True), ("sense", None)),
                    _connector="OR",
                ),
                name="item_sense_with_verdict",
            ),
        ),
        migrations.AddConstraint(
            model_name="item",
            constraint=models.UniqueConstraint(fields=("key", "inventory"), name="one_item"),
        ),
        migrations.AddConstraint(
            model_name="claim",
            constraint=models.UniqueConstraint(fields=("item", "user"), name="one_claim"),
        ),
        migrations.AddConstraint(
            model_name="senseassignment",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("sense__isnull", False), ("verdict", "sense")),
                    models.Q(models.Q(("verdict", "sense"), _negated=True), ("sense", None)),
                    _connector="OR",
                ),
                name="senseassignment_sense_with_verdict",
            ),
        ),
        migrations.AddConstraint(
            model_name="senseassignment",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_ruling", False)),
                fields=("item", "user"),
                name="one_decision",
            ),
        ),
        migrations.AddConstraint(
            model_name="senseassignment",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_ruling", True)), fields=("item",), name="one_ruling"
            ),
        ),
        migrations.AddConstraint(
            model_name="change",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("sense__isnull", False), ("verdict", "sense")),
                    models.Q(models.Q(("verdict", "sense"), _negated=True), ("sense", None)),
                    _connector="OR",
                ),
                name="change_sense_with_verdict",
            ),
        ),
        migrations.AddConstraint(
            model_name="change",
            constraint=models.UniqueConstraint(
                fields=("assignment", "revision"), name="one_change"
            ),
        ),
    ]
