"""Who judges the demo's videos, and the notice that says so."""

from evaluation.paweval.settings import JudgeSettings
from evaluation.vlm import Endpoint
from pawannot.catalog.models import Benchmark
from pawannot.demo.endpoint import MODEL
from pawannot.judging.judges import configure_judge, default_name
from pawannot.judging.models import Judge


def choose_judge(*, simulated_url: str, real: Endpoint | None) -> Judge | None:
    """None where a real VLM has judged before: it is asked again only when the flags name it."""
    # A run that failed at once, as on a wrong key, should leave nothing behind.
    Judge.objects.filter(verdicts=None).delete()
    # A judge's address is otherwise frozen, but this is the same program on this start's port.
    Judge.objects.filter(name=MODEL).update(base_url=simulated_url)
    if real:
        real.check_key(needed=real.needs_key)
        return configure_judge(name=default_name(JudgeSettings(real)), settings=JudgeSettings(real))
    if Judge.objects.exists():
        return Judge.objects.filter(name=MODEL).first()
    return configure_judge(name=MODEL, settings=JudgeSettings(Endpoint(simulated_url, MODEL, api_key_env="")))


def update_notice(*, benchmark: Benchmark) -> None:
    names = list(Judge.objects.order_by("id").values_list("name", flat=True))
    if names == [MODEL]:
        notice = "Demo: the videos, the judge and all votes but yours are simulated."
    else:
        kinds = [
            f"{name} is {'simulated too' if name == MODEL else 'the VLM that you named'}." for name in names
        ]
        notice = " The judge ".join(["Demo: the videos and all votes but yours are simulated.", *kinds])
    Benchmark.objects.filter(id=benchmark.id).update(notice=notice)
