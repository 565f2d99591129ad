from pawannot.catalog.models import Rollout, Run
from tests.support.factories import make_benchmark, make_video


def test_each_slot_has_its_state_and_the_tally_agrees(admin):
    benchmark = make_benchmark()
    coin = benchmark.scenes.get(name="coin")
    run = Run.objects.create(benchmark=benchmark, name="tuned", declared_scenes=["coin"])
    other = Run.objects.create(benchmark=benchmark, name="other")
    own, copied, extra = (make_video(colour=(shade, 0, 0)) for shade in (0, 100, 200))
    Rollout.objects.create(run=other, scene=coin, repeat_index=4, video=copied)
    # Index 3 has a row and no video, 4 has no row, and 9 is past K.
    slots = {0: {"video": own}, 1: {"video": copied}, 2: {"video_error": "Cut"}, 3: {}, 9: {"video": extra}}
    for index, fields in slots.items():
        Rollout.objects.create(run=run, scene=coin, repeat_index=index, **fields)

    (row,) = admin.get(f"runs/{run.id}/")
    assert [(slot["repeat_index"], slot["state"], slot["note"]) for slot in row["slots"]] == [
        (0, "present", ""),
        (1, "identical", "The same bytes as coin/r004 of other"),
        (2, "failed", "Cut"),
        (3, "missing", ""),
        (4, "missing", ""),
        (9, "present", ""),
    ]
    tallies = [
        (found["expected"], found["videos"], found["failed"]) for found in admin.get("benchmarks/")[0]["runs"]
    ]
    assert tallies == [(10, 1, 0), (5, 2, 1)]
