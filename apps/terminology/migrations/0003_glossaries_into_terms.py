from typing import Any

from django.db import migrations

from apps.lexicon.grammar.headwords import sort_key
from apps.terminology.matching import folded


def link(apps: Any, schema_editor: Any) -> None:
    """Each accepted candidate gets its term, spelt as its reviewer spelt it. Senses keep their source."""
    model = apps.get_model("terminology", "Term")
    added = apps.get_model("terminology", "AddedSense").objects
    for collection in apps.get_model("terminology", "Collection").objects.all():
        terms = list(collection.terms.order_by("rank"))
        accepted = list(collection.candidates.filter(verdict="accepted").order_by("pk"))
        names = {candidate.term for candidate in accepted}
        by_name = {term.form: term for term in reversed(terms)}
        unclaimed = {folded(term.form): term for term in reversed(terms) if term.form not in names}
        for name in sorted(names - by_name.keys()):
            if not (term := unclaimed.pop(folded(name), None)):
                place = {"collection": collection, "rank": len(terms) + 1}
                term = model.objects.create(**place, lemmas=folded(name), frequency=0, score=0)
                terms.append(term)
            term.form = name
            by_name[name] = term
        for term in terms:
            term.found_as = term.form
            term.search_form, term.sort_key = folded(term.form), sort_key(term.form)
        model.objects.bulk_update(terms, ["form", "found_as", "search_form", "sort_key"], 100)
        for candidate in accepted:
            candidate.defines = by_name[candidate.term]
            candidate.save(update_fields=["defines"])
        for candidate in collection.candidates.exclude(sense=None):
            added.create(
                collection=collection,
                candidate=candidate,
                term_id=candidate.defines_id,
                sense_id=candidate.sense_id,
            )
    schema_editor.connection.check_constraints()  # a restore alters the table in this transaction


class Migration(migrations.Migration):
    dependencies = [("terminology", "0002_term_work")]
    operations = [migrations.RunPython(link, migrations.RunPython.noop)]
