from collections import Counter

import pytest
from hypothesis import given
from scipy import stats

from evaluation.answers import NO_OUTCOME, ROLLOUT_KEY
from evaluation.benchmark import Track
from evaluation.intervals import Rate
from evaluation.report import Report
from tests.support.answers import COIN, benchmark_of, coin_report, studies, verdicts_of


def test_each_video_is_counted_under_the_first_exclusion_that_fits():
    panels = ["hh", "hhhtttu", "uuuuooh", "hhhhhhh", "hhhhhhh", "hhhttuo", "hhhhhtt", "tttttth"]
    agreement = coin_report("----uhtt", *panels).agreement
    assert list(agreement.excluded.values()) == [1, 1, 1, 1, 1]
    assert agreement.clear == Rate(3, 2)
    assert agreement.caveat.endswith("it lacks a complete panel on 1 video and a verdict on 1 video.")
    assert agreement.tiers == {"low": Rate(1, 1), "moderate": Rate(1, 0), "high": Rate(1, 1)}
    assert agreement.confusion("coin").tolist() == [[1, 1, 1], [0, 1, 0], [0, 0, 0]]


@pytest.mark.parametrize(("videos", "matches"), [(888, 722), (10, 0), (10, 10), (1, 1)])
def test_the_interval_is_wilsons(videos, matches):
    expected = stats.binomtest(matches, videos).proportion_ci(method="wilson")
    assert Rate(videos, matches).interval == pytest.approx([100 * end for end in expected], abs=1e-5)


@given(studies())
def test_the_funnel_and_the_breakdowns_add_up(study):
    report = Report(*study)
    agreement, videos = report.agreement, len(study[2].drop_duplicates(ROLLOUT_KEY))
    clear = agreement.clear
    assert clear.videos + sum(agreement.excluded.values()) == videos
    assert [stage.videos for stage in agreement.funnel][::6] == [videos, clear.matches]
    assert [stage.lost for stage in agreement.funnel][1:6] == list(agreement.excluded.values())
    for rates in (agreement.tiers, agreement.by_run, agreement.by_track, agreement.by_scene):
        assert Rate(sum(r.videos for r in rates.values()), sum(r.matches for r in rates.values())) == clear
    outcomes = [agreement.confusion(scene_id)[:-1, :-1] for scene_id in report.benchmark.scenes]
    assert Rate(sum(m.sum() for m in outcomes), sum(m.trace() for m in outcomes)) == clear


@given(studies())
def test_the_ceiling_equals_leaving_out_each_vote_by_hand(study):
    _, verdicts, votes = study
    judged = verdicts.dropna().set_index(ROLLOUT_KEY)["answer"].to_dict()
    scored = []
    for key, panel in votes.groupby(ROLLOUT_KEY)["answer"]:
        answers = [None if answer in NO_OUTCOME else answer for answer in panel]
        if len(answers) < 7 or judged.get(key, "unreadable") in NO_OUTCOME:
            continue
        for seat, vote in enumerate(answers):
            (top, most), *rest = Counter(answers[:seat] + answers[seat + 1 :]).most_common()
            if vote and top and (not rest or rest[0][1] < most):
                scored.append((vote == top, judged[key] == top))
    ceiling = Report(*study).agreement.ceiling
    assert ceiling.human == Rate(len(scored), sum(human for human, _ in scored))
    assert ceiling.judge == Rate(len(scored), sum(judge for _, judge in scored))


def test_human_scores_count_an_undecided_panel_as_no_outcome():
    human = coin_report("hhht", "h" * 7, "t" * 7, "hhhtttu", "u" * 7).human
    (pair,) = human.pairs
    assert (pair.human.counts, pair.human.no_outcome) == ((1, 1), 2)
    assert (pair.human.score, pair.judge_score, pair.difference) == (0, 25, -25)
    assert human.audits[Track.CALIBRATION].difference.mean == -25


def test_a_cell_with_one_short_panel_is_incomplete_and_not_failed():
    human = coin_report("hh", "h" * 7, "h" * 6).human
    assert (human.pairs, human.incomplete) == ([], 1)


def test_judges_are_compared_where_both_have_answered():
    judges = {
        "x": verdicts_of(a={"coin": "hhtu"}, b={"coin": "h-"}),
        "y": verdicts_of(a={"coin": "hhho"}, b={"coin": "ut"}),
    }
    pair = Report(benchmark_of(COIN), judges=judges).judge_pairs["x", "y"]
    assert (pair.same_answer, pair.same_outcome) == (Rate(5, 3), Rate(3, 2))
    assert pair.differences[Track.CALIBRATION].mean == pytest.approx(100 / 6 - 50)
