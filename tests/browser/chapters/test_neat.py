"""What the NEAT chapter asks of Python, against values worked out here by other means."""

import math
import re
from statistics import fmean
from urllib.parse import parse_qsl

import pytest

from evolarium.brains.kinds.neat.innovations import Innovations
from evolarium.brains.kinds.neat.mutation import mutate
from evolarium.browser.chapters.neat import mutants, parents, snake, species
from evolarium.browser.chapters.neat.mutants import Chances
from evolarium.browser.chapters.neat.parents import Edit
from evolarium.randomness import Random
from evolarium.runs.run import Run
from support.pages import markup
from support.snake_by_hand import ahead_of, final_length, opening

CHANCES = ("weight", "enable", "disable", "split", "newLink")
MIXES = [(1,) * 5, (0.5,) * 5, (0.1,) * 5, (0,) * 5, (0.9, 1, 0.2, 1, 0.3), (0.3, 0.7, 0.9, 0.6, 0.8)]


@pytest.mark.parametrize("style", ["redraw", "nudge"])
@pytest.mark.parametrize("mix", MIXES)
def test_over_many_children_each_tally_agrees_with_its_chance(mix, style):
    table = Innovations()
    parent, chances = mutants.ancestor(table), Chances(*mix, style)
    children = [mutants.mutant(parent, chances, table, Random(seed, "test")) for seed in range(400)]
    for name, chance in zip(CHANCES, mix, strict=True):
        hits = sum(len(child.steps[name].genes) for child in children)
        draws = sum(child.steps[name].draws for child in children)
        # Only a certain Disable leaves the next step nothing to draw for.
        assert (draws == 0) == (name == "split" and chances.disable == 1)
        assert abs(hits - chance * draws) <= 4 * math.sqrt(draws * chance * (1 - chance)), name
    assert children[7].genome.genes() == mutate(parent, chances.rules, table, Random(7, "test")).genes()


def test_no_cap_holds_back_a_split_and_a_child_that_is_too_large_says_so():
    found = [mutants.descend([(1, Chances(0, 0, 0, 1, 0))] * count) for count in (1, 2, 3, 50)]
    splits = [one["steps"]["split"] for one in found]
    assert [(len(genes), draws) for genes, draws in splits] == [(8, 8), (16, 16), (32, 32), (32, 32)]
    assert [one["exceeded"] for one in found] == [None, None, 72, 72]
    assert found[1]["graphs"][0] == found[0]["graphs"][1]


def test_a_turn_turns_what_the_snake_sees():
    first = snake.start(10, 1)
    ([start], apple) = opening(10, 1)
    head = ahead_of(10, start, 3, 1)
    cells = [ahead_of(10, head, 3, ahead, right) for ahead in range(-5, 5) for right in range(-5, 5)]
    seen = snake.advance(first.game, first.trail.tolist(), turn=-1).inputs
    assert seen.tolist() == [(cell == apple) - (cell == head) for cell in cells]


def distance(a, b):
    a, b = ({link.id: link.weight for link in one["graph"].links} for one in (a, b))
    shared, newest = a.keys() & b.keys(), min(max(a, default=0), max(b, default=0))
    unmatched = sum(1 if number > newest else 0.5 for number in a.keys() ^ b.keys())
    return unmatched / max(len(a), len(b), 1) + 0.25 * fmean([abs(a[n] - b[n]) for n in shared] or [0])


def test_each_genome_joins_the_first_species_within_the_threshold():
    shown, groups = species.sort(6, 0.77, 1), []
    for genome in sorted((one for members in shown for one in members), key=lambda one: one["place"]):
        home = next((members for members in groups if distance(members[0], genome) <= 0.77), None)
        groups.append([genome]) if home is None else home.append(genome)
    assert shown == groups
    assert 1 < len(groups) < 30


def test_stale_species_go_and_the_rest_are_pruned_and_refill_by_shared_fitness():
    found = species.cull(0.5, 1, "fitness", 3)["species"]
    scores = [value for one in found for value in one["fitness"]]
    kept = [one for one in found if one["stale"] < 1 or one["fitness"][0] == max(scores)]
    assert kept == [one for one in found if not one["dropped"]] != found
    claims = [fmean(one["fitness"]) - min(scores) for one in kept]
    for one, claim in zip(kept, claims, strict=True):
        assert one["parents"] == max(1, round(len(one["fitness"]) / 2))
        assert abs(one["elites"] + one["children"] - 40 * claim / sum(claims)) < 1


def test_mutants_are_ranked_by_their_mean_on_the_parents_games():
    found = mutants.rank(0.04, 5, 2, check=False)
    assert found["parent"]["lengths"] == [final_length(10, seed) for seed in snake.game_seeds(5, 2)]
    means = [fmean(one["lengths"]) for one in found["mutants"]]
    assert [one["fitness"] for one in found["mutants"]] == sorted(means, reverse=True) != sorted(means)


def test_a_gene_that_is_off_may_count_as_missing():
    found = parents.measure([Edit(0, "remove", 8)], 2, 0.5, 0.25, 0.6, count_disabled=False)
    # That leaves 1, 3, 4 and 5 against 1, 3, 4, 6, 7, 9 and 10.
    assert found["distance"] == pytest.approx(2 * 4 / 7 + 0.5 / 7 + 0.25 * fmean([0.4, 1.0, 0.6]))


def test_the_links_name_real_terms_and_valid_runs():
    chapter, glossary = (markup(name) for name in ("neat", "glossary"))
    assert set(re.findall(r"glossary/#([\w-]+)", chapter)) <= set(re.findall(r'id="([\w-]+)"', glossary))
    links = [dict(parse_qsl(link.replace("&amp;", "&"))) for link in re.findall(r'lab/#([^"]+)', chapter)]
    assert links
    for link in links:
        Run.start(link.pop("world"), link.pop("seed"), link.pop("preset", "default"), link)
