"""Which tables a backup holds, and taking a database to the migrations that a backup was made at."""

from django.apps import apps
from django.apps.registry import Apps
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from evaluation.problems import Refusal

Migration = tuple[str, str]

# Uploads under way are of no use in another home. Sessions and lock-outs belong to other apps.
TRANSIENT_APP = "uploads"


def own_apps() -> list[str]:
    return [app.label for app in apps.get_app_configs() if app.name.startswith("pawannot.")]


def own_models(registry: Apps = apps) -> list[type[Model]]:
    labels = own_apps()
    return [
        model for model in registry.get_models(include_auto_created=True) if model._meta.app_label in labels
    ]


def kept_models() -> list[type[Model]]:
    return [model for model in own_models() if model._meta.app_label != TRANSIENT_APP]


def is_empty() -> bool:
    return not any(model._default_manager.exists() for model in own_models())


def applied_migrations() -> list[Migration]:
    labels = own_apps()
    return sorted(key for key in MigrationRecorder(connection).applied_migrations() if key[0] in labels)


def check_known(migrations: list[Migration], version: str) -> None:
    graph = MigrationExecutor(connection).loader.graph
    if not all(migration in graph.nodes for migration in migrations):
        raise Refusal(f"This backup was made by a newer pawannot ({version[:40]}). Upgrade this one first.")


def rebuild_at(migrations: list[Migration]) -> list[type[Model]]:
    """Give an empty database the tables of these migrations, and return their models."""
    if sorted(migrations) == applied_migrations():
        return own_models()
    # Dropped and made again, since not every migration can be run backwards.
    with connection.schema_editor() as editor:
        for model in own_models():
            if not model._meta.auto_created:
                editor.delete_model(model)
    MigrationRecorder(connection).migration_qs.filter(app__in=own_apps()).delete()
    executor = MigrationExecutor(connection)
    # Only each app's last: to be given one that is already applied means to go back to it.
    parents = {
        (app, parent)
        for app, name in migrations
        for parent in executor.loader.graph.node_map[app, name].parents
    }
    last = [migration for migration in migrations if (migration[0], migration) not in parents]
    return own_models(executor.migrate(last).apps)


def migrate_to_latest() -> None:
    executor = MigrationExecutor(connection)
    if plan := executor.migration_plan(executor.loader.graph.leaf_nodes()):
        executor.migrate(None, plan)
