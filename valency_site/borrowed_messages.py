"""Messages of Django and django-simple-history that lack good Slovene. Listed, they enter our catalogue."""

from django.utils.translation import gettext_noop, ngettext_lazy

gettext_noop("Added “%(object)s”.")
gettext_noop("Changed “%(object)s” — %(changes)s")
gettext_noop("Changed {fields} for {name} “{object}”.")
gettext_noop("Hold down “Control”, or “Command” on a Mac, to select more than one.")
gettext_noop("Select this object for an action - {}")
gettext_noop("Select all objects on this page for an action")
gettext_noop("Select %s to view")
gettext_noop("The {name} “{obj}” was added successfully.")
gettext_noop("You may edit it again below.")
gettext_noop("The {name} “{obj}” was added successfully. You may add another {name} below.")
gettext_noop("The {name} “{obj}” was changed successfully. You may edit it again below.")
gettext_noop("The {name} “{obj}” was changed successfully. You may add another {name} below.")
gettext_noop("The {name} “{obj}” was changed successfully.")
gettext_noop("The %(name)s “%(obj)s” was deleted successfully.")
gettext_noop("%(name)s with ID “%(key)s” doesn’t exist. Perhaps it was deleted?")
gettext_noop("Model name")
gettext_noop("Add link")
gettext_noop("Change or view list link")
gettext_noop("Error:")
gettext_noop("Hide counts")
gettext_noop("Show counts")
gettext_noop("Added:")
gettext_noop("Changed:")
gettext_noop("Deleted:")
gettext_noop("Forgotten your login credentials?")
gettext_noop(
    "This object doesn’t have a change history. It probably wasn’t added via this admin site."
)
gettext_noop("In case you’ve forgotten, you are:")
gettext_noop("Reset password")
gettext_noop("Set password")
gettext_noop('The %(name)s "%(obj)s" was changed successfully.')
gettext_noop("Revert %s")
gettext_noop("Choose a date from the list below to revert to a previous version of this object.")
gettext_noop("This object doesn't have a change history.")
gettext_noop("Revert %(verbose_name)s")
gettext_noop("Comment")
gettext_noop("Change History")
ngettext_lazy(
    "This password is too short. It must contain at least %d character.",
    "This password is too short. It must contain at least %d characters.",
)
gettext_noop(" By %(filter_title)s ")
gettext_noop("Cannot delete %(name)s")
gettext_noop(
    "Deleting the selected %(objects_name)s would require deleting the following protected related objects:"
)
ngettext_lazy("%(counter)s result", "%(counter)s results")
