# SPDX-License-Identifier: MIT
"""Measures glperfmon beside its peers, and prints one table."""

import argparse
import importlib
import pkgutil

from . import benchmarks, pinning, table


def main():
    known = [module.name for module in pkgutil.iter_modules(benchmarks.__path__)]
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of: {', '.join(known)}")
    names = parser.parse_args().names or known
    for name in names:
        if name not in known:
            parser.error(f"there is no benchmark '{name}'; there are: {', '.join(known)}")

    print(table.HEADING)
    for name in names:
        print(f"\n{name}")
        pinning.use_one_cpu()
        for row in importlib.import_module(f"{benchmarks.__name__}.{name}").rows():
            print(row, flush=True)


main()
