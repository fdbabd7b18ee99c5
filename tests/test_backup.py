import json
import os
import resource
import signal
import subprocess
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from django.db import connection, migrations

from apps.accounts.models import User
from apps.annotation.models import SenseAssignment
from apps.common.errors import FileError, UserError
from apps.jobs.progress import ignore_progress
from apps.lexicon.models import Lemma
from apps.operations import demo
from apps.operations.backup import back_up, restore
from apps.operations.restoring import archive
from apps.senses.models import Inventory
from benchmarks.harness import VALENCY, empty_site
from tests.sites import Site

RELEASED = Path(__file__).parent / "releases/054da0a/backup.zip"


@pytest.fixture
def models(settings, tmp_path, write):
    """The folder of a site's trained models, with one in it."""
    settings.VALENCY_HOME = tmp_path / "home"
    return write("home/models/own", "weights").parent


def content(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def flipped(data, place, bit=0):
    return data[:place] + bytes([data[place] ^ 1 << bit]) + data[place + 1 :]


def test_a_site_moves_from_sqlite_whole(postgresql, new_site, tmp_path):
    first, second, damaged = (tmp_path / name for name in ("first", "second", "damaged"))
    with empty_site("SQLite") as environment:
        source = Site(environment)
        source.python(
            "from apps.operations import demo; demo.load_once()\n"
            "from apps.entries import drafting, reviewing, services\n"
            "ana = User.objects.create_superuser('ana', password='č')\n"
            "word = Lemma.objects.get(headword='igrati').with_clitic('')\n"
            "reviewing.publish(ana, services.begin(ana, word, drafting.draft(word, ana)), 1)"
        )
        Path(environment["VALENCY_HOME"], "models").mkdir(exist_ok=True)
        Path(environment["VALENCY_HOME"], "models/roles").write_text("weights")
        source.command("backup", first)
    assert first.stat().st_mode & 0o077 == 0
    new_site.command("restore", first)
    assert "--replace" in new_site.command("restore", first, check=False).stderr
    with ZipFile(first) as whole, ZipFile(damaged, "w") as copy:
        for name in whole.namelist():
            copy.writestr(name, b"" if "senses_sense." in name else whole.read(name))
    assert "damaged" in new_site.command("restore", damaged, "--replace", check=False).stderr
    new_site.command("backup", second)
    assert first.read_bytes() == second.read_bytes()
    check = "print(AcceptedSense.objects.exclude(sense=None).count() > 100, User.objects.get(username='ana').check_password('č'), User.objects.create().pk)"
    assert new_site.python(check) == "True True 5"


@pytest.mark.one_database
def test_another_file_is_no_backup(new_site, write):
    assert "not a zip" in new_site.command("restore", write("a", "text"), check=False).stderr


@pytest.mark.one_database
def test_a_flipped_bit_in_a_model_changes_nothing(transactional_db, models, write):
    demo.load_once()
    before = SenseAssignment.objects.count(), content(models)
    place = ZipFile(RELEASED).getinfo("models/roles.npz").header_offset + 1000
    damaged = write("damaged.zip", flipped(RELEASED.read_bytes(), place))
    with pytest.raises(FileError, match=r"damaged\.zip: The backup is damaged"):
        restore(damaged, ignore_progress, replace=True)
    assert (SenseAssignment.objects.count(), content(models)) == before


@pytest.mark.one_database
def test_every_flipped_bit_is_found_or_changes_nothing_that_is_read(tmp_path):
    """The manifest comes first here, as in a release's backup, so it does not vouch for the rest."""
    manifest = json.dumps({"format": archive.FORMAT, "migrations": {}})
    members = {archive.MANIFEST: manifest, "models/a": "1", "models/c": "2"}
    path = tmp_path / "site.zip"
    with ZipFile(path, "w", ZIP_DEFLATED) as file:
        for name, text in members.items():
            file.writestr(name, text)
    whole, found = path.read_bytes(), 0
    for place in range(len(whole)):
        for bit in range(8):
            path.write_bytes(flipped(whole, place, bit))
            try:
                with archive.checked(path, ignore_progress) as read:
                    assert [read.file.read(name) for name in read.model_files()] == [b"1", b"2"]
            except FileError:
                found += 1
    assert found > len(whole)


def test_a_migration_that_fails_changes_nothing(transactional_db, models, member, monkeypatch):
    def fail(migration, *arguments):
        if migration.app_label == "sessions":  # which no backup has, so it runs after the rows
            raise RuntimeError
        return apply(migration, *arguments)

    apply, before = migrations.Migration.apply, content(models)
    monkeypatch.setattr(migrations.Migration, "apply", fail)
    user = member("zala")
    with pytest.raises(RuntimeError):
        restore(RELEASED, ignore_progress, replace=True)
    assert (list(User.objects.all()), content(models)) == ([user], before)


def test_control_characters_and_other_tables_outlast_a_restore(
    postgresql, transactional_db, models, tmp_path
):
    demo.load_once()
    Inventory.objects.update(credit="a\x01b")
    Lemma.objects.update(search_key="a\x01\\b\t")
    back_up(tmp_path / "site.zip", ignore_progress)
    with connection.cursor() as cursor:
        cursor.execute("CREATE TABLE neighbour (id integer)")
        restore(tmp_path / "site.zip", ignore_progress, replace=True)
        cursor.execute("DROP TABLE neighbour")
    assert Inventory.objects.get().credit == "a\x01b"
    assert set(Lemma.objects.values_list("search_key", flat=True)) == {"a\x01\\b\t"}


def test_trained_models_are_not_replaced_unasked(postgresql, transactional_db, models):
    with pytest.raises(UserError, match="--replace"):
        restore(RELEASED, ignore_progress)
    (models / "own").unlink()
    demo.load_once()
    restore(RELEASED, ignore_progress)
    assert User.objects.filter(username="cilka").exists()


KILLED_RESTORE = """
import os, signal, sys
from pathlib import Path
from apps.operations.backup import restore

def kill_at(*event):
    if all(word in str(event) for word in {words}):
        os.kill(os.getpid(), signal.SIGKILL)

sys.addaudithook(lambda name, values: name.startswith("os.re") and kill_at(name, values))
restore(Path({backup!r}), kill_at, replace=True)
"""


@pytest.mark.lengthy
def test_a_kill_or_a_full_disk_leaves_one_whole_site(new_site):
    def site_now():
        people = new_site.python("print(User.objects.count())")  # any command settles the models
        return people, sorted(path.name for path in models.iterdir())

    def kill_at(*words):
        code = KILLED_RESTORE.format(words=words, backup=str(RELEASED))
        assert new_site.command("shell", "-c", code, check=False).returncode == -signal.SIGKILL

    def restore_within(size):
        return subprocess.run(
            [*VALENCY, "restore", RELEASED, "--replace"],
            env=new_site.environment | {"PYTHONDONTWRITEBYTECODE": "1"},  # it would be cut short
            capture_output=True,
            text=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
        )

    models = Path(new_site.environment["VALENCY_HOME"], "models")
    models.mkdir(exist_ok=True)
    (models / "own").write_text("weights")
    old, new = ("0", ["own"]), ("7", ["roles.npz", "wsd"])
    refusal = restore_within(100_000).stderr
    assert "cannot be written" in refusal and "Traceback" not in refusal
    kill_at("Upgrading")
    assert site_now() == old
    kill_at("os.remove", "models/own")  # just after the commit
    assert site_now() == new
    kill_at("os.rename", ".arriving/wsd")
    assert site_now() == new


NOTES = {
    "models.py": """
from django.db import models
class Note(models.Model):
    tags = models.TextField()
    author = models.ForeignKey("accounts.User", models.PROTECT)
""",
    "migrations/0001_initial.py": """
from django.db import migrations, models
class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial")]
    operations = [migrations.CreateModel("Note", [
        ("id", models.BigAutoField(primary_key=True)),
        ("author", models.ForeignKey("accounts.User", models.PROTECT)),
        ("tags", models.TextField()),
    ], {"db_table": "notes_note"})]
""",
}
# A later release: the app has another name, so has its model, and a column has become a table.
REMARKS = {
    "models.py": """
from django.db import models
class Remark(models.Model):
    author = models.ForeignKey("accounts.User", models.PROTECT)
class Tag(models.Model):
    remark = models.ForeignKey(Remark, models.CASCADE)
    name = models.TextField()
""",
    "migrations/0001_moved.py": NOTES["migrations/0001_initial.py"]
    + '    replaces = [("notes", "0001_initial")]',
    "migrations/0002_tags.py": """
from django.db import migrations, models
class Migration(migrations.Migration):
    dependencies = [("remarks", "0001_moved")]
    operations = [
        migrations.AlterModelTable("Note", None),
        migrations.RenameModel("Note", "Remark"),
        migrations.CreateModel("Tag", [
            ("id", models.BigAutoField(primary_key=True)),
            ("remark", models.ForeignKey("Remark", models.CASCADE)),
            ("name", models.TextField()),
        ]),
    ]
""",
    "migrations/0003_split.py": """
from django.db import migrations
def split(apps, editor):
    for remark in apps.get_model("remarks", "Remark").objects.all():
        for name in remark.tags.split():
            remark.tag_set.create(name=name)
class Migration(migrations.Migration):
    dependencies = [("remarks", "0002_tags")]
    operations = [migrations.RunPython(split)]
""",
    "migrations/0004_no_column.py": """
from django.db import migrations, models
class Migration(migrations.Migration):
    dependencies = [("remarks", "0003_split")]
    operations = [
        migrations.RemoveField("Remark", "tags"),
        migrations.AddIndex("Tag", models.Index(fields=["name"], name="tag_names")),
    ]
""",
}


@pytest.mark.lengthy
def test_a_later_release_migrates_a_backup_and_an_earlier_refuses(new_site, write, tmp_path):
    def release(environment, app, files):
        for name, text in {"migrations/__init__.py": "", "__init__.py": "", **files}.items():
            write(f"{app}/{name}", text)
        write(f"with_{app}.py", f"from valency_site.settings import *\nINSTALLED_APPS += ['{app}']")
        path = os.pathsep.join([str(tmp_path), environment.get("PYTHONPATH", "")])
        return Site(environment | {"PYTHONPATH": path, "DJANGO_SETTINGS_MODULE": f"with_{app}"})

    old, new = tmp_path / "old.zip", tmp_path / "new.zip"
    elsewhere = {"VALENCY_HOME": str(tmp_path / "home"), "DATABASE_URL": ""}
    earlier = release(new_site.environment | elsewhere, "notes", NOTES)
    earlier.python("Note.objects.create(tags='a č', author=User.objects.create(username='ana'))")
    earlier.command("backup", old)
    later = release(new_site.environment, "remarks", REMARKS)
    later.command("restore", old)
    tags = "print(*Tag.objects.order_by('pk').values_list('name', 'remark__author__username'))"
    assert later.python(tags) == "('a', 'ana') ('č', 'ana')"
    later.command("backup", new)
    refusal = earlier.command("restore", new, "--replace", check=False).stderr
    assert "newer release" in refusal and "remarks.0004_no_column" in refusal


@pytest.mark.one_database
def test_a_damaged_database_is_named_as_such(write):
    home = write("site.sqlite3", "text " * 1000).parent
    variables = {"VALENCY_HOME": str(home), "DJANGO_SETTINGS_MODULE": "valency_site.settings"}
    site = Site(os.environ | variables | {"DATABASE_URL": ""})
    assert site.command("restore", RELEASED, check=False).stderr.startswith(
        "The database is damaged"
    )
