"""The product's own settings, on a throwaway home and a database of this process's own."""

import atexit
import os
import shutil
import tempfile

os.environ["PAWANNOT_HOME"] = tempfile.mkdtemp(prefix="pawannot-test-")
atexit.register(shutil.rmtree, os.environ["PAWANNOT_HOME"], ignore_errors=True)
# Whatever real installation the shell points at is none of the tests' business.
for variable in ("PAWANNOT_BROKER_URL", "PAWANNOT_STORAGE_URL", "PAWANNOT_URL"):
    os.environ.pop(variable, None)
os.environ["PAWANNOT_DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
# Playwright runs an event loop in the thread that also queries the database.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

from pawannot.settings import *  # noqa: E402, F403
from pawannot.settings import DATABASE_URL, DATABASES, HOME  # noqa: E402

# SQLite in a file, not in memory, so that threads lock it as they do in production.
DATABASES["default"]["TEST"] = {
    "NAME": f"test_pawannot_{os.getpid()}" if DATABASE_URL else HOME / "test.sqlite3"
}
DATABASES["default"]["CONN_MAX_AGE"] = 0
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
