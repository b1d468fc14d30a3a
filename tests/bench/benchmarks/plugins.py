# SPDX-License-Identifier: MIT
"""Backends that GLPERFMON_BACKENDS names."""

from ..loop import FOLDER, Loop, first_cost, instructions, medians, plain, times
from ..peers import RADEONSI
from ..table import INSTRUCTIONS, Times, row


def with_plugin(num_counters):
    # Preloading gets the making of its names out of the way.
    path = FOLDER / f"libplugin-{num_counters}.so"
    return {"env": {"GLPERFMON_BACKENDS": path}, "preload": [path]}


def first_listing(with_names):
    def measure():
        first_cost(Loop("cycle", "plugin-15999", **with_plugin(16000)), 1)
        return medians(lambda: first_cost(Loop("list", with_names, **with_plugin(16000)), 1).ns,
                       lambda: first_cost(plain("list", with_names, **RADEONSI), 1).ns, turns=11)

    return measure


def rows():
    small = with_plugin(1)
    yield row("Cycle of a plug-in's counter; of a built-in one",
              lambda: times(Loop("cycle", "plugin-0", **small),
                            Loop("cycle", "draw-calls", **small)), Times(1, noise=0.05))
    yield row("  the same in instructions",
              lambda: (instructions("cycle", "plugin-0", **small),
                       instructions("cycle", "draw-calls", **small)), Times(1), INSTRUCTIONS)
    yield row("First listing of 16,000 ids; Mesa's 15,735", first_listing(0), Times(0.05))
    yield row("  with every name", first_listing(1), Times(0.05))
