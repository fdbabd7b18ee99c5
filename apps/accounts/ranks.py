"""Who may do what. Each rank may do all that the ranks below it may."""

from enum import IntEnum

from django.utils.translation import gettext_lazy as _


class Rank(IntEnum):
    VIEWER = 0  # with no account, or one that waits for approval
    ANNOTATOR = 1
    CURATOR = 2
    ADMINISTRATOR = 3


GROUPS = {"annotator": Rank.ANNOTATOR, "curator": Rank.CURATOR, "administrator": Rank.ADMINISTRATOR}
GROUP_NAMES = {
    "annotator": _("annotator"),
    "curator": _("curator"),
    "administrator": _("administrator"),
}
# Django's model permissions, which the admin asks for, follow from the rank.
CURATED_APPS = {"senses", "annotation", "wsd", "terminology"}
ADMINISTRATORS_ONLY = {"senses.add_inventory", "senses.change_inventory", "senses.delete_inventory"}


def permits(rank: Rank, permission: str) -> bool:
    if rank == Rank.CURATOR:
        return (
            permission.partition(".")[0] in CURATED_APPS and permission not in ADMINISTRATORS_ONLY
        )
    return rank == Rank.ADMINISTRATOR
