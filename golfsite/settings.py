"""The one settings file, fed by the environment. docs/hosting.md lists the variables."""

import sys
from hashlib import sha256
from pathlib import Path
from urllib.parse import unquote, urlsplit

import django_stubs_ext
from django.core.exceptions import ImproperlyConfigured

from common import languages
from golfsite.hosting import environment as env

django_stubs_ext.monkeypatch()

PACKAGE_DIR = Path(__file__).resolve().parent
# The wheel carries the templates inside this package; a checkout has them beside it.
TEMPLATE_DIR = next(
    folder
    for folder in (PACKAGE_DIR / "templates", PACKAGE_DIR.parent / "templates")
    if folder.is_dir()
)
OWN_APPS = [
    "golfsite",
    "home",
    "moderation",
    "identity",
    "history",
    "coaching",
    "friends",
    "clubs",
    "play",
    "courses",
    "inbox",
    "players",
    "analysis",
    "common",
]

DATA_DIR = env.data_dir()
PUBLIC_URL = env.public_url()
REDIS_URL = env.redis_url()
TRUSTED_PROXIES = env.trusted_proxies()
RATE_LIMITS = env.get("GOLF_RATE_LIMITS").lower() != "off"
ANALYSE_AHEAD = env.get("GOLF_ANALYSE_AHEAD").lower() != "off"
SIGNUP = env.get("GOLF_SIGNUP").lower() or "open"
if SIGNUP not in ("open", "invite"):
    raise ImproperlyConfigured(f"GOLF_SIGNUP is {SIGNUP!r}. It must be open or invite.")
INVITE_ONLY = SIGNUP == "invite"
CONTACT = env.get("GOLF_CONTACT")
BACKUP_DIR = env.backup_dir(DATA_DIR)
# Set by `serve` when it listens on the local network and there is no public address.
NETWORK_URL = ""

DEBUG = env.get("GOLF_DEBUG") == "1"
SECRET_KEY = env.secret_key(DATA_DIR)
ALLOWED_HOSTS = [*env.LOOPBACK_HOSTS]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(env.url_host(urlsplit(PUBLIC_URL).hostname or ""))
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]

INSTALLED_APPS = [
    *OWN_APPS,
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",  # only so that earlier releases' logins can be migrated
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
]

MIDDLEWARE = [
    "common.ui.middleware.RequestLog",
    "common.languages.choosing.SpeakTheirLanguage",
    "django.middleware.security.SecurityMiddleware",
    "common.ui.middleware.PageHeaders",
    "common.ui.middleware.CompressPages",
    "common.ui.middleware.LimitRequestSize",
    "common.ui.middleware.SettleWhatIsDue",
    "common.ui.middleware.WithOrWithoutSlash",
    "django.middleware.csrf.CsrfViewMiddleware",
    "players.devices.KnowDevice",
    "players.playing_cookie.SayWhoIsPlaying",
    "django.contrib.messages.middleware.MessageMiddleware",
    "play.bringing.BringTheTable",
    "players.repeats.AnswerOnce",
    "clubs.tablets.recognising.KeepTabletsIn",
    "players.page_owner.RefuseOthersForms",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "common.ui.middleware.ExplainRefusals",
    "moderation.private.TurnStrangersAway",
]

ROOT_URLCONF = "golfsite.urls"
ASGI_APPLICATION = "golfsite.asgi.application"
FORM_RENDERER = "common.ui.forms.Renderer"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [TEMPLATE_DIR],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "golfsite.pages.usual_context",
            ],
            "builtins": [
                "common.templatetags.golf",
                "common.templatetags.languages",
                "common.templatetags.modules",
                "django.templatetags.i18n",
                "common.templatetags.constants",  # after the tags that it replaces
                "players.page_owner",
            ],
        },
    }
]

DATABASES = {"default": env.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# The plain Redis layer drops idle sockets and fails past 100 connects; pub/sub does neither.
CHANNEL_LAYERS = {
    "default": (
        {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [REDIS_URL]},
        }
        if REDIS_URL
        else {"BACKEND": "channels.layers.InMemoryChannelLayer"}
    )
}

AUTH_USER_MODEL = "players.Player"
# The second reads what earlier releases stored, which a sign-in replaces.
PASSWORD_HASHERS = ["players.hashers.Argon2id", "django.contrib.auth.hashers.PBKDF2PasswordHasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "signin"
# The admin asks for Django's sessions, where it only needs `request.user`.
SILENCED_SYSTEM_CHECKS = ["admin.E408", "admin.E410"]

# The same on every host of one installation, and different for a restored copy beside it.
_INSTALLATION = sha256(f"{SECRET_KEY} {DATABASES['default']['NAME']}".encode()).hexdigest()[:8]
CSRF_COOKIE_NAME = f"par45-{_INSTALLATION}-csrf"
MESSAGE_COOKIE_NAME = f"par45-{_INSTALLATION}-messages"
PLAYING_COOKIE_NAME = f"par45-{_INSTALLATION}-playing"
LANGUAGE_COOKIE_NAME = f"par45-{_INSTALLATION}-language"
MESSAGE_STORAGE = "common.ui.messages.Storage"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
CSRF_FAILURE_VIEW = "common.ui.problems.csrf_failure"

if PUBLIC_URL.startswith("https://"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = SESSION_COOKIE_AGE
    # These two ask for HSTS on subdomains and for preloading, which are the domain owner's call.
    SILENCED_SYSTEM_CHECKS += ["security.W005", "security.W021"]

# On Windows the event loop crashes if it has to watch more than 512 sockets.
MAX_CONNECTIONS = 480 if sys.platform == "win32" else None
MAX_REQUEST_BYTES = 3 * 1024 * 1024
MAX_FORM_BYTES = 64 * 1024
UPLOAD_ROUTES = ["roster"]
# Forms with a field for each member of a club.
LIST_ROUTES = ["event-teams", "season-teams", "divisions"]
MAX_LIST_BYTES = 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5100
DATA_UPLOAD_MAX_MEMORY_SIZE = MAX_REQUEST_BYTES

MAIL = env.mail()
EMAIL_HOST = MAIL.hostname or ""
EMAIL_PORT = MAIL.port or 25
EMAIL_HOST_USER = unquote(MAIL.username or "")
EMAIL_HOST_PASSWORD = unquote(MAIL.password or "")
EMAIL_USE_SSL = MAIL.scheme == "smtps"
EMAIL_USE_TLS = not EMAIL_USE_SSL and (MAIL.scheme == "smtp+tls" or bool(MAIL.password))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.get("GOLF_EMAIL_FROM")

TIME_ZONE = env.time_zone()
LANGUAGE_CODE = languages.ENGLISH
OWN_TRANSLATIONS = DATA_DIR / "translations"
_TRANSLATIONS = [languages.TRANSLATIONS, OWN_TRANSLATIONS]
LANGUAGE_FILES = languages.find(*_TRANSLATIONS)
LANGUAGES = [(code, code) for code in dict.fromkeys([LANGUAGE_CODE, *LANGUAGE_FILES])]
COMPILED_LANGUAGES = DATA_DIR / "locale"
LOCALE_PATHS = [COMPILED_LANGUAGES]

# With the release in every static address, files cache for ever and modules import by plain name.
_STATIC = [PACKAGE_DIR.parent / app / "static" for app in OWN_APPS]
_JOINING = (PACKAGE_DIR.parent / "common" / "joining").glob("*.py")
RELEASE = env.fingerprint([TEMPLATE_DIR, *_STATIC, *_TRANSLATIONS, *sorted(_JOINING)])
STATICFILES_DIRS = [COMPILED_LANGUAGES / "static"]
STATICFILES_FINDERS = [
    "django.contrib.staticfiles.finders.FileSystemFinder",
    "django.contrib.staticfiles.finders.AppDirectoriesFinder",
    "common.joining.files.Finder",
]
STATIC_URL = f"/static/{RELEASE}/"
STATIC_ROOT = DATA_DIR / "static" / RELEASE
STORAGES = {"staticfiles": {"BACKEND": "servestatic.storage.CompressedStaticFilesStorage"}}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"()": "golfsite.hosting.logs.DiscreetFormatter"}},
    "filters": {"brief": {"()": "golfsite.hosting.logs.OneLineAMinute"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "discreet"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "golfsite": {"level": "INFO"},
        "channels_redis.pubsub": {"filters": ["brief"]},
        "django": {"handlers": [], "level": "WARNING"},
        # RequestLog already reports every refused request.
        "django.request": {"level": "ERROR"},
    },
}
