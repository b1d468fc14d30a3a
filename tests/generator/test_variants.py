# SPDX-License-Identifier: MIT
"""Backends of formulas alone: variants by GPU, the driver's counters, and no value."""

import ctypes as c
import math

import pytest

from generator.running import backend, compile_c, counter, generate, generated
from generator.test_errors import assert_refused

GPUS = '<gpu name="old" chips="a1 a2"/><gpu name="new" chips="b_1"/><gpu name="a2" chips="a2"/>'

PROBE = """
#include <glperfmon/backend.h>
static const char *strings[2];
static const char *get_string(unsigned name) { return strings[name - 0x1F01]; }
static glperfmon_proc get_proc(const struct glperfmon_host *host, const char *name)
{ (void)host, (void)name; return (glperfmon_proc)get_string; }

static struct glperfmon_query_info info;
const char *describe(const char *renderer, const char *version)
{
   const struct glperfmon_backend *toy = glperfmon_backend_entry(GLPERFMON_BACKEND_VERSION);
   struct glperfmon_host host = {.get_gl_proc = renderer ? get_proc : 0};
   strings[0] = renderer, strings[1] = version;
   void *screen = toy->screen_create ? toy->screen_create(&host) : &host;
   toy->get_driver_query_info(screen, 0, &info);
   if (toy->screen_destroy)
      toy->screen_destroy(screen);
   return info.unavailable ? info.unavailable : info.formula_text;
}
double run(double a, double b) { return info.formula((double[]){a, b}); }
"""


def with_variants(*variants, gpus=GPUS, group='name="toys"', **attributes):
    """The first variant is on line 4."""
    text = "Text.\n" + "\n".join(f"<variant {variant}/>" for variant in variants)
    return backend(counter(text, **attributes), group=group).replace("<group", gpus + "<group")


def load(folder, xml):
    files = {**generated("formulas", xml), "probe.c": PROBE}
    result = compile_c(folder, files, "-shared", "-fPIC", "-o", "toy.so")
    assert result.returncode == 0, result.stderr
    library = c.CDLL(folder / "toy.so")
    library.describe.restype, library.run.restype = c.c_char_p, c.c_double
    library.run.argtypes = [c.c_double] * 2
    return library


def test_the_first_variant_that_applies_is_used(tmp_path):
    library = load(tmp_path, with_variants(
        'gpu="a2" unavailable="Broken &quot;here&quot;"',
        'gpu="old, NEW" before-mesa="25.1" formula="sq#04"',
        'gpu="new" formula="\'Odd Name\' + FRAMES"'))
    elsewhere = "it has a formula only for old, new"

    for renderer, version, expected in [
        (b"Card (a1, LLVM)", b"4.6 Mesa 25.0.7", "SQ#04"),
        (b"Card (a1, LLVM)", b"4.6 Mesa 25.1.0", elsewhere),
        (b"A2", b"4.6 Mesa 22.3.6", 'Broken "here"'),
        (b"B_1", b"OpenGL ES 3.2 Mesa 26.0.0-devel", "'Odd Name' + frames"),
        (b"B_1", b"4.6 Another", "SQ#04"),
        (b"a12 b_1x a 1", b"", elsewhere),
        (None, None, elsewhere),
    ]:
        assert library.describe(renderer, version).decode() == expected


@pytest.mark.parametrize("formula", ["A#1 / A#2", "min(100, A#1 / A#2)", "max(A#1 / A#2, 0)"])
@pytest.mark.parametrize("setting", ["zero", "no-value"])
def test_a_zero_divisor(tmp_path, formula, setting):
    library = load(tmp_path, backend(counter(formula=formula),
                                     group=f'name="toys" zero-divisor="{setting}"'))
    library.describe(None, None)

    assert library.run(6, 3) == 2
    assert library.run(6, 0) == 0 if setting == "zero" else math.isnan(library.run(6, 0))


OLD = 'gpu="old" formula="SQ#4"'


@pytest.mark.parametrize("xml, line, cause", [
    (with_variants('formula="SQ#4"'), 4, "needs the attribute 'gpu'"),
    (with_variants('gpu="," formula="SQ#4"'), 4, "no <gpu> is named ''"),
    (with_variants('gpu="olde" formula="SQ#4"'), 4, "named 'olde' (did you mean 'old'?)"),
    (with_variants('gpu="old"'), 4, "either 'formula' or 'unavailable'"),
    (with_variants(f'{OLD} unavailable="a"'), 4, "either 'formula' or 'unavailable'"),
    (with_variants('gpu="old" unavailable="a"'), 3, "has a formula on no GPU"),
    (with_variants(f'{OLD} before-mesa="25,0"'), 4, "is not a version such as 25.0"),
    (with_variants(OLD, 'gpu="a2" formula="SQ#5"'), 5, "never used"),
    (with_variants(OLD, f'{OLD} before-mesa="25"'), 5, "never used"),
    (with_variants('gpu="old" formula="SQ#"'), 4, "unexpected 'S'"),
    (with_variants('gpu="old" formula="SQ_004"'), 4, "unexpected '_'"),
    (with_variants(OLD, reader="f"), 3, "has no reader"),
    (with_variants(OLD, gpus='<gpu name="old"/>'), 2, "needs the attribute 'chips'"),
    (with_variants(OLD, gpus='<gpu name="old" chips="a-1"/>'), 2, "is not a list of words"),
    (with_variants(OLD, gpus=GPUS * 2), 2, "duplicate gpu 'old'"),
    (with_variants(OLD, group='name="toys" zero-divisor="nan"'), 2, "unknown zero-divisor"),
    (with_variants(OLD, name="frames"), 3, "duplicate counter 'frames'"),
    (backend(counter()), 3, "has no formula, so it needs `glperfmon-gen counters`"),
], ids=lambda value: str(value)[-20:])
def test_a_bad_file(xml, line, cause):
    assert_refused(generate("formulas", xml), f"1.xml:{line}", cause)


@pytest.mark.parametrize("xml", [with_variants(OLD), backend(counter(formula="SQ#4"))])
def test_a_backend_that_measures_comes_before_the_driver_and_cannot_use_it(xml):
    assert_refused(generate("counters", xml), "1.xml:3", "`glperfmon-gen formulas`")


def test_the_reference_shows_each_variant():
    page = generated("reference", with_variants(
        'gpu="old" before-mesa="25" unavailable="a | b"', OLD, formula="frames"))["counters.md"]

    assert ("Text.<br>old before Mesa 25.0: a \\| b<br>old: `SQ#4`<br>Elsewhere: `frames` |"
            in page)
