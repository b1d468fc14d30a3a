# SPDX-License-Identifier: MIT
"""Bad XML gives file, line and cause, and no output."""

import pytest

from generator.running import backend, counter, generate
from support import build

SEVENTEEN = [counter(name=f"toy-{number}") for number in range(17)]


def assert_refused(outcome, place, cause):
    assert (outcome.status, outcome.files) == (2, {})
    assert outcome.message.startswith(f"{place}: ") and outcome.message.count("\n") == 1
    assert cause in outcome.message


@pytest.mark.parametrize("attributes, cause", [
    ({"name": None}, "needs the attribute 'name'"),
    ({"name": "two words"}, "joined by dashes"),
    ({"name": "3d"}, "joined by dashes"),
    ({"name": "a-*-*"}, "joined by dashes"),
    ({"name": "a" * 64}, "limit of 63"),
    ({"name": "Draw-Calls"}, "duplicate counter 'draw-calls', first at "),
    ({"text": " "}, "needs a description"),
    ({"text": "<b>Bold</b>"}, "<b> does not belong in <counter>"),
    ({"units": "ns"}, "no attribute 'units' (did you mean 'unit'?)"),
    ({"type": None}, "needs the attribute 'type'"),
    ({"type": "double"}, "unknown type 'double'; use one of: uint64, "),
    ({"result": "sum"}, "unknown result 'sum'"),
    ({"type": "bytes", "unit": "KiB"}, "the unit of bytes is bytes"),
    ({"min": "5", "max": "5"}, "min 5 is not below max 5"),
    ({"min": "-1"}, "outside the type uint64"),
    ({"max": str(2**64)}, "outside the type uint64"),
    ({"type": "uint", "max": str(2**32)}, "outside the type uint"),
    ({"type": "float", "max": "1e39"}, "outside the type float"),
    ({"type": "float", "min": "1", "max": "1.00000001"}, "is not below"),
    ({"type": "float", "max": "nan"}, "is not a number"),
    ({"type": "float", "max": "1,5"}, "is not a number"),
    ({"max": "1.000"}, "is not an integer"),
    ({"max": "0100"}, "leading zero"),
    ({"type": "percentage", "max": "50"}, "always 0 to 100"),
    ({"reader": "f()"}, "is not a C identifier"),
    ({"source": "0}; int x = {0"}, "is not a constant C expression"),
    ({"source": "1 /* 2"}, "is not a constant C expression"),
    ({"formula": ""}, "needs the attribute 'formula'"),
    ({"formula": "frames", "reader": "f"}, "has no reader"),
    ({"formula": "toy-count + 1"}, "'toy-count', which is not defined before it"),
    ({"formula": "draw-cals"}, "did you mean 'draw-calls'?"),
    ({"formula": "frames-clears"}, "a minus sign needs spaces"),
    ({"formula": "frames +"}, "an operand or a bracket is missing"),
    ({"formula": "(" * 240 + "frames" + ")" * 240}, "brackets"),
    ({"formula": "frames % 2"}, "unexpected '%'"),
    ({"formula": "min(frames)"}, "only numbers, counters"),
    ({"formula": "frames(2, 3)"}, "only numbers, counters"),
    ({"formula": "frames * 1,5"}, "only numbers, counters"),
    ({"formula": "frames * 1e999"}, "too large"),
    ({"formula": "1 + 2"}, "1 to 16 counters, not 0"),
    ({"formula": "frames" + " + 1" * 125}, "limit of 500"),
])
def test_a_bad_counter(attributes, cause):
    assert_refused(generate("counters", backend(counter(**attributes))), "1.xml:3", cause)


@pytest.mark.parametrize("xml, line, cause", [
    ("", 1, "not well-formed XML: no element found"),
    (backend(counter())[:-3], 4, "not well-formed XML"),
    (backend(counter("a & b")), 3, "not well-formed XML"),
    (backend(counter("é")).encode("latin-1"), 3, "not well-formed XML"),
    ('<?xml version="1.0" encoding="none"?><backend/>', 1, "unknown encoding"),
    ('<!DOCTYPE backend [\n<!ENTITY a "b">]><backend/>', 2, "entity 'a' is not allowed"),
    ("<a>" * 20, 1, "limit of 16"),
    ("\n<OpenGLAPI/>", 2, "the root element is <OpenGLAPI>, not <backend>"),
    ('<backend name="toy"/>', 1, "has no <group>"),
    (backend(), 2, "has no <counter>"),
    (backend("<countr/>"), 3, "did you mean 'counter'?"),
    (backend(counter(), counter()), 4, "duplicate counter 'toy-count', first at 1.xml:3"),
    (backend(counter(), root='name="software"'), 1, "duplicate backend 'software'"),
    (backend(counter(), root='name="toy" include="a&quot;b"'), 1, "the path of a header"),
    (backend(counter(), group='name="cpu"'), 2, "duplicate group 'cpu'"),
    (backend(counter(), group='name="toys" max-active="0"'), 2, "a count above 0"),
    (backend(counter(), group='name="toys" scope="thread"'), 2, "unknown scope"),
    (backend(*SEVENTEEN, counter(formula=" + ".join(f"toy-{n}" for n in range(17)))), 20, "not 17"),
], ids=lambda value: str(value)[-30:])
@pytest.mark.parametrize("mode", ["counters", "reference"])
def test_a_bad_file(mode, xml, line, cause):
    assert_refused(generate(mode, xml), f"1.xml:{line}", cause)


def test_a_clash_between_files_names_both():
    other = backend(counter(), root='name="other"', group='name="others"')

    assert_refused(generate("counters", other, backend(counter())), "2.xml:3", "first at 1.xml:3")


def test_a_huge_file():
    assert_refused(generate("counters", b" " * (32 << 20) + b"<backend/>"), "1.xml", "32 MiB")


def api(element):
    return f'<OpenGLAPI><category name="GL_TOY_meter">\n{element}\n</category></OpenGLAPI>'


@pytest.mark.parametrize("element, cause", [
    ("<function/>", "needs the attribute 'name'"),
    ('<function name="a b"/>', "is not a C identifier"),
    ('<function name="A"/><function name="A"/>', "duplicate function 'A'"),
    ('<function name="A" alias="B"/>', "alias of an unknown function 'B'"),
    ('<function name="A" count="b"/>', "'count' has no effect in an extension"),
    ('<function name="A"><parm/></function>', "did you mean 'param'?"),
    ('<function name="A"><param name="a"/></function>', "needs the attribute 'type'"),
    ('<function name="A"><param name="a" type="int);"/></function>', "is not a C type"),
    ('<function name="A">' + '<param name="a" type="int"/>' * 2 + "</function>", "duplicate"),
    ('<function name="A">' + '<return type="int"/>' * 2 + "</function>", "one <return>"),
    ('<enum name="A" value="8BC0"/>', "is not an integer"),
    ('<enum name="A" value="1"/>' * 2, "duplicate enum 'A'"),
])
@pytest.mark.parametrize("mode", ["dispatch-header", "dispatch-code"])
def test_a_bad_interface(mode, element, cause):
    assert_refused(generate(mode, api(element)), "1.xml:2", cause)


ORIGINAL = '<function name="A"/>'


@pytest.mark.parametrize("position, element, cause", [
    (2, '<function name="A" rule="draw"/>', "unknown rule 'draw'"),
    (2, '<function name="A" bytes="b"/>', "'bytes' and 'size' come together"),
    (2, '<function name="A" desktop="no"/>', "unknown desktop 'no'"),
    *((2, f'{ORIGINAL}<function name="B" alias="A" {name}="true"/>', f"takes '{name}' from 'A'")
      for name in ("count", "intercept", "rule", "optional", "after", "after-timing")),
    (2, '<function name="A" unless="b"/>', "'unless' needs 'count'"),
    (2, '<function name="A" after-timing="b"/>', "'after-timing' needs 'time'"),
    (2, '<function name="A" when="b" time="c" instead="d"/>', "nothing for 'time' to time"),
    (2, '<function name="A" exported-as="A"/>', "'exported-as' has no effect in GL's hooks"),
    (2, '<function name="A" call="b"/>', "'call' has no effect"),
    (2, '<enum name="A" value="1"/>', "<enum> does not belong"),
    (1, '<function name="A" after="b"/>', "'after' has no effect in an extension"),
    (3, '<function name="A" optional="true"/>', "no effect in a window system's hooks"),
    (4, '<function name="A" intercept="true"/>', "no effect in a window system's hooks"),
])
def test_a_bad_hook(position, element, cause):
    files = [api(element if number == position else ORIGINAL) for number in (1, 2, 3, 4)]

    assert_refused(generate("hooks", *files), f"{position}.xml:2", cause)


def test_a_rule_that_no_function_has():
    unused = api(ORIGINAL).replace("<category", '<rule name="draw" count="a"/><category')

    assert_refused(generate("hooks", api(ORIGINAL), unused, unused, unused), "2.xml:1", "'draw'")


@pytest.mark.parametrize("element, cause", [
    (ORIGINAL, "every ITT function has 'call'"),
    ('<function name="A" call="b" count="c"/>', "'count' has no effect in the ITT collector"),
    ('<function name="A" call="b"/><function name="B" alias="A" call="c"/>', "takes 'call' from"),
])
def test_a_bad_itt_function(element, cause):
    assert_refused(generate("itt", api(element)), "1.xml:2", cause)


def test_a_bad_last_file_leaves_no_hooks():
    good = api('<function name="A"/>')

    assert_refused(generate("hooks", good, good, good, api("")), "4.xml:1", "no <function>")


@pytest.mark.parametrize("arguments, message", [
    (["missing.xml", "-o", "."], "missing.xml: No such file or directory"),
    ([".", "-o", "."], ".: Is a directory"),
    (["good.xml", "-o", "good.xml"], "good.xml: File exists"),
    (["bad.xml", "-o", "."], "bad.xml:2: group 'toys' has no <counter>"),
])
def test_the_command_keeps_earlier_output(tmp_path, arguments, message):
    before = {"good.xml": backend(counter()), "bad.xml": backend(), "toy_counters.h": "earlier"}
    for name, text in before.items():
        (tmp_path / name).write_text(text)
    result = build.run(build.BUILD / "gen/glperfmon-gen", "counters", *arguments, cwd=tmp_path,
                       status=2)

    assert result.stderr == f"{message}\n"
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == before
