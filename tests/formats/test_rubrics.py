import pytest
import yaml

from evaluation.formats.package import read_package
from evaluation.formats.rubrics import NOT_INSTRUCTIONS
from tests.support.packages import COIN, assert_problems, problems_of, write, write_package


def read_with(tmp_path, rubric, scene=COIN):
    write(tmp_path / "rubrics/outcome/coin.yaml", rubric)
    return read_package(write_package(tmp_path / "package", [scene]), tmp_path / "rubrics")


def texts(value):
    parts = value.values() if isinstance(value, dict) else value
    return [value] if isinstance(value, str) else [text for part in parts for text in texts(part)]


def test_every_instruction_of_the_released_rubrics_is_kept_and_no_bookkeeping(tmp_path, shared):
    samples = shared / "data/pawbench/rubric-samples"
    scenes = [COIN | {"scene_id": path.stem} for path in samples.glob("outcome/*.yaml")]
    benchmark = read_package(write_package(tmp_path, scenes), samples).benchmark
    paths = list(samples.glob("*/*.yaml"))
    assert len(paths) == 6
    for path in paths:
        file, scene = yaml.safe_load(path.read_text()), benchmark.scenes[path.stem]
        rubric = scene.outcome_rubric if file["axis"] == "outcome" else scene.audit_rubric
        kept = "\n".join(texts(rubric.sections))
        assert all(text in kept for text in texts({key: file[key] for key in file.keys() - NOT_INSTRUCTIONS}))
        assert "paweval.rubric" not in kept and file["track"] not in kept
        assert (scene.title, rubric.question) == (file["title_en"], file.get("outcome_question", ""))


def test_with_no_rubric_one_is_made_from_the_action_and_the_labels_but_not_the_prompt(tmp_path):
    scene = read_package(write_package(tmp_path, [COIN | {"prompt": "Lands on heads."}])).benchmark.scenes[
        "coin"
    ]
    outcome, audit = (
        " ".join(texts(rubric.sections)) for rubric in (scene.outcome_rubric, scene.audit_rubric)
    )
    assert "Flick the coin." in outcome and "heads, tails" in outcome and "Flick the coin." in audit
    assert "Lands on" not in outcome + audit


def test_a_label_that_the_package_lacks_is_named_and_counts_as_out_of_schema(tmp_path):
    package = read_with(
        tmp_path,
        "canonical_labels: [heads, tails, edge]\nlabel_aliases: {rim: edge, face: heads, tails: [back]}",
    )
    aliases = {"edge": "out_of_schema", "rim": "out_of_schema", "face": "heads", "back": "tails"}
    assert package.benchmark.scenes["coin"].outcome_rubric.aliases == aliases
    assert "no label edge" in package.warnings[0].message


def test_yaml_does_not_turn_labels_into_numbers_or_booleans(tmp_path):
    scene = COIN | {"split": "coverage", "outcome_labels": ["no", "01", "null"]}
    package = read_with(tmp_path, "canonical_labels: [no, 01, null]\nnotes:\nlabel_aliases: {off: no}", scene)
    rubric = package.benchmark.scenes["coin"].outcome_rubric
    assert (rubric.aliases, rubric.sections) == ({"off": "no"}, ())


BILLIONS = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 40))


@pytest.mark.parametrize(
    ("rubric", "cause"),
    [
        ("notes: a\nnotes: b", "appears twice"),
        ("notes: [a\nb: c", "not valid YAML"),
        ("notes: a\0", "not valid YAML"),
        ('notes: "a\\0"', "NUL byte"),
        ("- a list", "must be a YAML mapping"),
        ("scene_id: cup", "the file's place says coin"),
        (BILLIONS, "the limits are"),
        ("notes: &loop [*loop]", "the limits are"),
        ("notes: " + "[" * 1000, "not valid YAML"),
    ],
    ids=range(9),
)
def test_a_broken_rubric_is_refused_with_the_cause(tmp_path, rubric, cause):
    [(_, message)] = problems_of(read_with, tmp_path, rubric)
    assert cause in message


def test_rubrics_inside_a_package_are_found_and_cannot_leave_it(tmp_path):
    rubric = write(write_package(tmp_path / "package") / "rubrics/outcome/coin.yaml", "title_en: Coin flip")
    assert read_package(tmp_path / "package").benchmark.scenes["coin"].title == "Coin flip"
    rubric.symlink_to(rubric.rename(tmp_path / "outside.yaml"))
    assert_problems(problems_of(read_package, tmp_path / "package"), [(None, "leads out of the package")])
