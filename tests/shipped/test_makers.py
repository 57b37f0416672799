import json

import pytest

from shipped import __main__ as command
from shipped import make_findings, make_levers, showcases


def test_with_no_name_it_lists_what_it_can_make(capsys):
    command.main([])
    names = {line.split()[0] for line in capsys.readouterr().out.splitlines()}
    assert names >= {path.stem for path in showcases.DATA.glob("*.showcase")} | {"findings", "levers"}


def test_an_unknown_name_is_refused_before_any_work(capsys, monkeypatch):
    monkeypatch.setattr(make_levers, "make", pytest.fail)
    with pytest.raises(SystemExit):
        command.main(["levers", "snak"])
    assert "there is no data 'snak'" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("maker", "source", "key"), [(make_findings, "answers", "questions"), (make_levers, "steps", "steps")]
)
def test_the_same_results_give_the_file_that_ships(maker, source, key, tmp_path, monkeypatch):
    shipped = maker.PATH.read_text()
    monkeypatch.setattr(maker, source, lambda: json.loads(shipped)[key])
    monkeypatch.setattr(maker, "PATH", tmp_path / "made.json")
    command.main([maker.__name__.removeprefix("shipped.make_"), "--resume"])
    assert maker.PATH.read_text() == shipped


def test_a_showcase_and_its_recording_are_written_beside_their_spec(tmp_path):
    (spec := tmp_path / "tiny.toml").write_text('world = "xor"\nseed = 1\ngenerations = [1, 2]')
    showcases.make(spec)
    assert list(showcases.Showcase.from_bytes((tmp_path / "tiny.showcase").read_bytes()).scores) == [1, 2]
    assert json.loads((tmp_path / "tiny.json").read_text())["world"] == "xor"
