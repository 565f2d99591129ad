import pytest

from evaluation.problems import Refusal
from pawannot.demo.home import claimed_home, mark_built


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path / "pawannot-demo"


def build(home, finish=True):
    with claimed_home(fresh=False):
        (home / "media").mkdir()
        (home / "media" / "clip.mp4").touch()
        if finish:
            mark_built()


@pytest.mark.parametrize(
    ("finished", "fresh", "kept"), [(True, False, True), (False, False, False), (True, True, False)]
)
def test_only_a_finished_build_is_kept(home, finished, fresh, kept):
    build(home, finished)
    with claimed_home(fresh) as built:
        assert built == (home / "media").exists() == kept


def test_a_folder_that_the_demo_did_not_make_is_left_alone(home):
    home.mkdir()
    (home / "pawannot.sqlite3").write_text("real votes")
    with pytest.raises(Refusal, match="not made by the demo"), claimed_home(fresh=True):
        pass
    assert [path.read_text() for path in home.iterdir()] == ["real votes"]


def test_a_running_demo_is_not_rebuilt_under_its_feet(home):
    build(home)
    with claimed_home(fresh=False), pytest.raises(Refusal, match="already running"), claimed_home(fresh=True):
        pass
    assert (home / "media" / "clip.mp4").exists()
