"""Annotating by pattern, through the plain pages, the API and the keys."""

import pytest
from django.test import Client
from lxml import html
from playwright.sync_api import expect
from rest_framework.authtoken.models import Token

from apps.annotation import campaigns
from apps.annotation.decisions import Decision, decide
from apps.annotation.models import AcceptedSense, Campaign, SenseAssignment
from apps.annotation.queries import groups
from apps.lexicon.models import Lemma, Occurrence
from apps.senses.models import Sense
from tests.samples import conllu
from tests.sites import follow

PLAYS = "Igra/igrati/Vmpr3s/0/root"
OBJECTS = ["vloga"] * 3 + ["kitara"] * 2 + ["nogomet"]
SENTENCES = [
    *(f"{PLAYS} {noun}/{noun}/Ncfsa/1/obj/1:PAT" for noun in OBJECTS),
    *[f"{PLAYS} se/se/Px------y/1/expl z/z/Si/4/case žogo/žoga/Ncfsi/1/obl/1:PAT"] * 4,
    PLAYS,
    f"{PLAYS} šah/šah/Ncmsan/1/obj",  # no role
]


class Desk:
    def __init__(self, load, load_senses, member):
        load(conllu(*SENTENCES))
        self.inventory = load_senses("igrati;1;nastopati", "igrati;2;muzicirati")
        self.senses, self.lemma = list(Sense.objects.order_by("order")), Lemma.objects.get()
        self.keys = list(Occurrence.objects.order_by("id").values_list("key", flat=True))
        self.ana, self.bor = member("ana"), member("bor", "curator")
        token = Token.objects.create(user=self.ana).key
        self.client = Client(headers={"Accept-Language": "en", "Authorization": f"Token {token}"})
        self.client.force_login(self.ana)

    def open(self, address):
        if not address.startswith("/"):
            address = f"/editor/{self.lemma.pk}/{address}"
        return self._shown(self.client.get(address, follow=True))

    def _shown(self, response):
        assert response.status_code == 200
        self.page = html.fromstring(response.content.decode())
        return self

    def press(self, key):
        (control,) = self.page.xpath(f"//*[@data-key='{key}']")
        if control.tag == "a":
            return self.open(control.get("href"))
        form = next(control.iterancestors("form"))
        fields = {control.get("name", "pressed"): [control.get("value", "")]}
        for name, value in form.form_values():
            fields.setdefault(name, []).append(value)
        return self._shown(self.client.post(form.action, fields, follow=True))

    def box(self, use):
        return self.page.xpath(f"//*[@type='checkbox'][starts-with(@value, '{self.keys[use]}')]")[0]

    @property
    def ticked(self):
        return sorted(self.keys.index(int(key)) for key in self.page.xpath("//*[@checked]/@value"))

    @property
    def text(self):
        return " ".join(self.page.text_content().split())

    def accepted(self):
        numbers = dict(AcceptedSense.objects.values_list("key", "sense__number"))
        return "".join(numbers.get(key) or "-" for key in self.keys)

    def say(self, user, use, sense):
        decide(user, self.inventory, [Decision(self.keys[use], str(self.senses[sense - 1].pk))])


@pytest.fixture
def desk(load, load_senses, member):
    return Desk(load, load_senses, member)


def test_the_biggest_group_comes_next_and_a_mixed_pattern_gives_way_to_its_fillers(desk):
    assert desk.open("groups/").press("n").ticked == [0, 1, 2, 3, 4, 5]
    assert desk.press("n").ticked == [6, 7, 8, 9]
    desk.box(9).checked = False
    assert desk.press("1").ticked == [0, 1, 2]
    assert desk.press("2").accepted() == "222---111---"
    assert desk.press("z").accepted() == "------111---"
    assert desk.ticked == [0, 1, 2]
    assert desk.press("1").ticked == [10, 11]
    assert desk.press("n").ticked == [3, 4]
    assert "Undecided uses: 4." in desk.press("2").text
    assert len(desk.press("e").page.xpath("//article")) == 4
    assert desk.open("/history/").text.count("in bulk") == 1 + 3 + 3 + 3 + 2
    assert "in bulk" in desk.open("?show=mine").text


@pytest.mark.parametrize(
    ("query", "uses"),
    [
        ("pattern=4", [0, 1, 2, 3, 4, 5]),
        ("pattern=*", list(range(12))),
        ("pattern=4|0", [0, 1, 2, 3, 4, 5, 10, 11]),
        ("pattern=se:z%2B6", [6, 7, 8, 9]),
        ("form=z%2B6", [6, 7, 8, 9]),
        ("filler=Kitara,+nogomet", [3, 4, 5]),
        ("form=4&filler=žoga", []),
        ("pattern=si:banana", []),
    ],
)
def test_the_editor_and_the_preview_filter_alike(desk, query, uses):
    listed = desk.open(f"?{query}").page.xpath("//article/@data-key")
    assert listed == [str(desk.keys[use]) for use in uses]
    assert desk.open(f"groups/?{query}").ticked == uses


def test_a_decided_use_is_replaced_only_if_it_is_ticked(desk):
    desk.say(desk.ana, 0, 1)
    desk.say(desk.ana, 1, 1)
    assert desk.open("groups/?pattern=4&show=all").ticked == [2, 3, 4, 5]
    desk.box(1).checked = True
    desk.say(desk.bor, 5, 1)  # while the preview is open
    assert "Left out: 1. This sentence has been decided already." in desk.press("2").text
    assert desk.accepted() == "122221------"


def test_a_refused_batch_keeps_its_ticks(desk):
    desk.open("groups/?pattern=4").box(5).checked = False
    Sense.objects.filter(number="2").update(retired=True)
    assert "retired" in desk.press("2").text
    assert desk.ticked == [0, 1, 2, 3, 4]


def test_an_odd_one_gets_its_own_sense(desk):
    field = desk.open("groups/?pattern=4").box(5).getparent().find(".//input[@name='odd']")
    field.value = f"{desk.keys[5]}:{desk.senses[0].pk}"
    del field.attrib["disabled"]  # as the page's script does
    assert desk.press("2").accepted() == "222221------"


def test_a_campaigns_uses_are_in_no_group_or_preview(desk):
    campaign = Campaign(name="k", inventory=desk.inventory)
    campaigns.start(desk.bor, campaign, [desk.ana, desk.bor], [desk.lemma], 100)
    desk.say(desk.bor, 0, 1)
    assert "Undecided uses: 0." in desk.open("groups/?go=on").text
    assert not desk.open("groups/?pattern=4&show=all").page.xpath("//article")


def test_a_common_word_is_grouped_in_part_and_says_so(desk, monkeypatch):
    monkeypatch.setattr(groups, "MOST_GROUPED", 3)
    assert "The first 3 undecided uses are grouped." in desk.open("groups/").text
    assert desk.press("n").ticked == [0, 1, 2, 3, 4, 5]


def test_the_api_groups_previews_gives_and_undoes(desk):
    word = {"lemma": desk.lemma.pk, "inventory": desk.inventory.slug}
    first = desk.client.get("/api/v1/batches/groups/", word).json()[0]
    assert (first["pattern"], first["uses"]) == ("4", 6)
    assert first["by_filler"][0] == {"form": "4", "filler": "vloga", "uses": 3}
    listed = desk.client.get("/api/v1/batches/preview/", word | {"filler": "vloga"}).json()
    desk.say(desk.bor, 0, 1)
    body = {"sense": desk.senses[1].pk, "occurrences": [r["occurrence"] for r in listed["results"]]}
    given = desk.client.post("/api/v1/batches/", body, "application/json").json()
    assert (given["uses"], list(given["refusals"])) == (2, [str(desk.keys[0])])
    own = desk.client.get("/api/v1/assignments/", {"batch": given["batch"]}).json()["results"]
    assert [row["batch"] for row in own] == [given["batch"]] * 2
    address = f"/api/v1/batches/{given['batch']}/"
    assert desk.client.get(address).json()["standing"] == 2
    assert desk.client.post(f"{address}undo/").json() == {"undone": 2}
    assert SenseAssignment.objects.standing().get().user == desk.bor
    odd = {"occurrence": desk.keys[1], "sense": desk.senses[0].pk}
    desk.client.post("/api/v1/batches/", body | {"odd_ones": [odd]}, "application/json")
    assert desk.accepted() == "112---------"
    too_many = body | {"occurrences": list(range(501))}
    assert desk.client.post("/api/v1/batches/", too_many, "application/json").status_code == 400


@pytest.mark.no_worker
@pytest.mark.one_database
def test_a_group_is_decided_and_undone_from_the_keyboard(site, page):
    def press(key):
        with page.expect_navigation():
            page.keyboard.press(key)

    site.sign_in_as_first_administrator(page)
    page.goto(f"{site.url}/verbs/igrati/")
    follow(page, "text=Give senses")
    page.goto(page.url.partition("?")[0] + "groups/?inventory=demo&pattern=4&show=all")
    boxes = page.locator(".row [type=checkbox]")
    page.keyboard.press("Shift+Digit1")
    page.reload()
    page.keyboard.press("x")  # the undecided ones were ticked
    page.keyboard.type(" j ")
    expect(page.locator("output")).to_have_text(f"2/{boxes.count()}")
    expect(page.locator(".odd").first).to_contain_text("→ 1.")
    with page.expect_request("**/give/*") as sent:
        press("3")
    assert sent.value.post_data.count("odd=") == 1
    expect(page.locator(".batch")).to_contain_text("Uses: 2.")
    press("z")
    expect(page.locator(".success")).to_have_text("Decisions undone: 2.")
