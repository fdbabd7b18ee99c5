from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from apps.terminology import added_senses, glossary
from apps.terminology.models import Candidate, Collection


def test_a_released_glossary_opens_whole(transactional_db, load_senses):
    sense = load_senses("dati;1;izročiti").entry_set.get().senses.get()
    released = [("terminology", "0001_initial")]
    executor = MigrationExecutor(connection)
    try:
        executor.migrate(released)
        model = executor.loader.project_state(released).apps.get_model("terminology", "Collection")
        old = model.objects.create(name="Fizika", published=True)
        for rank, form in enumerate(["zemlja", "ph", "sila"], 1):
            old.terms.create(rank=rank, form=form, lemmas=form, frequency=2, score=1)
        rows = [
            ("zemlja", "accepted"),
            ("Zemlja", "accepted"),
            ("pH", "accepted"),
            ("pH", "accepted"),
            ("sila", "weak"),
        ]
        for rank, (name, verdict) in enumerate(rows):
            values = {
                "term": name,
                "verdict": verdict,
                "definition": f"d{rank}",
                "fingerprint": rank,
            }
            old.candidates.create(
                **values, rank=rank, score=1, revision=1, sense_id=sense.pk if rank == 4 else None
            )
    finally:
        executor = MigrationExecutor(connection)
        executor.migrate(executor.loader.graph.leaf_nodes())
    collection = Collection.objects.get()
    entries = glossary.entries(glossary.glossary_terms(collection))
    assert {entry.term: [one.text for one in entry.definitions] for entry in entries} == {
        "zemlja": ["d0"],
        "Zemlja": ["d1"],
        "pH": ["d2", "d3"],
    }
    assert list(collection.terms.values_list("form", flat=True)) == [
        "zemlja",
        "pH",
        "sila",
        "Zemlja",
    ]
    assert list(added_senses.senses_of(Candidate.objects.get(term="sila"))) == [sense]
