"""Turns an ONNX model into facts."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from kb.facts import Facts, Model, Node, Tensor
from triage.intake.attachments import external_data, isolation
from triage.intake.attachments.attachment import Attachment, Graph, GraphNode, shown
from triage.intake.secrets.masks import NOTHING, Known, mask_repeats

_MAX_SORTS = 80
_MAX_LISTED = 16
_MAX_OPERATORS = 300
_NEAR_LINES = 12
_WORD = re.compile(r"""[^\s'"`,()\[\]{}]++""")
_BY_NUMBER = re.compile(
    r"(?:While parsing node number|In node) (\d{1,6})(?: \[| with name.*? operator: | \(import)(\w++)"
)


def read(name: str, content: bytes | Path, *, needs_sandbox: bool) -> Attachment:
    """Reads a model. Its external data files are looked for only if it is given by its path."""
    limits = isolation.LIMITS
    if isinstance(content, Path):  # the file's bytes and the parsed model are in memory together
        limits = replace(limits, memory_bytes=limits.memory_bytes + content.stat().st_size)
    opened = isolation.run("read_model.py", name, content, needs_sandbox=needs_sandbox, limits=limits)
    seen = opened.results
    tensors = {
        tensor: Tensor(tensor, dtype, None if shape is None else tuple(shape), is_constant)
        for tensor, dtype, shape, is_constant in seen["tensors"]
    }
    nodes = tuple(
        GraphNode(n, op, _domain(domain), tuple(ins), tuple(outs)) for n, op, domain, ins, outs in seen["nodes"]
    )
    faults = dict(_data_faults(content.parent, seen["external"])) if isinstance(content, Path) else {}
    operators = Counter(node.operator for node in nodes).most_common(_MAX_OPERATORS)
    summary = Model(
        file=name,
        ir_version=seen["ir_version"],
        opsets={shown(_domain(domain)): version for domain, version in seen["opsets"][:_MAX_LISTED]},
        producer=shown(seen["producer"]),
        inputs=tuple(_masked(tensors[tensor]) for tensor in seen["inputs"][:_MAX_LISTED]),
        operators={shown(operator): count for operator, count in operators},
        is_valid=not seen["complaint"] if "complaint" in seen else None,
        complaint=shown(seen.get("complaint", ""), 500),
        missing_data=tuple(faults)[:_MAX_LISTED],
    )
    notices = [f"{name} keeps weights in {file}, which {fault}." for file, fault in list(faults.items())[:1]]
    return Attachment(name, "model", graph=Graph(summary, nodes, tensors), notices=(*notices, *opened.notices))


def as_fact(graph: Graph, facts: Facts, known: Known) -> Model:
    """Returns the model as a fact about this error. What is private in the paste is masked in its names too."""
    summary, named = graph.summary, _named(graph.nodes, facts)
    return replace(
        summary,
        file=mask_repeats(summary.file, known),
        producer=mask_repeats(summary.producer, known),
        complaint=mask_repeats(summary.complaint, known),
        missing_data=tuple(mask_repeats(file, known) for file in summary.missing_data),
        inputs=tuple(_masked(tensor, known) for tensor in summary.inputs),
        nodes=_sorts(graph, known),
        named=_node(graph, named, known) if named else None,
    )


def _domain(domain: str) -> str:
    return "" if domain == "ai.onnx" else domain


def _data_faults(folder: Path, external: Iterable[tuple[str, int]]) -> Iterator[tuple[str, str]]:
    """Yields each external data file that is missing, too short or outside the folder. None is opened."""
    for location, size in external:
        try:
            file = external_data.real_file(folder.resolve(), location)
            if file is None:
                yield shown(location), "lies outside the model's folder and was not looked at"
            elif file.stat().st_size < size:
                yield shown(location), "is cut short"
        except (OSError, ValueError, RuntimeError):
            yield shown(location), "is not in its folder"


def _named(nodes: Sequence[GraphNode], facts: Facts) -> GraphNode | None:
    """Returns the node that the message names, or else the nearest line of the log.

    A name such as `input` or `12` may be any word, so it counts only beside the node's operator.
    """
    log = [line for line in facts.lines if line.file == facts.error.file and line not in facts.code[-50:]]
    near = (line for line in log if abs(line.line - facts.error.line) <= _NEAR_LINES)
    nearest_first = sorted(near, key=lambda line: abs(line.line - facts.error.line))
    by_name = {output: node for node in nodes for output in node.outputs} | {node.name: node for node in nodes}
    for text in (facts.error.message, *(line.text for line in nearest_first)):
        words = [form for word in _WORD.findall(text) for form in _forms(word)]
        found = [(by_name[word], word) for word in words if word and word in by_name]
        for node, word in sorted(found, key=lambda pair: pair[0].name != pair[1]):
            is_distinct = word == node.name and not (word.isalpha() or word.isdigit())
            if is_distinct or (node.operator in words and word != node.operator):
                return node
        for number, operator in _BY_NUMBER.findall(text[:1000]):
            if int(number) < len(nodes) and nodes[int(number)].operator == operator:
                return nodes[int(number)]
    return None


def _forms(word: str) -> tuple[str, ...]:
    """Returns the names that a word may stand for: `Name:Conv_1` and `Conv_1:` name Conv_1, and `conv:0` itself."""
    bare = word.rstrip(":.;")
    return bare, bare.partition(":")[2]


def _sorts(graph: Graph, known: Known) -> tuple[Node, ...]:
    """Returns one node for each combination of operator and input types. Every operator comes once before any twice."""
    alike: dict[object, list[GraphNode]] = {}
    for node in graph.nodes:
        inputs = (graph.tensors.get(name) or Tensor(name) for name in node.inputs[:_MAX_LISTED])
        sorts = tuple((not t.name, t.dtype, t.shape is None, t.is_dynamic, t.is_constant) for t in inputs)
        alike.setdefault((node.operator, node.domain, sorts), []).append(node)
    seen: Counter[str] = Counter()
    turns = []
    for nodes in alike.values():
        seen[nodes[0].operator] += 1
        turns.append((seen[nodes[0].operator], nodes))
    turns.sort(key=lambda turn: turn[0])
    return tuple(_node(graph, nodes[0], known, len(nodes)) for _, nodes in turns[:_MAX_SORTS])


def _node(graph: Graph, node: GraphNode, known: Known, count: int = 1) -> Node:
    inputs = tuple(_masked(graph.tensors.get(name) or Tensor(name), known) for name in node.inputs[:_MAX_LISTED])
    name = node.name or next(iter(node.outputs), "")
    return Node(shown(name, known=known), shown(node.operator), shown(node.domain), inputs, count)


def _masked(tensor: Tensor, known: Known = NOTHING) -> Tensor:
    shape = tensor.shape and tuple(shown(s, 40) if isinstance(s, str) else s for s in tensor.shape[:_MAX_LISTED])
    return replace(tensor, name=shown(tensor.name, known=known), shape=shape)
