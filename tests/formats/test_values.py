import pytest

from evaluation.formats.values import BadValue, Spellings, parse_index, parse_name


@pytest.mark.parametrize("value", [7, 7.0, "7", "7.0", "7,00", "007", "r007", " R007 "])
def test_an_index_can_be_spelled_in_many_ways(value):
    assert parse_index(value) == 7


@pytest.mark.parametrize(
    "value", [None, "", -1, 7.5, True, "7.000", "1e1", "²", "seven", 10**30, "9" * 5000, [7]]
)
def test_what_is_no_index_or_could_be_two_is_refused_briefly(value):
    with pytest.raises(BadValue, match="repeat_index") as refusal:
        parse_index(value)
    assert len(str(refusal.value)) < 200


@pytest.mark.parametrize("value", [None, " ", "a\0", "a\nb", "x" * 201, "\udc80", 1.5, ["a"]], ids=range(8))
def test_a_name_must_be_short_printable_text(value):
    with pytest.raises(BadValue, match="the label"):
        parse_name(value, "the label")


def test_an_accent_is_one_name_however_it_is_encoded():
    assert parse_name("Jose\u0301", "name") == "Jos\u00e9"


def test_letter_case_gives_way_only_where_that_leaves_no_doubt():
    labels = Spellings(["true", "NA", "na", "01"])
    assert [labels.find(text) for text in ("TRUE", "NA", "na", "Na", "1")] == ["true", "NA", "na", None, None]
