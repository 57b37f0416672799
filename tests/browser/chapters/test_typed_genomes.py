"""Genomes that are typed, pasted or imported into the mating and distance figures."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evolarium.browser.chapters.neat import parents
from evolarium.browser.chapters.neat.parents import Edit
from evolarium.errors import InputError
from evolarium.runs.export.champion import as_json
from evolarium.runs.run import Run

FIGURE_4 = (
    "1 1->4\n2 2->4 DISAB\n3 3->4\n4 2->5\n5 5->4\n8 1->5",
    "1 1->4; 2 2->4 DISAB; 3 3->4; 4 2->5; 5 5->4 DISAB; 6 5->6; 7 6->4; 9 3->5; 10 1->6",
)


def measured(texts, edits=()):
    return parents.measure(list(edits), 1, 1, 0.4, 3, True, texts)


def test_figure_4_as_the_paper_prints_it():
    found = measured(FIGURE_4)
    assert found["found"][:4] == (5, 2, 3, 9)
    assert found["distance"] == pytest.approx(5 / 9)
    roles = {node.name: node.role for node in found["graphs"][1].nodes}
    assert [roles[name] for name in "123456"] == [*["input"] * 3, "output", "hidden", "hidden"]
    child = parents.mate([], 1, 1, 1, FIGURE_4)["child"]
    assert [link.id for link in child.links] == [1, 2, 3, 4, 5, 8]
    assert [link.id for link in child.links if not link.enabled] == [2, 5]


@pytest.mark.parametrize(
    "text",
    [
        *("7: x -> out -0.5 off", "  7 x->out -.5 OFF  # a note", "#7 x → out \u22120.50 disabled"),
        *("7,x,out,-0.5,false", "7;x;out;-5e-1;off", "7\tx\tout\t-0.5\tDISAB\r\n\r\n"),
        *("7. x to out, weight = -0.5 (off)", "| 7 | x => out | -0.5 | off |", "7) x-out off w=-0.5"),
    ],
)
def test_a_gene_can_be_written_in_many_ways(text):
    assert parents.tidied((text, "")) == ["7: x -> out -0.5 off", ""]


def test_genes_with_no_numbers_get_one_for_each_link():
    tidy = parents.tidied(("a -> c\n5: b -> c 2", "b -> c\nbias c 3\na -> c"))
    assert tidy == ["5: b -> c 2\n6: a -> c 1", "5: b -> c 1\n6: a -> c 1\n7: bias -> c 3"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Parent", "write a gene as in"),
        ("2: y ->", "write a gene as in"),
        ("2: y -> out heavy", "not “heavy”"),
        ("2: y -> out nan", "from -30 to 30"),
        ("2: y -> out 0,7", "more after the nodes than a weight"),
        ("0: y -> out", "numbered from 1"),
        ("2: y! -> out", "cannot name a node"),
        ("1: y -> out", "line 1 of A has x -> out as gene 1"),
        ("2: x -> out", "line 1 of A has x -> out as gene 1"),
        ("x -> out; x -> out", "has that link already"),
        ("x -> a; a -> b; b -> a", "closes a loop"),
        ("a -> a", "closes a loop"),
        ("x -> bias", "bias is an input"),
        ("outputs: out; out -> z", "out is an output"),
        ("; ".join(f"x{n} -> out" for n in range(101)), "room for 100 genes"),
    ],
    ids=lambda text: text[:20],
)
def test_a_mistake_is_refused_with_its_line(text, cause):
    with pytest.raises(InputError, match=f"Genome B, line 3 .*{cause}"):
        parents.tidied(("1: x -> out", f"# mine\n\n{text}"))


WORDS = [
    "1",
    "2",
    "x",
    "y",
    "h1",
    "bias",
    "->",
    "->",
    "\n",
    ";",
    "off",
    "-3",
    "inputs:",
    "outputs:",
    "hidden:",
]


@settings(max_examples=150)
@given(st.tuples(*[st.lists(st.sampled_from(WORDS), max_size=8).map(" ".join)] * 2))
def test_any_text_is_refused_or_comes_back_the_same_from_its_link(texts):
    try:
        tidy = parents.tidied(texts)
    except InputError:
        return
    assert measured(tuple(tidy))["graphs"] == measured(texts)["graphs"]


def test_edited_genomes_are_written_so_that_they_read_back():
    edits = [Edit(0, "remove", 3), Edit(1, "remove", 3), Edit(1, "remove", 9), Edit(1, "remove", 7)]
    before = measured(("", ""), edits)
    assert before["texts"][0].startswith("inputs: z\nhidden: h2\n1: x -> out 0.7\n2: y -> out -0.5 off")
    assert measured(tuple(before["texts"]))["graphs"] == before["graphs"]


def test_a_split_reuses_the_numbers_of_the_other_genome_or_takes_free_ones():
    texts = "1: x -> o\n20: y -> o", "1: x -> o off\n4: x -> h7\n5: h7 -> o"
    written = measured(texts, [Edit(0, "split", 1), Edit(0, "split", 20)])["texts"][0]
    assert written.splitlines()[1:] == [
        *("4: x -> h7 1", "5: h7 -> o 1", "20: y -> o 1 off", "21: y -> h8 1", "22: h8 -> o 1")
    ]


@pytest.mark.parametrize("world", ["snake", "xor"])
def test_exported_champions_keep_their_genes_and_those_of_two_runs_can_be_renumbered(world):
    runs = [Run.start(world, seed, overrides={"population": 20, "neat.split": 0.5}) for seed in (1, 2)]
    for run in runs * 6:
        run.step()
    genome = runs[0].champion.individual.genome
    links = measured((parents.imported(as_json(runs[0])), ""))["graphs"][0].links
    assert [(one.id, one.enabled) for one in links] == [(g.innovation, g.enabled) for g in genome.genes()]
    assert [one.weight for one in links] == pytest.approx(genome.weights, abs=0.0006) and links
    texts = parents.tidied((as_json(runs[0]), as_json(runs[1])), renumber=True)
    sizes = [len(graph.links) for graph in measured(tuple(texts))["graphs"]]
    assert sizes == [run.champion.individual.genome.size for run in runs]


@pytest.mark.parametrize("text", ["{", "{}", '{"inputs": [], "outputs": [], "genome": {"weights": []}}'])
def test_other_json_is_refused(text):
    with pytest.raises(InputError, match="not an exported champion"):
        parents.imported(text)
