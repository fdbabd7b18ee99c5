"""A team that writes the entry for “igrati”, whose uses a dictionary's two senses divide."""

import pytest
from django.test import Client
from lxml import html

from apps.annotation.decisions import Decision, decide
from apps.entries import drafting, reviewing, services
from apps.entries.models import EditedEntry
from apps.lexicon.grammar.wording import Headword
from apps.lexicon.models import Occurrence
from apps.senses.models import Sense
from tests.forms import form_of
from tests.samples import conllu

PLAY = Headword("igrati")
MUSIC, SPORT = "izvajati glasbo s kakim glasbilom", "udeleževati se športne tekme"
PLAYER = "Fant/fant/Ncmsn/2/nsubj/2:ACT igra/igrati/Vmpr3s/0/root"


def plays(word, day="danes"):
    return f"{PLAYER} {word}/{word}/Ncmsan/2/obj/2:PAT {day}/{day}/Rgp/2/advmod"


def plays_on(word):
    return f"{PLAYER} na/na/Sa/4/case {word}/{word}/Ncmsan/2/obl/2:PAT"


SENTENCES = [
    *(plays(word) for word in ("klavir", "boben", "rog")),
    *(plays_on(word) for word in ("klavir", "boben", "rog")),
    *(plays(word) for word in ("nogomet", "tenis", "hokej")),
]


class Writers:
    def __init__(self, load, load_senses, member):
        self.corpus = load(conllu(*SENTENCES))
        self.inventory = load_senses(f"igráti;1;{MUSIC}", f"igráti;2;{SPORT}", public=True)
        self.ana, self.curator = member("ana"), member("kuratorka", "curator")
        self.keys = list(Occurrence.objects.order_by("id").values_list("key", flat=True))
        music, sport = Sense.objects.order_by("order")
        senses = [music] * 6 + [sport] * 3
        decisions = [Decision(k, str(s.pk)) for k, s in zip(self.keys, senses, strict=True)]
        decide(self.ana, self.inventory, decisions)
        self.client = signed_in(self.curator)
        self.visitor = Client(headers={"Accept-Language": "en"})

    def begin(self, headword=PLAY, basis=""):
        return services.begin(self.ana, headword, drafting.draft(headword, self.ana, basis))

    def publish(self, entry, **options):
        entry.refresh_from_db()
        reviewing.publish(self.curator, entry, entry.revision, **options)

    def open(self, entry, place=0):
        """The form of a part, as a browser without scripts would send it."""
        part = latest(entry).parts[place]
        return form_of(self.client.get(entry.get_absolute_url(), {"part": part.id}), "entry")

    def press(self, entry, do, place=0, status=302, **fields):
        fields = {name.replace("__", "-"): value for name, value in fields.items()}
        form = self.open(entry, place) | {"do": do} | fields
        response = self.client.post(entry.get_absolute_url(), form)
        assert response.status_code == status
        return response

    def button(self, entry, start, place=0):
        """What the first button whose action so starts would do."""
        page = self.client.get(entry.get_absolute_url(), {"part": latest(entry).parts[place].id})
        return html.fromstring(page.text).xpath(f'//button[starts-with(@value, "{start}")]/@value')[
            0
        ]

    def all_that_visitors_get(self):
        addresses = [
            "/verbs/igrati/", "/entries/", "/entries/print/", "/patterns/edited/", "/patterns/?forms=4",
            "/api/v1/entries/", "/api/v1/edited-patterns/", "/api/v1/senses/",
            *(f"/exports/entries/{kind}/" for kind in ("tei-lex0", "dmlex", "csv")),
        ]  # fmt: skip
        return "\n".join(self.visitor.get(one).getvalue().decode() for one in addresses)


def signed_in(user):
    client = Client(headers={"Accept-Language": "en"})
    client.force_login(user)
    return client


def latest(entry):
    return EditedEntry.objects.get(pk=entry.pk).draft


@pytest.fixture
def writers(load, load_senses, member):
    return Writers(load, load_senses, member)
