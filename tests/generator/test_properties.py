# SPDX-License-Identifier: MIT
"""Seeded random formulas against Python, and seeded damage to good XML."""

import ctypes as c
import math
import operator
import re

import pytest
from hypothesis import given, settings, strategies as st

from generator.running import EXTENSION, GOLDEN, backend, counter, generate, load_counters

# Names that look like the language's other words.
INPUTS = ["a", "a-1", "e3", "min-size", "max"]
OPERATIONS = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "/": lambda a, b: a / b if b else 0.0,
    "min": min, "max": max,
}
PRECEDENCE = {"+": 1, "-": 1, "*": 2, "/": 2}

numbers = st.sampled_from([0, 1, 3, 0.5, 1000, 2**40, 1e-7])
trees = st.recursive(
    st.sampled_from(INPUTS) | numbers,
    lambda tree: st.tuples(st.sampled_from(list(OPERATIONS)), tree, tree) | st.tuples(tree),
    max_leaves=8,
)


def spell(tree, context=0):
    """With only the brackets that it needs. A tuple of one is a negation."""
    match tree:
        case (operand,):
            return f"-{spell(operand, 3)}"
        case (sign, a, b) if sign in PRECEDENCE:
            text = f"{spell(a, PRECEDENCE[sign])} {sign} {spell(b, PRECEDENCE[sign] + 1)}"
            return f"({text})" if PRECEDENCE[sign] < context else text
        case (function, a, b):
            return f"{function}({spell(a)}, {spell(b)})"
    return str(tree)


def evaluate(tree, values):
    match tree:
        case (operand,):
            return -evaluate(operand, values)
        case (sign, a, b):
            return OPERATIONS[sign](evaluate(a, values), evaluate(b, values))
    return float(values.get(tree, tree))


@settings(max_examples=12)
@given(st.lists(trees, min_size=25, max_size=25), st.tuples(*[numbers] * len(INPUTS)))
def test_compiled_formulas_agree_with_python(tmp_path_factory, formulas, inputs):
    formulas = [("+", tree, "a") for tree in formulas]
    values = dict(zip(INPUTS, inputs))
    xml = backend(
        *(counter(name=name) for name in INPUTS),
        *(counter(name=f"f{index}", formula=spell(tree)) for index, tree in enumerate(formulas)))
    library = load_counters(tmp_path_factory.mktemp("formulas"), xml, """
        const char *const *inputs(int i) { return toy_queries[TOY_QUERY_F0 + i].inputs; }
        double run(int i, double *in) { return toy_queries[TOY_QUERY_F0 + i].formula(in); }""")
    library.inputs.restype, library.run.restype = c.POINTER(c.c_char_p), c.c_double

    for index, tree in enumerate(formulas):
        names = iter(iter(library.inputs(index)).__next__, None)
        arguments = (c.c_double * len(INPUTS))(*(values[name.decode()] for name in names))
        result = library.run(index, arguments)

        assert math.isfinite(result) and result == evaluate(tree, values), spell(tree)


def assert_no_traceback(outcome):
    if outcome.status:
        assert outcome.status == 2 and not outcome.files
        assert re.fullmatch(r"1\.xml:\d+: .+\n", outcome.message)


@settings(max_examples=150)
@given(st.lists(st.sampled_from([*"+-*/(), .e", "1", "frames", "min", "max", "if"]), max_size=12))
def test_any_formula_is_compiled_or_refused(words):
    assert_no_traceback(generate("counters", backend(counter(formula="".join(words)))))


@pytest.mark.parametrize("formula", ["-" * 494 + "frames", "frames" + "+1" * 247])
def test_the_deepest_formulas_compile(formula):
    assert generate("counters", backend(counter(formula=formula))).status == 0


@pytest.mark.parametrize("mode, path", [
    ("counters", GOLDEN / "counters.xml"), ("reference", GOLDEN / "counters.xml"),
    ("dispatch-code", GOLDEN / "api.xml"), ("dispatch-header", EXTENSION),
], ids=lambda value: getattr(value, "name", value))
@settings(max_examples=150)
@given(data=st.data())
def test_damaged_xml_is_read_or_refused(mode, path, data):
    # Whole values, names and tags, so that much of the damage gets past the XML parser.
    pieces = re.split(rb'((?<==")[^"]*|[\w-]+(?==)|</\w+>)', path.read_bytes())
    replacements = st.sampled_from(pieces) | st.text(max_size=8).map(str.encode) | st.binary()
    for _ in range(data.draw(st.integers(1, 3))):
        pieces[data.draw(st.integers(0, len(pieces) - 1))] = data.draw(replacements)

    assert_no_traceback(generate(mode, b"".join(pieces)))
