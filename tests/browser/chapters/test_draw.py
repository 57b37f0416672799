"""A drawn creature as settings, as a link, and in a race."""

import textwrap

import pytest
from msgspec.structs import replace

from evolarium.browser.chapters import draw
from evolarium.browser.skeletons import Link, Node, Skeleton
from evolarium.errors import InputError
from evolarium.kernel import hosts
from evolarium.runs.export.links import link_to_specimen
from evolarium.runs.run import Run
from evolarium.runs.specimen import Specimen
from evolarium.worlds.course import world
from support import bits, small_run

ANIMALS = draw.examples()["animals"]
DOG = draw.Creature("Rex", ANIMALS["Dog"], grounds={"run": draw.GROUNDS["Hills"]})


def champion(run):
    return Specimen(run.stage, run.champion.individual.genome, None, "Champion")


@pytest.fixture(scope="module")
def trained():
    run = Run.start("course", overrides=draw.prepare(DOG).settings | {"population": 20})
    run.step()
    return replace(DOG, brain=draw.text_of(champion(run).to_bytes()))


def positions(creature):
    return bits(draw.prepare(creature).replay.frames["positions"])


def test_a_link_plays_just_what_its_maker_saw(trained):
    for creature in (DOG, trained):
        linked = draw.from_link(f"https://example.org/draw/#individual={draw.to_link(creature)}")
        assert (linked.name, linked.grounds, bool(linked.brain)) == ("Rex", DOG.grounds, creature is trained)
        assert positions(linked) == positions(creature)
    assert positions(trained) != positions(DOG)


def test_a_link_is_found_in_whatever_a_chat_or_a_mail_makes_of_it(trained):
    link = f"https://example.org/draw/#individual={draw.to_link(trained)}"
    messages = [f"Look! {link} {word}" for word in ("a", "ha", "lol", "neat")]
    messages += [
        f"({link}).",
        f"<{link}>",
        f"{link}%20",
        link.replace("#", "%23"),
        f'<a href="{link}">Rex</a>',
    ]
    messages += ["\r\n".join(textwrap.wrap(link, 72, break_on_hyphens=False)), f"{link[:-5]}\n{link[-5:]}."]
    for message in messages:
        assert draw.from_link(message) == draw.from_link(link)


def test_a_run_has_nothing_left_to_compile_after_the_warm_up(monkeypatch):
    vars(world.play).pop("_host", None)
    draw.warm_up()
    monkeypatch.setattr(hosts, "load", lambda _: pytest.fail("a kernel was compiled"))
    run = Run.start("course", overrides={"population": 8})
    assert run.step().generation == 1


def test_a_link_from_the_lab_keeps_its_physics():
    run = small_run("course", 1, {"world.gravity": 1.6})
    creature = draw.from_link(f"lab/#{link_to_specimen(champion(run))}")
    assert draw.prepare(creature).settings["world.gravity"] == 1.6


def test_erasing_a_leg_keeps_the_weights_of_the_rest(trained):
    def weights(creature):
        specimen = Specimen.from_bytes(draw.prepare(creature).founder)
        labels, values = specimen.stage.kind.weights(specimen.individual.genome)
        return set(zip(labels.tolist(), values.tolist(), strict=True))

    foot, body = DOG.body.links[-1].b, DOG.body
    nodes = [node for node in body.nodes if node.id != foot]
    lame = Skeleton(nodes[::-1], [link for link in body.links if foot not in (link.a, link.b)])
    assert set() < weights(replace(trained, body=lame)) < weights(trained)


@pytest.mark.parametrize("is_away", [False, True])
def test_racers_start_together_on_one_ground_and_task(trained, is_away):
    frog = draw.Creature("Frog", ANIMALS["Frog"], "jump")
    mine, theirs = (one.scene for one in draw.race(trained, draw.to_link(frog), is_away)["replays"])
    assert mine["task"] == theirs["task"] == ("jump" if is_away else "run")
    assert bits(mine["ground"]) == bits(theirs["ground"])
    assert mine["start"] == pytest.approx(theirs["start"])
    assert len(mine["drawn"]) != len(theirs["drawn"])


@pytest.mark.parametrize("ground", draw.GROUNDS)
def test_every_example_of_ground_can_be_played(ground):
    assert draw.drop(replace(DOG, grounds={"run": draw.GROUNDS[ground]})).scores["distance"] < 0.5


def test_what_cannot_be_played_is_refused_in_words():
    text, many = draw.to_link(DOG), [Node(n, n / 10, 0) for n in range(26)]
    for link, cause in (
        (text[:-9], "damaged or cut off"),
        (text[:200] + text[201:], "damaged or cut off"),
        ("https://example.org/", "no link to a creature"),
        ("hello", "no link to a creature"),
        (f"#{link_to_specimen(champion(small_run('xor', 1)))}", "open it in the Lab"),
    ):
        with pytest.raises(InputError, match=cause):
            draw.from_link(link)
    for body, cause in (
        (Skeleton([], []), "no muscle"),
        (Skeleton(many, []), "erase 2"),
        (Skeleton(many[:3], [Link(0, 1, True)]), "two pieces"),
    ):
        with pytest.raises(InputError, match=cause):
            draw.prepare(replace(DOG, body=body))
