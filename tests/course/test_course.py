"""Each check passes right answers, and explains wrong ones."""

import pytest

from evolarium.course import EXERCISES, answers_in, check, check_answer, hand_in, snake
from evolarium.operators import operators_from_source
from evolarium.runs.run import Run
from support.course_answers import ANOTHER, MODEL

NUDGE, PAIR = "link.weight += random.gauss(0, 0.5)", "random.choice(pairs)"
TOSS, THEIRS = " and random.random() < 0.5", "link.weight = theirs[link.innovation].weight"
BEST, SPLITTING = "max(drawn, key=lambda one: one.fitness)", "random.random() < 0.03"
MISTAKES = [
    ("nudge", "+=", "=", "this replaces it: a weight of 8 became"),
    ("nudge", "gauss(0, 0.5)", "random()", "went up in 200 of 200"),
    ("nudge", "0.5", "5", "smaller than 1, and these are about 3"),
    ("nudge", "gauss(0, 0.5)", "randint(-1, 1)", "smaller than 1, and these are about 1.0"),
    ("nudge", "link.weight +=", "link.wieght +=", "no attribute 'wieght'; did you mean weight?"),
    ("nudge", "link.weight +=", "link.wieght =", "no attribute 'wieght'; did you mean weight?"),
    ("nudge", "+= random.gauss(0, 0.5)", "*= random.uniform(0.9, 1.1)", "link 2's stayed at 0"),
    ("nudge", NUDGE, "w = link.weight; w += random.gauss(0, 1)", "No weight changed"),
    ("nudge", "link in genome.links", "link in genome.links[:1]", "link 2's stayed"),
    ("nudge", f"for link in genome.links:\n        {NUDGE}",
     "n = random.gauss(0, 1)\n    for link in genome.links: link.weight += n", "the same nudge"),
    ("nudge", "nudge_weights", "nudge_weight", "is it nudge_weight, misspelt"),
    ("nudge", "(genome, random)", "(genome)", "wrong arguments"),
    ("link", "if pairs", "if True", "Given a genome with no open pair: IndexError"),
    ("link", PAIR, "pairs[0]", "never linked"),
    ("link", "random.uniform(-1, 1)", "0.5", "always 0.5"),
    ("link", "uniform(-1, 1)", "random()", "it was from 0.0"),
    ("link", "source, target, random", "target, source, random", "runs the wrong way"),
    ("link", f"if pairs:\n        source, target = {PAIR}", "for source, target in pairs:", "it added 3"),
    ("split", "link.enabled = False", "pass", "from input 0 to output 0 should be off"),
    ("split", "link.enabled = False", "genome.links.remove(link)", "not removed"),
    ("split", "link.weight", "1", "should have a weight of 0.5, and it has 1"),
    ("split", "genome.add_link(link.source, neuron, 1)", "pass", "input 0 to hidden 2, and there is none"),
    ("split", "genome.add_neuron(link)", "genome.split(link)", "what this exercise builds"),
    ("crossover", ".copy()", "", "this is a parent"),
    ("crossover", TOSS, "", "200 of 200 did"),
    ("crossover", "link.innovation in theirs and ", "", "KeyError"),
    ("crossover", "{link.innovation: link for link in other.links}",
     "{a.innovation: b for a, b in zip(fitter.links, other.links)}", "Match links by innovation number"),
    ("crossover", THEIRS, "link.weight = theirs[link.innovation].weight / 2", "3 or -3, and has -1.5"),
    ("crossover", "return child", "child.links += set(other.links) - set(fitter.links)\n    return child",
     "Only the less fit parent has link 2"),
    ("crossover", "return child", "pass", "must return a genome"),
    ("distance", "abs(", "(", "should be 0.6 (U = 0, N = 2, W = 1.5), and is 0.2"),
    ("distance", "max(len(gaps), 1)", "len(gaps)", "Given no shared link: ZeroDivisionError"),
    ("distance", ", 1) +", ") +", "Given two empty genomes: ZeroDivisionError"),
    ("distance", "max(len(in_a), len(in_b), 1)", "max(len(in_a), 1)", "one link more, it should be 0.333"),
    ("distance", "in b.links}", "in b.links if link.enabled}", "a link that is off"),
    ("select", BEST, "ranked[0]", "always picks the fittest"),
    ("select", "max(", "min(", "favours the least fit"),
    ("select", "range(3)", "range(2)", "best of three"),
    ("select", BEST, "random.choice(ranked[:5])", "best of three"),
    ("select", BEST, "max(one.fitness for one in drawn)", "must return one of ranked"),
    ("select", "[random.choice(ranked) for _ in range(3)]", "random.sample(ranked, 3)", "species of two"),
    ("snake", " and enabled", "", "Given a genome with no links, as the first snakes are: IndexError"),
    ("snake", "< 0.7", "< 0", "none gained a link"),
    ("snake", "< 0.8", "> 1", "none had its weights nudged"),
    ("snake", SPLITTING, "False", "none gained a neuron"),
]  # fmt: skip


@pytest.mark.parametrize("answers", [MODEL, ANOTHER])
@pytest.mark.parametrize("id", MODEL)
def test_a_right_answer_passes(id, answers):
    verdict = check_answer(id, answers)
    assert verdict.passed, verdict.message


@pytest.mark.parametrize("exercise", EXERCISES, ids=MODEL)
def test_the_starting_code_does_not(exercise):
    verdict = check_answer(exercise.id, MODEL | {exercise.id: exercise.start})
    assert (verdict.passed, verdict.exercise, verdict.line) == (False, exercise.id, None)
    assert exercise.start.split("\n")[-1].startswith("    ")
    assert "Error" not in verdict.message


@pytest.mark.parametrize(("id", "right", "wrong", "explanation"), MISTAKES)
def test_a_mistake_is_explained_in_the_first_line(id, right, wrong, explanation):
    assert MODEL[id].count(right) == 1
    verdict = check_answer(id, MODEL | {id: MODEL[id].replace(right, wrong)})
    assert (verdict.passed, verdict.exercise) == (False, id)
    assert explanation in verdict.message.splitlines()[0]


def test_snakes_that_seldom_gain_a_link_do_not_pass(monkeypatch):
    monkeypatch.setattr(snake, "SEEDS", snake.SEEDS[:1])
    source = MODEL["snake"].replace("< 0.7", "< 0.004")
    verdict = check_answer("snake", MODEL | {"snake": source})
    assert not verdict.passed
    assert "Try other chances" in verdict.message


def test_a_fault_comes_with_what_was_given_and_its_line_in_the_answer_that_has_it():
    verdict = check_answer("snake", MODEL | {"link": MODEL["link"].replace("if pairs", "if True")})
    assert (verdict.exercise, verdict.line) == ("link", 5)
    assert verdict.message.startswith('First mend "Add a link". Given a genome with no open pair')
    assert "<link 3: input 2 -> output 0, weight 0.25>" in verdict.message
    assert check_answer("snake", MODEL | {"split": "\nx = (1,"})[2:] == (2, "split")


def test_the_file_gives_the_answers_back_and_one_that_is_broken_spoils_no_other():
    answers = {"select": MODEL["select"], "nudge": "def nudge_weights(:\n\n  # Later.\n"}
    file = hand_in(answers)
    assert answers_in(file) == answers
    assert [check(id, file).passed for id in ("select", "nudge", "link")] == [True, False, False]
    assert check("nudge", file)[1:3] == ("SyntaxError: invalid syntax", 6)
    assert answers_in(f"import math\n{file}")["select"] == f"import math\n{MODEL['select']}"


def test_each_answer_has_its_own_names_in_the_page_the_file_and_a_run():
    answers = MODEL | {
        "nudge": "STEP = 0.5" + MODEL["nudge"].replace("0.5", "STEP"),
        "link": "# Exercise split: a comment\nSTEP = 5" + MODEL["link"],
        "select": "def distance(): pass" + MODEL["select"],
    }
    file = hand_in(answers)
    for id in ("nudge", "link", "snake"):
        assert check(id, file) == check_answer(id, answers) == check_answer(id, MODEL)
    runs = [
        Run.start("snake", 1, overrides=snake.SETTINGS, operators=operators_from_source(source))
        for source in (file, "".join(MODEL.values()))
    ]
    ours, plain = ([run.step().best for _ in range(6)] for run in runs)
    assert ours == plain
    borrowing = answers | {"snake": MODEL["snake"].replace("0.8", "STEP")}
    for verdict in (check("snake", hand_in(borrowing)), check_answer("snake", borrowing)):
        assert "name 'STEP' is not defined" in verdict.message
