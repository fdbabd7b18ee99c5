import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("corpora", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Role",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.CharField(max_length=20, unique=True, verbose_name="code")),
                (
                    "group",
                    models.CharField(
                        choices=[
                            ("participant", "participants"),
                            ("circumstance", "circumstances"),
                            ("verb_phrase", "verb phrases"),
                            ("other", "other roles"),
                        ],
                        default="other",
                        max_length=20,
                        verbose_name="group",
                    ),
                ),
                (
                    "question",
                    models.CharField(blank=True, max_length=50, verbose_name="question word"),
                ),
                (
                    "name_sl",
                    models.CharField(blank=True, max_length=100, verbose_name="Slovene name"),
                ),
                (
                    "name_en",
                    models.CharField(blank=True, max_length=100, verbose_name="English name"),
                ),
                (
                    "description_sl",
                    models.TextField(blank=True, verbose_name="Slovene description"),
                ),
                (
                    "description_en",
                    models.TextField(blank=True, verbose_name="English description"),
                ),
            ],
            options={
                "verbose_name": "role",
                "verbose_name_plural": "roles",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Lemma",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("headword", models.CharField(max_length=400, verbose_name="headword")),
                (
                    "part_of_speech",
                    models.CharField(
                        choices=[("V", "verb"), ("A", "adjective")],
                        max_length=1,
                        verbose_name="part of speech",
                    ),
                ),
                ("initial", models.CharField(editable=False, max_length=1)),
                ("sort_key", models.TextField(editable=False)),
                ("search_key", models.TextField(editable=False)),
            ],
            options={
                "verbose_name": "lemma",
                "verbose_name_plural": "lemmas",
                "ordering": ["sort_key", "headword", "-part_of_speech"],
                "indexes": [
                    models.Index(
                        fields=["initial", "sort_key"], name="lexicon_lem_initial_b15719_idx"
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("headword", "part_of_speech"), name="one_lemma")
                ],
            },
        ),
        migrations.CreateModel(
            name="FillerCount",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("filler", models.TextField()),
                ("uses", models.PositiveIntegerField()),
                (
                    "version",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="corpora.version",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("version", "filler"), name="one_filler_count")
                ],
            },
        ),
        migrations.CreateModel(
            name="FrameCount",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uses", models.PositiveIntegerField()),
                ("roles", models.TextField(blank=True)),
                ("traits", models.PositiveSmallIntegerField()),
                ("frame", models.TextField(blank=True)),
                ("folded_frame", models.TextField(blank=True)),
                ("forms", models.TextField()),
                ("examples", models.TextField()),
                (
                    "version",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="corpora.version",
                    ),
                ),
                (
                    "lemma",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="lexicon.lemma",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("lemma", "version", "traits", "roles"), name="one_frame_count"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="LemmaCount",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uses", models.PositiveIntegerField()),
                ("framed", models.PositiveIntegerField()),
                ("with_se", models.PositiveIntegerField()),
                ("with_si", models.PositiveIntegerField()),
                ("aspect", models.CharField(blank=True, max_length=1)),
                (
                    "lemma",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="lexicon.lemma",
                    ),
                ),
                (
                    "version",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="corpora.version",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("lemma", "version"), name="one_lemma_count")
                ],
            },
        ),
        migrations.CreateModel(
            name="Occurrence",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("key", models.BigIntegerField(db_index=True)),
                ("position", models.PositiveSmallIntegerField()),
                ("aspect", models.CharField(blank=True, max_length=1)),
                ("traits", models.PositiveSmallIntegerField()),
                ("roles", models.TextField(blank=True)),
                ("heads", models.TextField(blank=True)),
                ("forms", models.TextField(blank=True)),
                ("slots", models.TextField(blank=True)),
                ("penalty", models.PositiveSmallIntegerField()),
                ("label", models.TextField(blank=True)),
                (
                    "lemma",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="lexicon.lemma",
                    ),
                ),
                (
                    "sentence",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="corpora.sentence",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["lemma", "id"], name="lexicon_occ_lemma_i_d5eccf_idx"),
                    models.Index(
                        fields=["lemma", "traits", "roles", "id"],
                        name="lexicon_occ_lemma_i_3ba3bd_idx",
                    ),
                    models.Index(
                        condition=models.Q(("label", ""), _negated=True),
                        fields=["id"],
                        name="labelled_occurrences",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("sentence", "position"), name="one_occurrence")
                ],
            },
        ),
        migrations.CreateModel(
            name="RoleCount",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uses", models.PositiveIntegerField()),
                ("role", models.CharField(max_length=20)),
                ("forms", models.TextField()),
                ("fillers", models.TextField()),
                (
                    "lemma",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="lexicon.lemma",
                    ),
                ),
                (
                    "version",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="corpora.version",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["role", "version"], name="lexicon_rol_role_d5075f_idx")
                ],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("lemma", "version", "role"), name="one_role_count"
                    )
                ],
            },
        ),
    ]
