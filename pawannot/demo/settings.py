"""The product's settings on the demo's home, with a first page that signs anyone in."""

import os

from pawannot.demo.home import demo_home

# Whatever real installation the shell points at, the demo must not touch it.
for variable in ("DATABASE_URL", "BROKER_URL", "STORAGE_URL", "URL", "SECRET_KEY"):
    os.environ.pop(f"PAWANNOT_{variable}", None)
os.environ["PAWANNOT_HOME"] = str(demo_home())

from pawannot import settings as real  # noqa: E402
from pawannot.settings import *  # noqa: E402, F403

ROOT_URLCONF = "pawannot.demo.urls"
MIDDLEWARE = [*real.MIDDLEWARE, "pawannot.demo.views.keep_labelling"]
LOGIN_URL = LOGOUT_REDIRECT_URL = "/"
LOGIN_REDIRECT_URL = "/start/"
# Cookies ignore the port, so under the usual names these would sign the visitor out of a real server.
SESSION_COOKIE_NAME = "demo_sessionid"
CSRF_COOKIE_NAME = "demo_csrftoken"
