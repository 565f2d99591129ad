"""Every setting, driven by the environment. docs/deployment.md lists the variables."""

import re
from datetime import timedelta
from typing import Any
from urllib.parse import urlsplit

import environ

from evaluation.problems import Refusal
from pawannot import __version__
from pawannot.assets import ASSETS
from pawannot.home import DATABASE_FILE, home_folder, secret_key

env = environ.Env()


def setting(variable: str, pattern: str, expected: str) -> str:
    """A mistyped value is refused. Falling back to the default could put data where nobody looks for it."""
    value: str = env.str(variable, "")
    if value and not re.fullmatch(pattern, value):
        raise Refusal(f"{variable} must be {expected}, or be left unset.")
    return value


HOME = home_folder()

DEBUG = False
SECRET_KEY = env.str("PAWANNOT_SECRET_KEY", "") or secret_key(HOME)
USE_I18N = False
TIME_ZONE = "UTC"

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
    "pawannot.accounts",
    "pawannot.jobs",
    "pawannot.catalog",
    "pawannot.annotation",
    "pawannot.judging",
    "pawannot.uploads",
]

# Database

DATABASE_URL = setting("PAWANNOT_DATABASE_URL", "(postgres|postgresql|sqlite)://.+", "a postgres:// URL")
database: dict[str, Any] = (
    env.db_url_config(DATABASE_URL)
    if DATABASE_URL
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": HOME / DATABASE_FILE}
)
if database.get("ENGINE") == "django.db.backends.sqlite3":
    # FULL: a commit is on disk before it returns, so an acknowledged vote survives a power cut.
    database["OPTIONS"] = {
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA cache_size=-65536",
        "transaction_mode": "IMMEDIATE",
        "timeout": 60,
    }
DATABASES = {"default": {**database, "CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Media

STORAGE_URL = urlsplit(setting("PAWANNOT_STORAGE_URL", "s3://[^/].*", "s3://bucket/prefix"))
MEDIA_ROOT = HOME / "media"
STORAGES: dict[str, dict[str, Any]] = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
if STORAGE_URL.scheme == "s3":
    STORAGES["default"] = {
        "BACKEND": "storages.backends.s3.S3Storage",
        "OPTIONS": {
            "bucket_name": STORAGE_URL.netloc,
            "location": STORAGE_URL.path.strip("/"),
            "querystring_expire": 600,
            "signature_version": "s3v4",
        },
    }

# Background work: each kind of job, and the function that does it.

BROKER_URL = setting("PAWANNOT_BROKER_URL", "rediss?://.+", "a redis:// URL")
JOB_HANDLERS = {
    "clip": "pawannot.annotation.clips.prepare_clips",
    "upload": "pawannot.uploads.importing.import_uploads",
    "verdict": "pawannot.judging.work.judge_rollouts",
}

# Web

PUBLIC_URL = setting("PAWANNOT_URL", "https?://[^/]+/?", "like https://host, with no path").rstrip("/")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.list("PAWANNOT_ALLOWED_HOSTS", default=[])]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(urlsplit(PUBLIC_URL).hostname)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https://"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

ROOT_URLCONF = "pawannot.web.urls"
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "pawannot.web.request_log.log_requests",
    "pawannot.web.policy.content_security_policy",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {
            "libraries": {"results": "pawannot.reports.filters", "console": "pawannot.web.console.filters"},
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "pawannot.web.context.site",
            ],
        },
    }
]
STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
# Served straight from the package, so that an installation has no collectstatic step.
WHITENOISE_USE_FINDERS = True

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "/login/"
LOGIN_REDIRECT_URL = "/"
# A whole lab often shares one address, so only the pair of name and address is locked, and not for long.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_FORM_FIELD = "username"
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AXES_LOCKOUT_TEMPLATE = "signin/locked.html"

# API

REQUESTS_PER_MINUTE = int(setting("PAWANNOT_REQUESTS_PER_MINUTE", "[1-9][0-9]*", "a number") or 20_000)
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 10_000},
    }
}
REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "pawannot.api.access.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["pawannot.api.access.IsAdmin"],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "DEFAULT_THROTTLE_CLASSES": ["pawannot.api.throttle.AccountThrottle"],
    "EXCEPTION_HANDLER": "pawannot.api.errors.explain",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "pawannot",
    "VERSION": __version__,
    "COMPONENT_SPLIT_REQUEST": True,
    # Choices stay inline, where two fields called `kind` cannot clash.
    "POSTPROCESSING_HOOKS": [],
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_PERMISSIONS": ["rest_framework.permissions.IsAuthenticated"],
}

LOG_LEVEL = setting("PAWANNOT_LOG_LEVEL", "(?i)debug|info|warning|error", "DEBUG, INFO, WARNING or ERROR")
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["stderr"], "level": LOG_LEVEL.upper() or "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
