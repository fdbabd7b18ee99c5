from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers, status
from rest_framework.exceptions import ValidationError
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from apps.accounts.access import require
from apps.accounts.ranks import Rank
from apps.api.jobs import JobSerializer
from apps.api.plumbing import WritesNeedToken
from apps.common import uploads
from apps.corpora.models import Corpus
from apps.imports.importing import target_corpus
from apps.imports.uploading import start_import, start_senses_import


class ImportSerializer(serializers.Serializer):
    name = serializers.CharField(max_length=100)
    file = serializers.ListField(
        child=serializers.FileField(allow_empty_file=True),
        default=list,
        help_text="Texts, a corpus's files, or archives of them.",
    )
    text = serializers.CharField(default="", allow_blank=True)
    add = serializers.BooleanField(default=False, help_text="Add to the corpus of this name.")
    replace = serializers.BooleanField(default=False)
    label_roles = serializers.BooleanField(default=False)
    labels = serializers.ChoiceField(Corpus.Labels.values, required=False)
    licence = serializers.CharField(max_length=200, required=False)
    credit = serializers.CharField(required=False)


class ImportView(generics.GenericAPIView):
    serializer_class = ImportSerializer
    permission_classes = [IsAuthenticated, WritesNeedToken]

    @extend_schema(responses={202: JobSerializer})
    def post(self, request: Request) -> Response:
        """Start an import of a corpus. The job's result is its report."""
        user = require(request.user, Rank.ADMINISTRATOR)
        given = ImportSerializer(data=request.data)
        given.is_valid(raise_exception=True)
        options = given.validated_data
        if not (options["file"] or options["text"]):
            raise ValidationError({"file": ["Give files or a text."]})
        target_corpus(options["name"], replace=options["replace"], add=options["add"])
        job = start_import(user, **options)
        return Response(JobSerializer(job).data, status.HTTP_202_ACCEPTED)


class SensesImportSerializer(serializers.Serializer):
    name = serializers.CharField(max_length=100, help_text="An existing one gets a new edition.")
    file = serializers.ListField(
        child=serializers.FileField(),
        allow_empty=False,
        help_text="One file of any format, or several pages of Fran's HTML.",
    )
    extent = serializers.ChoiceField(["whole", "part"], required=False)
    public = serializers.BooleanField(default=False)
    licence = serializers.CharField(max_length=200, required=False)
    credit = serializers.CharField(required=False)


class SensesImportView(generics.GenericAPIView):
    serializer_class = SensesImportSerializer
    permission_classes = [IsAuthenticated, WritesNeedToken]

    @extend_schema(responses={202: JobSerializer})
    def post(self, request: Request) -> Response:
        """Start an import of an inventory. The job's result is its report."""
        user = require(request.user, Rank.ADMINISTRATOR)
        given = SensesImportSerializer(data=request.data)
        given.is_valid(raise_exception=True)
        options = given.validated_data
        job = start_senses_import(user, uploads.store(options.pop("file")), **options)
        return Response(JobSerializer(job).data, status.HTTP_202_ACCEPTED)
