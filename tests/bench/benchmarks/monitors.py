# SPDX-License-Identifier: MIT
"""Making and holding monitors."""

from ..loop import Loop, first_cost, medians, plain, times
from ..peers import BARE_RADEONSI, GPIN
from ..table import BYTES, AtMost, Times, row

# Fewer fit in memory that the driver has freed, and so are made without page faults.
FEW, MANY = 200_000, 2_000_000


def bytes_each(ours, peer):
    return lambda: tuple(first_cost(loop, 20_000).heap_bytes / 20_000 for loop in (ours, peer))


def many_and_few(field):
    def cost(count):
        return lambda: getattr(first_cost(Loop("hold", "draw-calls"), count), field)

    return lambda: medians(cost(MANY), cost(FEW), turns=11)


def rows():
    yield row("Gen, Select, Delete; Mesa's frontend",
              lambda: times(Loop("gen-select-delete", "draw-calls", **BARE_RADEONSI),
                            plain("gen-select-delete", GPIN[0], **BARE_RADEONSI)), Times(0.25))
    yield row("A monitor never begun; Mesa's frontend",
              bytes_each(Loop("hold"), plain("hold", **BARE_RADEONSI)), AtMost(256), BYTES)
    yield row("  with the api group selected; with GPIN",
              bytes_each(Loop("hold", "api"), plain("hold", "GPIN", **BARE_RADEONSI)),
              AtMost(256), BYTES)
    yield row("Memory of 2 million monitors; 200,000", many_and_few("heap_bytes"), Times(10), BYTES)
    yield row("Time to make them", many_and_few("ns"), Times(10, noise=0.1))
