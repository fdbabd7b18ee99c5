"""Starting an import of what a page or the API was sent."""

import re
from collections.abc import Sequence
from typing import Any

from django.core.files.storage import FileSystemStorage
from django.core.files.uploadedfile import SimpleUploadedFile, UploadedFile
from django.utils.translation import gettext as _

from apps.accounts.models import User
from apps.common import uploads
from apps.imports import tasks
from apps.jobs import services as jobs
from apps.jobs.models import Job

TITLE_WORDS = 6


def start_import(
    user: User,
    name: str,
    file: Sequence[UploadedFile] = (),
    folder: Sequence[UploadedFile] = (),
    text: str = "",
    **options: Any,
) -> Job:
    """`folder` holds the files of a folder, which may be of any kind. `options` are an import's."""
    upload = uploads.store([*file, _pasted(text)] if text else file)
    storage = FileSystemStorage(uploads.folder(upload))
    inner = storage.get_available_name("folder")
    for member in folder:
        storage.save(f"{inner}/{member.name}", member, max_length=120)
    title = _("Add to the corpus “%s”") if options.get("add") else _("Import the corpus “%s”")
    return jobs.enqueue(
        tasks.import_uploaded_corpus, title % name, user, upload=upload, name=name, **options
    )


def start_senses_import(user: User, upload: str, name: str, **options: Any) -> Job:
    title = _("Import the inventory “%s”") % name
    return jobs.enqueue(
        tasks.import_uploaded_senses, title, user, user=user.pk, upload=upload, name=name, **options
    )


def _pasted(text: str) -> UploadedFile:
    """A file that is named after its first words."""
    words = re.findall(r"\w+", text[:1000].partition("\n")[0])[:TITLE_WORDS]
    return SimpleUploadedFile(f"{' '.join(words)[:60] or 'text'}.txt", text.encode())
