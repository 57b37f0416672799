import pytest

from evolarium.errors import InputError
from evolarium.runs.config.settings_file import read_settings
from evolarium.runs.recipe import Recipe

CLEAN = Recipe.of("pellets", overrides={"population": 50, "world.substeps": 7})


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.toml", b"\xef\xbb\xbfpopulation = 50\r\n\r\n[world]\r\nsubsteps = 7"),
        ("a.toml", b'# mine\n\tpopulation="50"  \n"world.substeps" = 7.0\n'),
        ("a.toml", b"population = 50\r[world]\rsubsteps = 7\r"),
        ("A.JSON", b'\xef\xbb\xbf{"population": 50,\r\n "world": {"substeps": " 7 "}}\r\n'),
        ("a.json", b'{"population": 50, "population": 50, "world.substeps ": 7}'),
    ],
)
def test_a_file_saved_on_windows_or_typed_by_hand_reads_as_a_clean_one(name, content):
    assert Recipe.of("pellets", overrides=read_settings(content, name)) == CLEAN


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.toml", "# 30\N{DEGREE SIGN}".encode("cp1252"), "not UTF-8"),
        (
            "a.toml",
            b"population = 50\nworld.frame = body",
            "not valid TOML.*line 2.*'world.frame = body'; a word goes in double quotes",
        ),
        ("a.toml", "population =\u00a050".encode(), "retype the no-break space"),
        ("a.json", "{\u201cpopulation\u201d: 50}".encode(), "retype the left double quotation mark"),
        ("a.toml", b"mutation.weight_rate = 0,25", "a decimal point and no comma"),
        ("a.json", b'{"mutation.weight_rate": 0,25}', "a decimal point and no comma"),
        ("a.toml", b"```toml\npopulation = 50\n```", "line 1.*'```toml'"),
        ("a.json.txt", b'{"population": 50}', "must end in .json"),
        ("a.toml", b"\xef\xbb\xbf\r\n", "a.toml is empty"),
        ("a.json", b'{"population": 50,}', "not valid JSON"),
        ("a.json", b'{"world.substeps": 7, "world": {"substeps": 8}}', "world.substeps twice"),
        ("a.json", b"[50]", "must hold an object"),
        pytest.param("a.toml", b"#" * 100_001, "the limit", id="large"),
        pytest.param("a.toml", b"a." * 49_000 + b"a = 1", "over 300 dots", id="deep"),
    ],
)
def test_an_unclear_file_gets_a_message_that_names_the_cause(name, content, cause):
    with pytest.raises(InputError, match=cause):
        read_settings(content, name)


def test_nan_is_refused_as_a_value_and_not_as_a_repeated_key():
    with pytest.raises(InputError, match=r"population must be from .*, not nan"):
        Recipe.of("pellets", overrides=read_settings(b'{"population": NaN}', "a.json"))
