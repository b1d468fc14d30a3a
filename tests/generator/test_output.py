# SPDX-License-Identifier: MIT
"""What the generator makes of good XML."""

import ctypes as c
import re
from xml.sax.saxutils import escape

import pytest

from generator.running import (
    EXTENSION, GOLDEN, backend, compile_c, counter, generated, load_counters,
)
from support import build

COUNTERS = (GOLDEN / "counters.xml").read_text()


@pytest.mark.parametrize("mode, source, names", [
    ("counters", "counters.xml", ["toy_gpu_counters.c", "toy_gpu_counters.h"]),
    ("reference", "counters.xml", ["counters.md"]),
    ("dispatch-header", "api.xml", ["dispatch.h"]),
    ("dispatch-code", "api.xml", ["dispatch.c", "frontend_entry_points.h"]),
])
def test_golden_output(mode, source, names):
    expected = {name: (GOLDEN / f"{name}.golden").read_text() for name in names}

    assert generated(mode, (GOLDEN / source).read_text()) == expected


@pytest.mark.parametrize("variant", [
    COUNTERS.replace("\n", "\r\n"),
    COUNTERS.encode("utf-8-sig"),
    COUNTERS.encode("utf-16"),
    COUNTERS.replace('"', "'").replace("  ", "\t"),
    COUNTERS.replace('"waves" type="uint64"', '" Waves " type="UINT64"'),
    COUNTERS.replace("Waves run.", "<![CDATA[Waves]]> <!-- so far -->\n&#114;un."),
    COUNTERS.replace("10000000001", "0x2540BE401").replace("125.5", "+1.255e2"),
])
def test_another_spelling_means_the_same(variant):
    assert generated("counters", variant) == generated("counters", COUNTERS)


def test_accents_are_composed():
    assert "\u00e9" in generated("reference", backend(counter("e\u0301")))["counters.md"]


def test_a_formula_may_use_an_earlier_file_and_a_name_with_a_star():
    first = backend(counter(name="ring-*-jobs"), root='name="rings"', group='name="rings"')
    files = generated("counters", first, backend(counter(formula="ring-gfx-jobs / wall-time")))

    assert '{"ring-gfx-jobs", "wall-time", NULL}' in files["toy_counters.c"]


def test_naming_a_builtin_file_changes_nothing(tmp_path):
    for folder, extra in {"with": [build.SOURCE / "xml/counters/api.xml"], "without": []}.items():
        build.run(build.BUILD / "gen/glperfmon-gen", "counters", *extra, GOLDEN / "counters.xml",
                  "-o", tmp_path / folder)

    assert len({path.read_text() for path in tmp_path.glob("*/*.c")}) == 1


@pytest.mark.parametrize("right, wrong, complaint", [
    ("", "", None),
    ('name="n" type="GLsizei"', 'name="n" type="GLuint"', "disagree on glGenPerfMonitorsAMD"),
    ('<param name="monitor" type="GLuint"/>\n', "\n", "disagree on glBeginPerfMonitorAMD"),
    ("</function>", '<return type="GLint"/></function>', "disagree on glGetPerfMonitorGroupsAMD"),
    ("EndPerfMonitorAMD", "StopPerfMonitorAMD", "glStopPerfMonitorAMD. undeclared"),
    ("0x8BC3", "0x8BC9", "disagree on GL_PERCENTAGE_AMD"),
    ("PERCENTAGE_AMD", "PERCENT_AMD", "GL_PERCENT_AMD. undeclared"),
])
def test_the_compiler_holds_the_xml_to_glext_h(tmp_path, right, wrong, complaint):
    xml = EXTENSION.read_text().replace(right, wrong, 1)
    header = generated("dispatch-header", xml)["dispatch.h"]
    files = {**generated("dispatch-code", xml), "glperfmon/dispatch.h": header}
    result = compile_c(tmp_path, files, "-fsyntax-only")

    assert bool(result.returncode) == bool(complaint), result.stderr
    assert re.search(complaint or "^$", result.stderr)


HOSTILE = [
    '"}; int injected; /* */ //', "ends with \\", "??/ ??) %s%n", "\\0 \\x41 é1 𝄞",
    "${1/0} <% x %>", "## gone", "| a | b |", "<script>&amp;</script>",
    "[a](b) ![c](d) `e` *f* _g_ ~~h~~ $i$", "- item", "1. item",
]


def test_hostile_text_stays_text_in_c(tmp_path):
    xml = backend(*(
        counter(escape(text), name=f"toy-{index}", unit=escape(text, {'"': "&quot;"}))
        for index, text in enumerate(HOSTILE)))
    library = load_counters(tmp_path, xml, """
        const char *description(int i) { return toy_queries[i].description; }
        const char *unit(int i) { return toy_queries[i].unit; }""")

    for get in (library.description, library.unit):
        get.restype = c.c_char_p
        assert [get(index).decode() for index in range(len(HOSTILE))] == HOSTILE


@pytest.mark.parametrize("text", HOSTILE)
def test_hostile_text_stays_text_in_markdown(text):
    page = generated("reference", backend(counter(escape(text)), text=escape(text)))["counters.md"]
    paragraph, table = page.split("## `toys`\n\n")[1].split("\n\n")
    cell = re.split(r"(?<!\\)\| ?", table.splitlines()[2])[6].rstrip()

    for written in (paragraph, cell):
        assert re.sub(r"\\(.)", r"\1", written) == text
        assert not re.search(r"[][<>|`*_~#&$]|^-|^\d+\. ", re.sub(r"\\.", "x", written))
