from pathlib import Path
from zipfile import ZipFile

import pytest

from benchmarks.harness import empty_site
from tests.sites import Site


def test_a_site_moves_from_sqlite_whole(new_site, tmp_path):
    first, second, damaged = (tmp_path / name for name in ("first", "second", "damaged"))
    with empty_site("SQLite") as environment:
        source = Site(environment)
        source.python(
            "from apps.exchange import demo; demo.load_once(); User.objects.create_user('ana', password='č')"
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
    check = "print(Item.objects.exclude(sense=None).count() > 100, User.objects.get(username='ana').check_password('č'), User.objects.create().pk)"
    assert new_site.python(check) == "True True 5"


@pytest.mark.one_database
def test_another_file_is_no_backup(new_site, write):
    assert "not a zip" in new_site.command("restore", write("a", "text"), check=False).stderr
