import django.db.models.deletion
import simple_history.models
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Inventory",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100, unique=True, verbose_name="name")),
                ("slug", models.SlugField(max_length=120, unique=True, verbose_name="address")),
                (
                    "public",
                    models.BooleanField(
                        default=False,
                        help_text="Otherwise only approved members see its text.",
                        verbose_name="public",
                    ),
                ),
                (
                    "by_model",
                    models.BooleanField(default=False, verbose_name="written by a language model"),
                ),
                ("licence", models.CharField(blank=True, max_length=200, verbose_name="licence")),
                ("credit", models.TextField(blank=True, verbose_name="credit")),
            ],
            options={
                "verbose_name": "inventory",
                "verbose_name_plural": "inventories",
                "ordering": ["by_model", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "headword",
                    models.CharField(
                        help_text="With stress marks and se or si, if it has them.",
                        max_length=200,
                        verbose_name="headword",
                    ),
                ),
                (
                    "part_of_speech",
                    models.CharField(
                        blank=True,
                        choices=[("V", "verb"), ("A", "adjective"), ("X", "other")],
                        max_length=1,
                        verbose_name="part of speech",
                    ),
                ),
                (
                    "homograph",
                    models.PositiveSmallIntegerField(default=0, verbose_name="homograph number"),
                ),
                ("word", models.CharField(db_index=True, editable=False, max_length=200)),
                ("clitic", models.CharField(blank=True, editable=False, max_length=2)),
                (
                    "inventory",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        to="senses.inventory",
                        verbose_name="inventory",
                    ),
                ),
            ],
            options={
                "verbose_name": "entry",
                "verbose_name_plural": "entries",
            },
        ),
        migrations.CreateModel(
            name="Sense",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("order", models.PositiveIntegerField(default=0, verbose_name="order")),
                ("number", models.CharField(blank=True, max_length=200, verbose_name="number")),
                ("labels", models.TextField(blank=True, verbose_name="labels")),
                ("gloss", models.TextField(blank=True, verbose_name="gloss")),
                (
                    "examples",
                    models.TextField(
                        blank=True, help_text="One in each line.", verbose_name="examples"
                    ),
                ),
                (
                    "source_id",
                    models.CharField(
                        blank=True,
                        editable=False,
                        max_length=200,
                        verbose_name="id in the dictionary",
                    ),
                ),
                ("edition", models.JSONField(default=dict, editable=False)),
                (
                    "proposed",
                    models.BooleanField(
                        default=False,
                        help_text="Not yet confirmed by a curator.",
                        verbose_name="proposed",
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="It keeps its decisions, and takes no new ones.",
                        verbose_name="retired",
                    ),
                ),
                (
                    "author",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="author",
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="senses",
                        to="senses.entry",
                        verbose_name="entry",
                    ),
                ),
                (
                    "merged_into",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="senses.sense",
                        verbose_name="merged into",
                    ),
                ),
                (
                    "parent",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        to="senses.sense",
                        verbose_name="subsense of",
                    ),
                ),
            ],
            options={
                "verbose_name": "sense",
                "verbose_name_plural": "senses",
            },
        ),
        migrations.CreateModel(
            name="HistoricalSlot",
            fields=[
                (
                    "id",
                    models.BigIntegerField(
                        auto_created=True, blank=True, db_index=True, verbose_name="ID"
                    ),
                ),
                ("order", models.PositiveSmallIntegerField()),
                ("role", models.CharField(max_length=20)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("obligatory", "obligatory"),
                            ("optional", "optional"),
                            ("typical", "typical"),
                        ],
                        max_length=10,
                    ),
                ),
                ("forms", models.CharField(blank=True, max_length=100)),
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
                    "history_user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "sense",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="senses.sense",
                    ),
                ),
            ],
            options={
                "verbose_name": "historical slot",
                "verbose_name_plural": "historical slots",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="HistoricalSense",
            fields=[
                (
                    "id",
                    models.BigIntegerField(
                        auto_created=True, blank=True, db_index=True, verbose_name="ID"
                    ),
                ),
                ("order", models.PositiveIntegerField(default=0, verbose_name="order")),
                ("number", models.CharField(blank=True, max_length=200, verbose_name="number")),
                ("labels", models.TextField(blank=True, verbose_name="labels")),
                ("gloss", models.TextField(blank=True, verbose_name="gloss")),
                (
                    "examples",
                    models.TextField(
                        blank=True, help_text="One in each line.", verbose_name="examples"
                    ),
                ),
                (
                    "source_id",
                    models.CharField(
                        blank=True,
                        editable=False,
                        max_length=200,
                        verbose_name="id in the dictionary",
                    ),
                ),
                (
                    "proposed",
                    models.BooleanField(
                        default=False,
                        help_text="Not yet confirmed by a curator.",
                        verbose_name="proposed",
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="It keeps its decisions, and takes no new ones.",
                        verbose_name="retired",
                    ),
                ),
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
                    "author",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="author",
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="senses.entry",
                        verbose_name="entry",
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
                (
                    "merged_into",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="senses.sense",
                        verbose_name="merged into",
                    ),
                ),
                (
                    "parent",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="senses.sense",
                        verbose_name="subsense of",
                    ),
                ),
            ],
            options={
                "verbose_name": "historical sense",
                "verbose_name_plural": "historical senses",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="Slot",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("order", models.PositiveSmallIntegerField()),
                ("role", models.CharField(max_length=20)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("obligatory", "obligatory"),
                            ("optional", "optional"),
                            ("typical", "typical"),
                        ],
                        max_length=10,
                    ),
                ),
                ("forms", models.CharField(blank=True, max_length=100)),
                (
                    "sense",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="slots",
                        to="senses.sense",
                    ),
                ),
            ],
            options={
                "ordering": ["order"],
                "constraints": [models.UniqueConstraint(fields=("sense", "role"), name="one_slot")],
            },
        ),
    ]
