"""Opening the home, for the commands that need one."""

import os


def set_up_django() -> None:
    import django

    # Not setdefault: the variable may be left over from some other Django project.
    if not os.environ.get("DJANGO_SETTINGS_MODULE", "").startswith("pawannot."):
        os.environ["DJANGO_SETTINGS_MODULE"] = "pawannot.settings"
    django.setup()


def open_home() -> None:
    """Make the home on first use and bring its database up to date. Models can be imported after this."""
    set_up_django()

    from django.conf import settings
    from django.core.management import call_command
    from django.db import connection
    from django.db.migrations.executor import MigrationExecutor

    from pawannot.home import setup_lock

    with setup_lock(settings.HOME):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, skip_checks=True)


def is_database_error(error: Exception) -> bool:
    from django.db import OperationalError

    return isinstance(error, OperationalError)
