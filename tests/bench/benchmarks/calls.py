# SPDX-License-Identifier: MIT
"""A program's own GL calls, against a plain run on llvmpipe."""

from ..loop import Loop, instructions, plain, times
from ..table import INSTRUCTIONS, Plus, Times, row

SAMPLES_PASSED = 0x8914


def against_plain(*arguments, active=()):
    return lambda: times(Loop(*arguments, *active), plain(*arguments))


def rows():
    yield row("A call that we do not hook",
              lambda: (instructions("unhooked-call"), instructions("unhooked-call", under=())),
              Plus(0), INSTRUCTIONS)
    yield row("A counted draw", against_plain("empty-draw", active=["draw-calls"]), None)

    for work, arguments in [("64 bytes to a buffer", ("buffer-upload", 64)),
                            ("64 KiB to a buffer", ("buffer-upload", 1 << 16)),
                            ("64 KiB to a texture", ("texture-upload", 128))]:
        yield row(f"Uploading {work}", against_plain(*arguments), Times(1.05))
        yield row("  with all api counters active", against_plain(*arguments, active=["api"]), None)

    yield row("The program's own query, no monitor active",
              against_plain("queries", SAMPLES_PASSED), Times(1.05))
