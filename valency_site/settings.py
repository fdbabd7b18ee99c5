"""Settings. The environment variables are described in docs/administration.md."""

from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ

from valency_site.home import prepare_home, secret_key

env = environ.Env()
PACKAGE = Path(__file__).resolve().parent
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent  # a wheel, or a checkout
VALENCY_HOME = prepare_home()
UPLOADS = VALENCY_HOME / "uploads"
PARSER = env.str("VALENCY_PARSER", default="")  # a pipeline of spaCy, in place of the usual one
UPLOAD_BYTES = 4 * 2**30
PROCESSES = env.int("VALENCY_PROCESSES", default=0)  # for one import; 0 is one for each core
ENCODER = env.str("VALENCY_ENCODER", default="sentence-transformers/LaBSE")  # or "none"

DEBUG = env.bool("VALENCY_DEBUG", default=False)
SECRET_KEY = env.str("VALENCY_SECRET_KEY", default="") or secret_key(VALENCY_HOME)
SITE_URL = env.str("VALENCY_URL", default="").rstrip("/")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if SITE_URL:
    ALLOWED_HOSTS.append(urlsplit(SITE_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
if SITE_URL.startswith("https:"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = [r"^health/$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

INSTALLED_APPS = [
    "apps.accounts",
    "apps.jobs",
    "apps.corpora",
    "apps.lexicon",
    "apps.senses",
    "apps.annotation",
    "apps.wsd",
    "apps.entries",
    "apps.terminology",
    "apps.imports",
    "apps.exports",
    "apps.operations",
    "apps.browse",
    "apps.editor",
    "apps.api",
    # The URLs load the admin's modules, so that commands start without them.
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "axes",
    "rest_framework.authtoken",
    "drf_spectacular_sidecar",
    "drf_spectacular",
    "django_htmx",
    "simple_history",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "valency_site.middleware.guard",
    "apps.browse.middleware.ExplainBadFilters",
    "simple_history.middleware.HistoryRequestMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "valency_site.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "valency_site.template_tags",
                "apps.operations.template_tags",
                "apps.browse.template_tags",
            ],
        },
    }
]

database: dict[str, Any] = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": str(VALENCY_HOME / "site.sqlite3"),
}
if url := env.str("DATABASE_URL", default=""):
    database = env.db_url_config(url)
if "sqlite" in database["ENGINE"]:
    database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 60,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA cache_size=-32000",
    }
DATABASES = {"default": database | {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CELERY_BROKER_URL = env.str("REDIS_URL", default="") or "filesystem://localhost"
if CELERY_BROKER_URL == "filesystem://localhost":
    CELERY_BROKER_TRANSPORT = "apps.jobs.file_queue:FileTransport"
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        "data_folder_in": str(VALENCY_HOME / "queue"),
        "data_folder_out": str(VALENCY_HOME / "queue"),
        "polling_interval": 0.25,
    }
else:
    CELERY_BROKER_TRANSPORT_OPTIONS = {"socket_connect_timeout": 2, "socket_timeout": 5}
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True  # a job's state is its row
CELERY_TASK_PUBLISH_RETRY = False  # workers send waiting jobs again
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_POOL = "threads"  # runs on every system, and lets a job start its own processes
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_IMPORTS = [
    "apps.jobs.tasks",
    "apps.wsd.runs",
    "apps.imports.collections",
    "apps.wsd.tasks",
    "apps.terminology.tasks",
    "apps.imports.tasks",
    "apps.exports.tasks",
    "apps.operations.tasks",
]

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False
AXES_CLIENT_IP_CALLABLE = "apps.accounts.throttling.client_address"
AXES_LOCKOUT_CALLABLE = "apps.accounts.throttling.too_many_tries"
REST_FRAMEWORK = {
    "NUM_PROXIES": int(SITE_URL.startswith("https:")),
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "rest_framework.authentication.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["apps.api.plumbing.WritesNeedToken"],
    "DEFAULT_PAGINATION_CLASS": "apps.api.plumbing.Cursor",
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "DEFAULT_THROTTLE_CLASSES": [
        "rest_framework.throttling.AnonRateThrottle",
        "rest_framework.throttling.UserRateThrottle",
    ],
    "DEFAULT_THROTTLE_RATES": {
        "anon": env.str("VALENCY_API_RATE_ANONYMOUS", default="600/minute"),
        "user": env.str("VALENCY_API_RATE", default="3000/minute"),
    },
    "EXCEPTION_HANDLER": "apps.api.plumbing.handle_exception",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Vezljivost",
    "VERSION": "1",
    "DESCRIPTION": "Reads follow the pages' rules. Writes need `Authorization: Token …`.",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    "POSTPROCESSING_HOOKS": ["apps.api.schema.add_access_and_failures"],
}
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    }
}
SENDS_EMAIL = bool(env.str("EMAIL_URL", default=""))
vars().update(env.email_url_config(env.str("EMAIL_URL", default="") or "consolemail://"))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.str(
    "VALENCY_FROM_EMAIL", default=f"vezljivost@{ALLOWED_HOSTS[-1] if SITE_URL else 'localhost'}"
)
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"

LANGUAGE_CODE = "sl"
LANGUAGES = [("sl", "slovenščina"), ("en", "English")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
FORMAT_MODULE_PATH = "valency_site.formats"
LOCALE_PATHS = [ASSETS / "locale"]
TIME_ZONE = env.str("VALENCY_TIME_ZONE", default="Europe/Ljubljana")

STATIC_URL = "static/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True  # no collectstatic step
DATA_UPLOAD_MAX_NUMBER_FILES = 1000
DATA_UPLOAD_MAX_NUMBER_FIELDS = 12_000  # the largest entry in the admin has ten for each sense
DATA_UPLOAD_MAX_MEMORY_SIZE = 10 * 2**20

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "axes": {"level": "ERROR"},
        "django.request": {"level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
    },
}
