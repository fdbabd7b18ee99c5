"""Every route, for every kind of user. A route that is not listed here fails the test."""

import re

import pytest
from django.contrib import admin
from django.core.cache import cache
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse
from rest_framework.authtoken.models import Token

from apps.accounts.models import Invitation, User
from apps.annotation.models import AcceptedSense, Batch, Campaign, DetachedUse, SenseAssignment
from apps.corpora.models import Sentence
from apps.entries import drafting, reviewing
from apps.entries import services as entries
from apps.exports.tasks import export_to_file
from apps.jobs import services as jobs
from apps.operations import demo
from apps.senses.models import Inventory
from apps.terminology.models import Candidate, Collection
from apps.wsd.models import Evaluation, Run

KINDS = ["anonymous", "deactivated", "waiting", "annotator", "curator", "administrator"]
# The lowest kind that gets in. Here the inventory and the collection are private, and the job is an administrator's.
LEAST = {
    "anonymous": """home verbs verb adjectives adjective use roles role corpora corpus document inventories search patterns export-table api:table api:patterns-list sentence frames frame
        compare exports export-lexicon export-corpus login logout sign-up invitation password_reset
        password_reset_done password_reset_confirm set_language health icon collections
        entries take-entries print-entries edited-patterns api:entries-list api:entries-detail api:edited-patterns-list
        word export-entries api:export-entries api:api-root api:schema api:docs api:corpora-list api:corpora-detail api:lemmas-list api:lemmas-detail
        api:frames-list api:occurrences-list api:occurrences-detail api:search-list api:inventories-list
        api:senses-list api:collections-list api:terms-list api:definitions-list""",
    "waiting": "jobs password_change api:jobs-list",
    "annotator": """groups give-batch undo-batch api:batches-list api:batches-detail api:batches-groups api:batches-preview
        api:batches-undo inventory editor suggested decide propose campaigns campaign work history detached detached-use wsd-evaluation
        begin-entry write-entry entry-uses annotate-entry review-entry entry-history api:drafts-list api:drafts-detail
        api:drafts-review api:drafts-assign api:drafts-comments api:drafts-versions
        new-collection collection add-texts run-collection terms candidates collection-history glossary glossary-tbx
        terms-csv add-term term term-choose term-merge term-unmerge collection-text mark-sentence glossary-tbx-2008
        api:collections-texts api:collections-sentences api:collections-glossary api:terms-review api:terms-choose
        api:terms-merge api:terms-unmerge api:terms-uses api:terms-variants api:terms-candidates api:terms-history
        api:collections-run api:collections-remove
        glossary-csv remove-text candidate api:token api:assignments-list api:assignments-detail api:senses-detail
        api:inventories-detail api:collections-detail api:terms-detail api:definitions-detail api:definitions-review""",
    "curator": """delete-entry adjudication new-campaign close-campaign reopen-campaign pair-senses revert correct slots wsd wsd-run wsd-cancel wsd-retry
        wsd-download wsd-groups wsd-evaluations collection-settings delete-collection candidate-to-sense
        term-to-sense api:terms-sense api:definitions-sense""",
    "administrator": """import-corpus add-to-corpus publish-corpus api:import api:import-senses delete-corpus import-senses corpus-labels publish-inventory people change-person withdraw-invitation job cancel-job
        collection-corpus api:collections-corpus
        retry-job set-up cancel-set-up set-up-addresses exported-file api:jobs-detail api:jobs-cancel api:jobs-retry""",
    "no one": "first-administrator",
}  # fmt: skip


def routes(patterns=None, namespace="", groups=()):
    for pattern in patterns or get_resolver().url_patterns:
        names = (*groups, *pattern.pattern.regex.groupindex)
        if not isinstance(pattern, URLResolver):
            yield namespace + pattern.name, names
        elif pattern.namespace != "admin":
            yield from routes(
                pattern.url_patterns,
                f"{pattern.namespace}:" if pattern.namespace else namespace,
                names,
            )


@pytest.fixture
def clients(db, member):
    demo.load_once()
    Inventory.objects.update(public=False)
    Collection.objects.update(published=False, everyone=True)
    cache.clear()
    made = {"anonymous": Client()}
    for kind in KINDS[1:]:
        user = member(kind, "administrator" if kind == "deactivated" else kind)
        made[kind] = Client(
            headers={"Authorization": f"Token {Token.objects.create(user=user).key}"}
            if kind != "deactivated"
            else {}
        )
        made[kind].force_login(user)
    User.objects.filter(username="deactivated").update(is_active=False)
    return made


@pytest.fixture
def addresses(clients, run_jobs):
    administrator = User.objects.get(username="administrator")
    item = AcceptedSense.objects.filter(sense__isnull=False).first()
    job = jobs.enqueue(
        export_to_file,
        "export",
        administrator,
        kind="json",
        corpora=[],
        inventory="",
        user=administrator.pk,
    )
    clients["curator"].post(
        "/wsd/", {"method": "induce", "lemma": item.lemma.headword, "inventory": item.inventory_id}
    )
    clients["curator"].post(
        "/wsd/evaluations/", {"corpus": item.corpus_id, "inventory": item.inventory_id}
    )
    run_jobs()
    job.refresh_from_db()
    invitation, collection = (
        Invitation.objects.create(author=administrator, group="annotator"),
        Collection.objects.get(),
    )
    tokens = Sentence.objects.first().tokens
    DetachedUse.objects.create(
        key=item.key, corpus=item.corpus, lemma=item.lemma, tokens=tokens, position=0
    )
    headword = item.lemma.with_clitic("")
    entry = entries.begin(administrator, headword, drafting.draft(headword, administrator))
    reviewing.publish(administrator, entry, entry.revision)
    rows = {
        "batch": Batch.objects.create(user=User.objects.get(username="annotator")),
        "entry|entries|drafts": entry,
        "job|exported": job, "campaign|work": Campaign.objects.get(), "person|revert": SenseAssignment.objects.first().user,
        "invitation": invitation, "slots|senses": item.sense, "assignments": SenseAssignment.objects.first(),
        "wsd-evaluation": Evaluation.objects.get(), "wsd": Run.objects.get(), "document": Sentence.objects.first().document, "lemmas": item.lemma,
        "candidate$|candidate-|definitions": Candidate.objects.first(), "api:terms|^term(-|$)": collection.terms.first(), "": collection,
    }  # fmt: skip
    values = {
        "slug": "demo", "headword": item.lemma.headword, "key": item.key, "code": "PAT", "frame": "ACT PAT", "lemma_id": item.lemma_id,
        "token": invitation.token, "uidb64": "x", "text": collection.texts.first().pk, "name": job.result["url"].split("/")[-2],
        "fingerprint": collection.sentences.first().fingerprint,
    }  # fmt: skip

    def address(name, groups):
        pk = (
            item.key
            if "occurrences" in name
            else next(row.pk for pattern, row in rows.items() if re.search(pattern, name))
        )
        own = (
            values
            | {"pk": pk, "kind": "tei" if "corpus" in name else "csv"}
            | ({"kind": "patterns"} if name.endswith("table") else {})
            | ({"headword": "poln"} if name == "adjective" else {})
        )
        return reverse(name, kwargs={group: own[group] for group in groups})

    return {name: address(name, groups) for name, groups in routes()}


def gets_in(client, address):
    with transaction.atomic():
        response = client.get(address)
        if response.status_code == 405:
            response = client.post(address)
        if response.streaming:
            b"".join(response.streaming_content)
        transaction.set_rollback(True)
    assert response.status_code < 500, address
    return response.status_code not in (401, 403, 404) and "/login/" not in response.get(
        "Location", ""
    )


def test_every_route_for_every_kind_of_user(clients, addresses):
    least = {name: kind for kind, names in LEAST.items() for name in names.split()}
    assert least.keys() == addresses.keys()
    found = {
        name: [kind for kind, client in clients.items() if gets_in(client, address)]
        for name, address in sorted(
            addresses.items(), key=lambda pair: pair[0] == "logout"
        )  # it ends the sessions
    }
    assert found == {
        name: KINDS[KINDS.index(kind) :] if kind in KINDS else [] for name, kind in least.items()
    }


def test_every_admin_page_for_every_kind_of_user(clients, addresses):
    for model in admin.site._registry:
        app, name = model._meta.app_label, model._meta.model_name
        allowed = ["curator"] * (app in ("senses", "annotation", "wsd", "terminology")) + [
            "administrator"
        ]
        pages = [f"/admin/{app}/{name}/", f"/admin/{app}/{name}/?q=igr"]
        if row := model.objects.first():
            pages += [f"/admin/{app}/{name}/{row.pk}/{page}/" for page in ("change", "history")]
        for page in pages:
            assert [kind for kind, client in clients.items() if gets_in(client, page)] == allowed, (
                page
            )
