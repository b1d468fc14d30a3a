# SPDX-License-Identifier: MIT
"""The command line of glperfmon-gen."""

import argparse
import sys
from collections.abc import Callable

from .api import EXTENSION, GL_HOOKS, ITT, WINDOW_SYSTEM_HOOKS, parse_api
from .counters import c_name, parse_backends
from .opencl import parse_layer
from .render import render, write_all
from .xmltree import InputError


def counters(paths: list[str]) -> dict[str, str]:
    """NAME_counters.h and NAME_counters.c for the last file; formulas may use the earlier ones"""
    backend = parse_backends(paths)[-1]
    for counter in backend.counters:
        if counter.variants or counter.formula and counter.formula.uses_driver:
            raise counter.element.error(
                "variants and the driver's counters need a file of formulas alone, and"
                " `glperfmon-gen formulas`")
    return {
        f"{c_name(backend.name)}_counters.{ending}": render(f"counters.{ending}", backend=backend)
        for ending in "hc"
    }


def formulas(paths: list[str]) -> dict[str, str]:
    """NAME_backend.c, a whole backend or plug-in, for a last file whose counters are all derived"""
    backend = parse_backends(paths)[-1]
    for counter in backend.counters:
        if not counter.formula and not counter.variants:
            raise counter.element.error(
                f"counter {counter.name!r} has no formula, so it needs `glperfmon-gen counters`")
    return {f"{c_name(backend.name)}_backend.c": render("backend.c", backend=backend)}


def reference(paths: list[str]) -> dict[str, str]:
    """counters.md, the reference page of all the files"""
    return {"counters.md": render("counters.md", backends=parse_backends(paths))}


def dispatch_header(paths: list[str]) -> dict[str, str]:
    """dispatch.h: an extension's enums and dispatch table"""
    return {"dispatch.h": render("dispatch.h", api=parse_api(paths[0], EXTENSION))}


def dispatch_code(paths: list[str]) -> dict[str, str]:
    """an extension's stubs and name look-up, and the prototypes of what they call"""
    api = parse_api(paths[0], EXTENSION)
    return {name: render(name, api=api) for name in ("dispatch.c", "frontend_entry_points.h")}


def hooks(paths: list[str]) -> dict[str, str]:
    """the layer's hooks, from the extension's file and then GL's, GLX's and EGL's"""
    extension, gl = parse_api(paths[0], EXTENSION), parse_api(paths[1], GL_HOOKS)
    window_systems = [parse_api(path, WINDOW_SYSTEM_HOOKS) for path in paths[2:]]
    files = {
        "hooks.h": render("hooks.h", gl=gl, window_systems=window_systems),
        "hooks_gl.c": render("hooks_gl.c", api=gl, extension=extension,
                             window_systems=window_systems),
    }
    for api in window_systems:
        files[f"hooks_{api.prefix.lower()}.c"] = render("hooks_window_system.c", api=api)
    for header in ("gl", "gles1", "gles2"):
        files[f"prototypes_{header}.c"] = render("prototypes.c", api=gl, header=header)
    return files


def itt(paths: list[str]) -> dict[str, str]:
    """the ITT collector's functions, their table, and the stubs that its library exports"""
    api = parse_api(paths[0], ITT)
    served = [function for function in api.sorted_functions if not function.exported_as]
    exported = {function.name: function for function in served}
    exported |= {old.exported_as: old for old in api.functions if old.exported_as}
    return {
        name: render(name, api=api, served=served, exported=exported)
        for name in ("itt_functions.h", "itt_functions.c", "itt_stubs.c")
    }


def opencl(paths: list[str]) -> dict[str, str]:
    """the OpenCL layer's hooks and its dispatch table"""
    return {"hooks_opencl.c": render("hooks_opencl.c", layer=parse_layer(paths[0]))}


# Each mode, with the number of files that it takes.
MODES: dict[Callable[[list[str]], dict[str, str]], int | str] = {
    counters: "+", formulas: "+", reference: "+", dispatch_header: 1, dispatch_code: 1, hooks: 4,
    itt: 1, opencl: 1,
}


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="glperfmon-gen", description="Generate C and reference pages from glperfmon's XML."
    )
    modes = parser.add_subparsers(required=True, metavar="MODE")
    for generate, num_files in MODES.items():
        mode = modes.add_parser(generate.__name__.replace("_", "-"), help=generate.__doc__)
        mode.add_argument("files", nargs=num_files, metavar="FILE.xml")
        mode.add_argument("-o", "--output", required=True, metavar="FOLDER")
        mode.set_defaults(generate=generate)

    arguments = parser.parse_args(argv)
    try:
        write_all(arguments.output, arguments.generate(arguments.files))
    except InputError as error:
        print(error, file=sys.stderr)
        return 2
    except OSError as error:
        print(f"{arguments.output}: {error.strerror}", file=sys.stderr)
        return 2
    return 0
