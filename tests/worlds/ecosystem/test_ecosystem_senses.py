"""Each sense against geometry worked out by hand. Sight reaches 7 units, and sound 6 at 0.8 a step."""

import math

import numpy as np
import pytest
from pytest import approx

from support.hexagons import Scene, active

APOTHEM = math.sqrt(3) / 4
# A creature at (16, 16) that looks along x has its left eye here. Its rays fan from 90 degrees down to -30.
LEFT_EYE = np.array([16 + APOTHEM, 16.2])
RAY_24 = math.radians(90 - 23.5 * 120 / 32)  # 1.875 degrees


def along_ray_24(distance):
    return LEFT_EYE + distance * np.array([math.cos(RAY_24), math.sin(RAY_24)])


def ray(inputs, name="left eye 24"):
    """Its distance, and the materials that it reports."""
    materials = [material for material in ("rock", "plant", "creature") if inputs[f"{name} sees {material}"]]
    return 7 * (1 - inputs[f"{name} sees nearness"]), materials


def test_a_ray_through_the_middle_of_a_plant_ends_a_radius_short_of_it():
    inputs = Scene((16, 16, 0), plants=[along_ray_24(4)]).step()
    assert ray(inputs) == (approx(4 - 0.35, abs=1e-4), ["plant"])
    assert ray(inputs, "left eye 1") == (7, [])


def test_a_rock_hides_what_is_behind_it_but_not_what_is_before_it():
    rock = (*along_ray_24(3), 1.0)
    hidden = Scene((16, 16, 0), plants=[along_ray_24(6)], rocks=[rock]).step()
    assert ray(hidden) == (approx(2, abs=1e-4), ["rock"])
    assert not active(hidden, "sees plant")
    assert ray(Scene((16, 16, 0), plants=[along_ray_24(1)], rocks=[rock]).step())[1] == ["plant"]


@pytest.mark.parametrize(("turned", "reach"), [(0, APOTHEM), (30, 0.5), (60, APOTHEM)])
def test_a_ray_meets_the_face_or_the_corner_of_a_hexagon(turned, reach):
    other = (*along_ray_24(5), math.degrees(RAY_24) + turned)
    assert ray(Scene((16, 16, 0), other).step()) == (approx(5 - reach, abs=1e-4), ["creature"])


def test_a_wall_is_seen_as_rock_at_a_slant():
    inputs = Scene((16, 29, 90)).step()
    # The right eye's last ray is 88.125 degrees off, and meets the wall far out of range.
    assert ray(inputs, "right eye 17") == (approx((3 - APOTHEM) / math.cos(math.radians(31.875))), ["rock"])
    assert ray(inputs, "right eye 32") == (7, [])


def test_nothing_is_seen_behind_or_out_of_range():
    assert not active(Scene((16, 16, 0), (14, 16, 0), plants=[along_ray_24(7.4)]).step(), "sees")


def test_every_ray_agrees_with_marching_along_it_in_small_steps():
    rng = np.random.default_rng(1)
    others = [(*rng.uniform(3, 13, 2), rng.uniform(0, 360)) for _ in range(12)]
    discs = [(*rng.uniform(3, 13, 2), radius) for radius in [1.5, 0.8, *[0.35] * 12]]
    scene = Scene((3, 5, 40), *others, rocks=discs[:2], plants=[disc[:2] for disc in discs[2:]])
    inputs, steps, heading = scene.step(), np.arange(0, 7, 0.001), np.exp(1j * math.radians(40))
    assert {name.split()[-1] for name in active(inputs, "sees")} == {"nearness", "rock", "plant", "creature"}
    for eye, side in (("left", 1), ("right", -1)):
        for number in range(32):
            way = heading * np.exp(1j * math.radians(30 * side + 60 - (number + 0.5) * 3.75))
            path = 3 + 5j + heading * (APOTHEM + 0.2j * side) + steps * way
            inside = [("rock", (path.real < 0) | (path.imag < 0))]
            inside += [("plant" if r == 0.35 else "rock", abs(path - x - 1j * y) < r) for x, y, r in discs]
            for x, y, degrees in others:
                normals = np.exp(1j * np.radians(degrees + 60 * np.arange(6)))
                inside.append(
                    ("creature", ((path[:, None] - x - 1j * y) / normals).real.max(axis=1) < APOTHEM)
                )
            distance, materials = min([(7, []), *((steps[at][0], [name]) for name, at in inside if at.any())])
            assert ray(inputs, f"{eye} eye {number + 1}") == (approx(distance, abs=0.002), materials)


def test_a_call_arrives_once_in_the_step_that_its_ring_passes():
    # 3 units at 0.8 a step is in step 4, and the brain has it for step 5. The next call starts 8 steps later.
    scene = Scene((16, 16, 0), (19, 16, 0))
    heard = {step: sound for step in range(1, 15) if (sound := active(scene.step(), "hears"))}
    half = approx({"front hears": 0.5, "front left hears": 0.25, "front right hears": 0.25}, abs=1e-6)
    assert heard == {5: half, 13: half}


def test_a_call_from_the_left_is_heard_on_the_left_and_calls_add_up():
    sound = active(Scene((16, 16, 0), (16, 17.5, 0), (14.5, 16, 90)).step(3), "hears")
    left, behind = 0.75 * math.sqrt(3) / 2, 0.75
    faces = {"front left": left, "rear left": left + behind / 2, "rear": behind, "rear right": behind / 2}
    assert sound == approx({f"{face} hears": loudness for face, loudness in faces.items()}, abs=1e-6)


def test_a_call_is_not_heard_beyond_its_range():
    scene = Scene((16, 16, 0), (22.1, 16, 0))
    assert not any(active(scene.step(), "hears") for _ in range(20))


def test_the_fastest_creature_cannot_outrun_the_slowest_sound():
    # A lead of 1.25 units shrinks by 0.1 a step, so the ring catches up in step 13.
    scene = Scene((5, 16, 0, 1), (3.75, 16, 180), top_speed=5, sound_speed=6, sound_range=30)
    assert [step for step in range(1, 30) if active(scene.step(), "hears")] == [14]


def test_touch_names_the_face_and_the_material():
    scene = Scene((16, 0.5, 0), (15, 0.5, 180), plants=[(16.8, 0.5)], rocks=[(16.75, 1.8, 1.0)], graze_rate=0)
    touched = set(active(scene.step(2), "touches"))
    wall = {"front right touches rock", "rear right touches rock"}  # It is at the corner between them.
    assert len(touched & wall) == 1
    assert touched - wall == {
        "rear touches creature",
        "front touches plant",
        "mouth touches plant",
        "front left touches rock",
    }


@pytest.mark.parametrize(
    ("degrees", "face"),
    [
        (0, "front"),
        (60, "front left"),
        (120, "rear left"),
        (180, "rear"),
        (240, "rear right"),
        (300, "front right"),
    ],
)
def test_pain_is_on_the_side_that_is_bitten(degrees, face):
    angle = math.radians(degrees + 25)
    biter = (16 + 1.2 * math.cos(angle), 16 + 1.2 * math.sin(angle), degrees + 25 + 180)
    assert active(Scene((16, 16, 25), biter).step(2), "hurts") == {f"{face} hurts": 1}


def test_a_body_without_its_mouth_does_not_hurt():
    assert not active(Scene((16, 16, 0), (15, 16, 90)).step(2), "hurts")


WORDS = {"sight": "sees", "hearing": "hears", "touch": "touches", "pain": "hurts"}


@pytest.mark.parametrize("sense", WORDS)
def test_switching_a_sense_off_silences_it_alone(sense):
    def inputs(**settings):
        return Scene((16, 16, 0), (17, 16, 180), **settings).step(3)

    intact = inputs()
    assert active(intact, WORDS[sense])
    assert inputs(**{sense: False}) == intact | dict.fromkeys(active(intact, WORDS[sense]), 0)
