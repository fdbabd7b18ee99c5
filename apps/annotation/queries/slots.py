"""What the uses of a sense suggest of its slots."""

from collections import Counter, defaultdict

from apps.annotation.models import AcceptedSense
from apps.lexicon.grammar.known_forms import KNOWN_FORMS
from apps.lexicon.grammar.roles import CIRCUMSTANCE
from apps.lexicon.models import Role
from apps.lexicon.queries.scope import Scope
from apps.senses.formats.patterns import OBLIGATORY, OPTIONAL, TYPICAL
from apps.senses.models import Sense

OBLIGATORY_FROM = 0.8
MENTIONED_FROM = 0.25
ENOUGH_USES = 20  # even 10 uses of 10 are common for a slot that only four uses in five have
OFFERED_FORMS = 3


class RoleCounts:
    """Among a sense's uses that have roles, with variants folded."""

    def __init__(self, sense: Sense, scope: Scope) -> None:
        keys = AcceptedSense.objects.filter(sense=sense).values("key")
        uses = scope.uses().filter(key__in=keys).exclude(roles="")
        self.total = 0
        self.uses: Counter[str] = Counter()  # that have each role
        self.forms: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for use in uses.with_arguments().iterator(500):
            slots = [(argument.role_id, argument.basic_form) for argument in use.arguments]
            if use.variant.hides_actor:
                slots.append(("ACT", "1"))
            self.total += 1
            self.uses.update({role for role, _ in slots})
            for role, form in slots:
                self.forms[role][form] += 1

    @property
    def is_thin(self) -> bool:
        return self.total < ENOUGH_USES

    def suggested_status(self, role: Role) -> str:
        uses = self.uses[role.code]
        if self.is_thin or uses < MENTIONED_FROM * self.total:
            return ""
        if uses >= OBLIGATORY_FROM * self.total:
            return OBLIGATORY
        return TYPICAL if role.group == CIRCUMSTANCE else OPTIONAL

    def commonest_forms(self, code: str) -> tuple[str, ...]:
        known = (form for form, _ in self.forms[code].most_common() if form in KNOWN_FORMS)
        return tuple(known)[:OFFERED_FORMS]
