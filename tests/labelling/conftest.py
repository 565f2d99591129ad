import pytest

from pawannot.annotation.studies import create_study
from pawannot.catalog.models import Rollout
from tests.support.desk import Desk
from tests.support.factories import SCENES, make_benchmark, make_run, make_user
from tests.support.labelling import open_batch


@pytest.fixture
def annotator(transactional_db):
    return make_user("tester-01")


@pytest.fixture
def study_of(transactional_db):
    """A study with panels of one, which one annotator can finish. By default it has only the coin."""

    def make(rollouts=3, scenes=None, video=None):
        benchmark = make_benchmark(
            scenes=scenes or {"coin": SCENES["coin"]}, rollouts=rollouts, min_readable=1
        )
        make_run(benchmark)
        if video:
            Rollout.objects.update(video=video)
        return create_study(name="study", benchmark=benchmark, panel_size=1, actor=None)

    return make


@pytest.fixture
def desk_for(annotator, page_for):
    """Opens a batch of a study, and the annotator's page on its first clip."""

    def sit_down(study, **browser_options):
        open_batch(study, [annotator])
        return Desk(page_for(annotator, **browser_options)).open()

    return sit_down


@pytest.fixture
def failed_requests(console_errors):
    """For tests that make requests fail on purpose. Any other console error still fails them."""
    yield
    console_errors[:] = [error for error in console_errors if not error.startswith("Failed to load resource")]
