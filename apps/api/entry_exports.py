from django.http.response import HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import exceptions, views
from rest_framework.request import Request

from apps.exports.edited import FORMATS
from apps.exports.edited_views import export_entries

PARAMETERS = [
    OpenApiParameter("kind", str, OpenApiParameter.PATH, enum=list(FORMATS)),
    OpenApiParameter("entry", int, many=True, description="An id. All by default."),
    OpenApiParameter("drafts", bool, description="For members: the latest versions."),
]


class EntryExportView(views.APIView):
    @extend_schema(parameters=PARAMETERS, responses=OpenApiTypes.BINARY)
    def get(self, request: Request, kind: str) -> HttpResponseBase:
        """Edited entries as a file."""
        if unknown := request.query_params.keys() - {"entry", "drafts"}:
            raise exceptions.ValidationError({name: ["No such filter."] for name in unknown})
        return export_entries(request, kind)
