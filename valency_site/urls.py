from django.contrib import admin
from django.urls import include, path
from django.utils.translation import gettext_lazy as _
from django.views.generic import RedirectView
from rest_framework.authtoken.models import TokenProxy

from apps.annotation import accepted_admin  # noqa: F401 - it registers its pages
from valency_site.health import health

admin.autodiscover()
admin.site.unregister(TokenProxy)  # it would show everyone's tokens
admin.site.site_header = admin.site.site_title = "Vezljivost"
admin.site.enable_nav_sidebar = False
admin.site.index_title = _("Administration")

urlpatterns = [
    path("", include("apps.imports.urls")),
    path("", include("apps.operations.urls")),
    path("exports/", include("apps.exports.urls")),
    path("", include("apps.browse.urls")),
    path("", include("apps.editor.urls")),
    path("accounts/", include("apps.accounts.urls")),
    path("jobs/", include("apps.jobs.urls")),
    path("entries/", include("apps.entries.urls")),
    path("wsd/", include("apps.wsd.urls")),
    path("terminology/", include("apps.terminology.urls")),
    path("api/v1/", include("apps.api.urls")),
    path("admin/", admin.site.urls),
    path("i18n/", include("django.conf.urls.i18n")),
    path("favicon.ico", RedirectView.as_view(url="/static/valency/icon.svg"), name="icon"),
    path("health/", health, name="health"),
]
