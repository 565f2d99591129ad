from hypothesis import settings

pytest_plugins = ["tests.support.services", "tests.support.installation", "tests.support.browser"]

# Seeded and quick: a property test fails the same way everywhere.
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")
