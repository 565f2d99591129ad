import pytest

from evaluation.consensus import decide_panels
from evaluation.problems import Refusal
from evaluation.rule import Rule, default_min_votes
from tests.support.answers import COIN, CUP, benchmark_of, votes_of


@pytest.mark.parametrize(
    ("votes", "state", "answer"),
    [
        ("hhhhhh", "pending", None),
        ("hhhttuo", "decisive", "heads"),
        ("hhhtttu", "undecided", "unreadable"),
        ("hhhuuot", "undecided", "unreadable"),
        ("hhhuuoo", "no_outcome", "unreadable"),
        ("ttttttt", "decisive", "tails"),
    ],
)
def test_the_rule_is_a_plurality_with_both_no_outcome_answers_as_one(votes, state, answer):
    panel = decide_panels(benchmark_of(COIN), votes_of(votes)).table().iloc[0]
    assert panel["state"] == state
    assert panel["answer"] == answer if answer else panel.isna()["answer"]


def test_a_winner_needs_min_votes():
    votes = votes_of(["in", "in", "rim", "miss", "nan"], scene_id="cup")
    states = [decide_panels(benchmark_of(CUP), votes, Rule(5, least)).states[0] for least in (2, 3)]
    assert states == ["decisive", "undecided"]


@pytest.mark.parametrize(
    ("size", "tiers"),
    [
        (7, [[3, 4], [5], [6, 7]]),
        (5, [[3], [4], [5]]),
        (3, [[2], [], [3]]),
        (1, [[], [], [1]]),
        (9, [[4, 5, 6], [7], [8, 9]]),
    ],
)
def test_tiers_scale_with_the_panel(size, tiers):
    assert [list(votes) for votes in Rule(size, default_min_votes(size)).tiers.values()] == tiers


def test_an_eighth_vote_and_a_double_vote_are_refused():
    with pytest.raises(Refusal, match="8 votes"):
        decide_panels(benchmark_of(COIN), votes_of("hhhhhhhh"))
    with pytest.raises(Refusal, match="votes more than once"):
        decide_panels(benchmark_of(COIN), votes_of("ht").assign(annotator="tester-0"))
