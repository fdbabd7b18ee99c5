"""Folders of many files at three sizes, each ten times the last, and the gain from a second worker."""

import json
from contextlib import ExitStack
from pathlib import Path
from time import sleep

from benchmarks.corpora import grow_folder
from benchmarks.harness import (
    VALENCY,
    databases,
    empty_site,
    measure,
    print_header,
    print_row,
    running,
    shell,
)
from benchmarks.pages import compare, visiting

DATABASE_BYTES = """
import os; from django.db import connection
if connection.vendor == "sqlite": print(os.path.getsize(connection.settings_dict["NAME"]))
else: cursor = connection.cursor(); cursor.execute("SELECT pg_database_size(current_database())"); print(cursor.fetchone()[0])
"""


def run(tokens: int, repeats: int, folder: Path) -> None:
    sizes, database = [tokens // 4, tokens * 10 // 4, tokens * 100 // 4], databases()[0]
    print_header(
        f"tokens, {database}",
        "lemmas",
        "import",
        "tokens a second",
        "largest process",
        "bytes a token",
    )
    with ExitStack() as stack:
        sites = {}
        for size in sizes:
            sites[size] = site = stack.enter_context(empty_site(database))
            empty = int(shell(site, DATABASE_BYTES))
            run = measure(
                [*VALENCY, "import_corpus", str(grow_folder(size, folder)), "--name=big", "--json"],
                site,
            )
            report, stored = json.loads(run.output), int(shell(site, DATABASE_BYTES)) - empty
            read = report["tokens"]
            print_row(
                f"{read:,}",
                f"{report['lemmas']:,}",
                f"{run.seconds:.1f} s",
                f"{read / run.seconds:,.0f}",
                f"{run.megabytes:.0f} MB",
                f"{stored / read:.0f}",
            )
        compare(
            {
                f"{size:,} tokens": stack.enter_context(visiting(site))
                for size, site in sites.items()
            },
            1,
        )

    print_header(f"workers of one process each, {sizes[1]:,} tokens", "import")
    for helpers in (0, 1):
        with empty_site(database) as site, ExitStack() as stack:
            site["VALENCY_PROCESSES"] = "1"
            if helpers:
                stack.enter_context(running(site, "worker"))
                while shell(site, "print(Worker.objects.count())") == "0":
                    sleep(0.5)
            command = [
                *VALENCY,
                "import_corpus",
                str(grow_folder(sizes[1], folder)),
                "--name=big",
                "--workers",
            ]
            print_row(1 + helpers, f"{measure(command, site).seconds:.1f} s")
