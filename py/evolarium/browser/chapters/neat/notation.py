"""Two genomes as text, a gene to a line: `4: y -> h1 0.2 off`. See docs/how-to/teach-the-course.md."""

import itertools
import math
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple, NoReturn

import msgspec

from evolarium.brains.kinds.neat.genome import (
    BIAS,
    Gene,
    Genome,
    Neuron,
    from_genes,
    hidden_node,
    output_node,
    unlinked,
    with_link,
)
from evolarium.brains.kinds.neat.innovations import Innovations
from evolarium.brains.network import Activation
from evolarium.brains.weights import WEIGHT_LIMIT
from evolarium.browser.chapters.neat.genes import HIGHEST_NUMBER, table_of
from evolarium.browser.genomes import Graph, describe
from evolarium.errors import InputError

MOST_GENES, MOST_NODES, MOST_LETTERS = 100, 200, 20_000
ACTIVATION = int(Activation.STEEP_LOGISTIC)
ARROW = re.compile(r"-*>|=>|→|⟶|\bto\b")
HYPHEN = re.compile(r"(?<=\w)(?<!\de)-(?=\w)")
SEPARATORS = re.compile(r"[\s,;:=|()\[\]]+")
COMMENT = re.compile(r"#(?!\d).*")
NAME = re.compile(r"\w{1,16}")
NUMBER = re.compile(r"#?(\d{1,9})\.?")
NUMBERED_HIDDEN = re.compile(r"h([1-9][0-9]{0,4})")
DECLARATION = re.compile(r"\s*(input|hidden|output)s?\s*[:=](.*)", re.IGNORECASE)
STATES = {"on": True, "enabled": True, "true": True}
STATES |= dict.fromkeys(("off", "disabled", "disab", "dis", "false"), False)
FORM = "write a gene as in 4: y -> h1 0.2, with off at the end if it is disabled"


class Line(NamedTuple):
    letter: str
    number: int
    text: str

    def refuse(self, cause: str) -> NoReturn:
        raise InputError(f"Genome {self.letter}, line {self.number} (“{self.text.strip()[:40]}”): {cause}.")


class Entry(NamedTuple):
    """A gene as it was written."""

    line: Line
    number: int | None
    ends: tuple[str, str]
    weight: float
    enabled: bool


class Couple(NamedTuple):
    """Two genomes with the same ports."""

    a: Genome
    b: Genome
    table: Innovations
    names: dict[int, str]
    """By node. A hidden neuron need not have one."""

    def graph(self, genome: Genome) -> Graph:
        ports = [self.names[node] for node in (*genome.inputs, *map(output_node, genome.outputs))]
        graph = describe(genome, ports)
        nodes = [node._replace(name=self.names.get(node.id, node.name)) for node in graph.nodes]
        return graph._replace(nodes=nodes)


def _words(text: str) -> list[str]:
    return [word for word in SEPARATORS.split(text) if word]


def _name(word: str, line: Line) -> str:
    if not NAME.fullmatch(word):
        line.refuse(f"“{word[:20]}” cannot name a node; use up to 16 letters or digits")
    return word


def _weight(words: list[str], line: Line) -> float:
    if words[1:]:
        line.refuse(f"there is more after the nodes than a weight, such as 0.5; {FORM}")
    try:
        weight = float(words[0]) if words else 1.0
    except ValueError:
        weight = math.nan
    if not abs(weight) <= WEIGHT_LIMIT:
        line.refuse(f"a weight is a number from -{WEIGHT_LIMIT:g} to {WEIGHT_LIMIT:g}, not “{words[0][:20]}”")
    return weight


def _entry(text: str, line: Line) -> Entry:
    sides = ARROW.split(text) if ARROW.search(text) else HYPHEN.split(text, maxsplit=1)
    words = _words(" ".join(sides))
    # With no arrow to show where the nodes are, a number at the start is the gene's.
    count = len(_words(sides[0])) if sides[1:] else 1 + bool(words[2:] and NUMBER.fullmatch(words[0]))
    numbered = NUMBER.fullmatch(words[0]) if count == 2 else None
    if sides[2:] or count != 1 + bool(numbered) or len(words) <= count:
        line.refuse(FORM)
    number = int(numbered[1]) if numbered else None
    if number is not None and not 1 <= number <= HIGHEST_NUMBER:
        line.refuse(f"genes are numbered from 1 to {HIGHEST_NUMBER}")
    source, target, *rest = words[count - 1 :]
    states = [STATES[word.lower()] for word in rest if word.lower() in STATES]
    weight = _weight([word for word in rest if word.lower() not in (*STATES, "w", "weight")], line)
    return Entry(line, number, (_name(source, line), _name(target, line)), weight, all(states))


def _read(texts: Sequence[str]) -> tuple[list[Entry], dict[str, str]]:
    """The genes of both, and the role of each node that is declared."""
    entries: list[Entry] = []
    declared: dict[str, str] = {}
    for letter, text in zip("AB", texts, strict=True):
        if len(text) > MOST_LETTERS:
            raise InputError(f"Genome {letter} is over {MOST_LETTERS:,} characters long.")
        before = len(entries)
        for number, whole in enumerate(text.splitlines(), 1):
            line, plain = Line(letter, number, whole), re.sub("[\u2212\u2013]", "-", COMMENT.sub("", whole))
            # A semicolon parts the genes of one line, unless it parts the columns of one gene.
            is_list = len(ARROW.findall(plain)) > 1 or DECLARATION.match(plain)
            for part in filter(_words, plain.split(";") if is_list else [plain]):
                if not (found := DECLARATION.match(part)):
                    entries.append(_entry(part, line))
                    continue
                for word in _words(found[2]):
                    if declared.setdefault(_name(word, line), found[1].lower()) != found[1].lower():
                        line.refuse(f"{word} is already listed as {declared[word]}")
            if len(entries) - before > MOST_GENES:
                line.refuse(f"this figure has room for {MOST_GENES} genes in a genome")
    return entries, declared


def _roles(links: Sequence[tuple[str, str]]) -> dict[str, str]:
    """No link leads to an input, and none leaves an output."""
    sources, targets = {source for source, _ in links}, {target for _, target in links}
    roles = dict.fromkeys(sources, "input") | dict.fromkeys(targets, "output")
    return roles | dict.fromkeys(sources & targets, "hidden")


def _in_order(name: str) -> list[int | str]:
    """So that x2 comes before x10."""
    return [int(part) if place % 2 else part for place, part in enumerate(re.split(r"(\d+)", name))]


def _nodes(roles: dict[str, str]) -> dict[str, int]:
    names = sorted(roles.keys() - {"bias"}, key=lambda name: (_in_order(name), name))
    inputs, hidden, outputs = ([n for n in names if roles[n] == one] for one in ("input", "hidden", "output"))
    # A neuron that a split adds is called h and the next free number, so it must not meet a typed name.
    taken = {name: int(found[1]) for name in names if (found := NUMBERED_HIDDEN.fullmatch(name))}
    free = itertools.count(max(taken.values(), default=0) + 1)
    nodes = {"bias": BIAS} | {name: port for port, name in enumerate(inputs, 1)}
    nodes |= {name: output_node(port) for port, name in enumerate(outputs, len(inputs) + 1)}
    return nodes | {name: hidden_node(taken.get(name) or next(free)) for name in hidden}


def _numbered(entries: Sequence[Entry]) -> dict[tuple[str, str], int]:
    """One number for each link. A link that was given none takes the next that is free."""
    by_ends: dict[tuple[str, str], Entry] = {}
    by_number: dict[int, Entry] = {}
    for entry in entries:
        if entry.number is not None:
            for first in (by_ends.setdefault(entry.ends, entry), by_number.setdefault(entry.number, entry)):
                if (first.number, first.ends) != (entry.number, entry.ends):
                    entry.line.refuse(
                        f"line {first.line.number} of {first.line.letter} has {' -> '.join(first.ends)} as "
                        f"gene {first.number}. A link has one number, and a number one link. "
                        "Mend either, or press Renumber"
                    )
    numbers = {entry.ends: number for number, entry in by_number.items()}
    free = itertools.count(max(by_number, default=0) + 1)
    for entry in entries:
        numbers[entry.ends] = numbers.get(entry.ends) or next(free)
    return numbers


def read_couple(texts: Sequence[str], renumber: bool = False) -> Couple:
    """The two share their nodes and their numbers, so neither can be read alone."""
    entries, declared = _read(texts)
    roles = _roles([entry.ends for entry in entries]) | declared
    if len(roles) > MOST_NODES:
        raise InputError(f"These genomes have {len(roles)} nodes, and this figure has room for {MOST_NODES}.")
    nodes = _nodes(roles)
    numbers = _numbered([entry._replace(number=None) for entry in entries] if renumber else entries)
    inputs = sorted(node for node in nodes.values() if 0 <= node < BIAS)
    outputs = sorted(output_node(node) for node in nodes.values() if node < 0)
    hidden = [Neuron(node, ACTIVATION) for node in nodes.values() if node > BIAS]
    empty = unlinked(inputs, outputs, ACTIVATION)
    # Each link is tried in a genome that has every neuron, so that a loop is found at its own line.
    trials = dict.fromkeys("AB", empty._replace(neurons=(*hidden, *empty.neurons)))
    for line, _, (source, target), weight, enabled in entries:
        gene = Gene(numbers[source, target], nodes[source], nodes[target], weight, enabled)
        if 0 <= gene.target <= BIAS:
            line.refuse(f"{target} is an input, so no link can lead to it")
        if gene.source < 0:
            line.refuse(f"{source} is an output, so in this figure no link can start at it")
        if gene.innovation in trials[line.letter].innovations:
            line.refuse("this genome has that link already")
        if (linked := with_link(trials[line.letter], gene, recurrent=False)) is None:
            line.refuse("this link closes a loop, and the figure takes only networks that run forward")
        trials[line.letter] = linked
    if not outputs:
        raise InputError("These genomes have no output: a node that a link leads to, and none leaves.")
    a, b = (from_genes(inputs, outputs, trial.genes(), ACTIVATION) for trial in trials.values())
    return Couple(a, b, table_of(a.genes() + b.genes()), {node: name for name, node in nodes.items()})


def _lines(genes: Sequence[Gene], names: dict[int, str]) -> Iterator[str]:
    for number, source, target, weight, enabled in genes:
        yield f"{number}: {names[source]} -> {names[target]} {weight:.6g}{'' if enabled else ' off'}"


def _declarations(roles: dict[str, str], links: Sequence[tuple[str, str]]) -> Iterator[str]:
    """For the nodes whose links do not show what they are."""
    shown = _roles(links)
    for role, title in (("input", "inputs"), ("hidden", "hidden"), ("output", "outputs")):
        if names := [name for name in roles if roles[name] == role != shown.get(name)]:
            yield f"{title}: {' '.join(names)}"


def write_couple(couple: Couple) -> list[str]:
    nodes = [node for genome in (couple.a, couple.b) for node in couple.graph(genome).nodes]
    names, roles = {node.id: node.name for node in nodes}, {node.name: str(node.role) for node in nodes}
    links = [(names[source], names[target]) for source, target in couple.a.links() + couple.b.links()]
    a = [*_declarations(roles, links), *_lines(couple.a.genes(), names)]
    return ["\n".join(a), "\n".join(_lines(couple.b.genes(), names))]


class ExportedGenome(msgspec.Struct):
    inputs: list[int]
    outputs: list[int]
    innovations: list[int]
    sources: list[int]
    targets: list[int]
    weights: list[float]
    enabled: list[bool]


class Champion(msgspec.Struct):
    """What matters here of the JSON that a run exports."""

    inputs: list[str]
    outputs: list[str]
    genome: ExportedGenome


def _port_names(names: list[str], ports: list[int], prefix: str) -> list[str]:
    """The world's own, if they can be typed. The snake's, such as (1, -2), cannot."""
    plain = [re.sub(r"\s", "_", name) for name in names]
    fits = [NAME.fullmatch(name) and not re.fullmatch(r"bias|to|h\d+", name) for name in plain]
    return plain if all(fits) and len(set(plain)) == len(ports) else [f"{prefix}{port}" for port in ports]


def from_champion(text: str) -> str:
    """An exported champion's genes, with weights to three decimals. Inputs with no link are left out."""
    try:
        champion = msgspec.json.decode(text, type=Champion)
        one = champion.genome
        inputs = _port_names(champion.inputs, one.inputs, "in")
        outputs = _port_names(champion.outputs, one.outputs, "out")
        if set(inputs) & set(outputs):
            outputs = _port_names([], one.outputs, "out")
        names = {node: f"h{node - BIAS}" for node in one.sources + one.targets} | {BIAS: "bias"}
        names |= zip([*one.inputs, *map(output_node, one.outputs)], inputs + outputs, strict=True)
        weights = [round(weight, 3) for weight in one.weights]
        columns = one.innovations, one.sources, one.targets, weights, one.enabled
        genes = list(map(Gene._make, zip(*columns, strict=True)))
    except (msgspec.DecodeError, ValueError, RecursionError):
        raise InputError("That JSON is not an exported champion with a NEAT brain.") from None
    roles = {names[node]: "hidden" for node in names if node > BIAS} | dict.fromkeys(outputs, "output")
    links = [(names[gene.source], names[gene.target]) for gene in genes]
    return "\n".join([*_declarations(roles, links), *_lines(genes, names)])
