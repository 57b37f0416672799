import pytest

from evolarium.errors import InputError
from evolarium.runs.config.catalogue import catalogue
from evolarium.runs.run import Run

PELLETS = catalogue("pellets")
RATE = "mutation.weight_rate"


@pytest.mark.parametrize(
    ("key", "given", "meant"),
    [
        *(
            (RATE, text, 0.5)
            for text in ("0.5", "0,5", " ,5 ", ".5", "50%", "50 %", "5e-1", "+0.50", "0,500", 0.5)
        ),
        (RATE, "7%", 0.07),
        (RATE, "0,5%", 0.005),
        (RATE, "1.000", 1.0),
        (RATE, 1, 1.0),
        *(("population", given, 2000) for given in ("2000", "2e3", "2000.0", 2000.0, "2000\r", "2,000")),
        ("world.energy", "12,500.5", 12500.5),
        *(("world.strain", given, True) for given in ("true", "True", "YES", "on", "1", 1, True)),
        *(("world.strain", given, False) for given in ("false", "No", "0", 0, False)),
        ("world.frame", " World ", "world"),
        ("world.update_rate", "15", 15),
        *(
            ("brain.hidden", given, (16, 8))
            for given in ("16,8", "16, 8", "16 8", "[16, 8]", [16, 8], "16;8")
        ),
        *(("brain.hidden", given, ()) for given in ("", "none", "[]", [])),
        ("brain.hidden", 4, (4,)),
    ],
)
def test_a_value_is_read_as_a_person_means_it(key, given, meant):
    value = PELLETS.read({key: given})[key]
    assert (type(value), value) == (type(meant), meant)


@pytest.mark.parametrize(
    ("key", "given", "cause"),
    [
        *(
            (RATE, given, "from 0 to 1")
            for given in ("1.5", "-0.1", "\N{MINUS SIGN}0.1", "150%", 50, float("nan"))
        ),
        *(
            (RATE, given, "must be a number")
            for given in ("", "half", "nan", "inf", "0.1.2", "1/2", True, None, [1])
        ),
        ("population", "1,00", "from 2 to 10000"),
        ("brain.hidden", "1,024", "no comma between thousands"),
        ("population", "2.000", "as 2000 or as 2,"),
        ("world.energy", "1,500", "as 1500 or as 1.5,"),
        ("population", "50%", "without a percent sign"),
        ("population", 10.5, "whole number"),
        ("population", "1e999", "from 2 to 10000"),
        ("population", 10**400, "from 2 to 10000"),
        ("world.strain", "maybe", "true or false"),
        ("world.frame", "sky", "one of tumbling"),
        ("brain.hidden", "8, 0", "from 1 to 256"),
        ("brain.hidden", [2] * 9, "at most 8"),
        ("populaton", 5, "did you mean population"),
        ("world.substeps", 3, "at least 4"),
        ("body.max_muscles", 5, "at least 7"),
    ],
)
def test_a_bad_value_is_refused_with_its_key_and_the_cause(key, given, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        Run.start("pellets", overrides={key: given})
    assert refusal.value.key == key
    assert key in refusal.value.message


def test_given_values_lie_over_the_preset_which_lies_over_the_defaults():
    settings = PELLETS.resolve({"population": 30}, "original")
    assert (settings["population"], settings["world.frame"], settings["world.seconds"]) == (30, "world", 20)


def test_a_setting_is_in_use_only_where_it_can_have_an_effect():
    assert "crossover.method" in PELLETS.in_use(PELLETS.resolve({"crossover.rate": 0.5}))
    assert "crossover.method" not in PELLETS.in_use(PELLETS.resolve({"crossover.rate": 0}))
    assert "brain.hidden" not in PELLETS.in_use(PELLETS.resolve({"brain.kind": "oscillator"}))


def test_a_setting_that_shapes_genomes_cannot_change_mid_run():
    with pytest.raises(InputError, match="cannot change once a run has begun"):
        PELLETS.amend(PELLETS.resolve({}), {"brain.hidden": "3"})
