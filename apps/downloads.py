from collections.abc import Iterable
from mimetypes import guess_type

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header


def attachment(text: Iterable[str], name: str) -> StreamingHttpResponse:
    return StreamingHttpResponse(
        text,
        content_type=f"{guess_type(name)[0] or 'text/plain'}; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )
