# SPDX-License-Identifier: MIT
"""The model of the OpenCL calls that the layer hooks. xml/api/opencl.xml has the schema."""

from dataclasses import dataclass

from .api import Function, Hook, signature
from .xmltree import IDENTIFIER, Element, Names, load

# Attributes whose C expression goes to a member of struct enqueue.
MEMBERS = {
    "blocking": "is_blocking", "bytes": "bytes", "kernel": "kernel", "dimensions": "dimensions",
    "global-size": "global_size", "local-size": "local_size",
}


@dataclass(frozen=True)
class Enqueue:
    function: Function
    command_type: str
    members: dict[str, str]
    needs_event: bool

    def has(self, param: str) -> bool:
        return any(param == own.name for own in self.function.params)


@dataclass(frozen=True)
class Layer:
    enqueues: tuple[Enqueue, ...]
    replacements: dict[str, str]


def _enqueue(element: Element, name: str) -> Enqueue:
    element.expect(("name", "command", "needs-event", *MEMBERS), ("param", "return"))
    returns, params = signature(element)
    enqueue = Enqueue(
        Function(name, f"cl{name}", guard="", header="", returns=returns, params=params,
                 hook=Hook(), intercept="", optional=False, exported_as=""),
        "CL_COMMAND_" + element.matching("command", IDENTIFIER, "a command type"),
        {member: element.get(key) for key, member in MEMBERS.items() if element.get(key)},
        element.flag("needs-event"),
    )
    for param in ("queue", *["errcode_ret"] * (returns != "cl_int"),
                  *["event"] * enqueue.needs_event):
        if not enqueue.has(param):
            raise element.error(f"this function needs a <param> named {param!r}")
    return enqueue


def parse_layer(path: str) -> Layer:
    root = load(path, "OpenCLAPI")
    root.expect((), ("function",))

    names = Names("function")
    enqueues, replacements = [], {}
    for element in root.children:
        name = element.matching("name", IDENTIFIER, "a C identifier")
        names.add(name, element)
        if element.get("instead"):
            element.expect(("name", "instead"))
            replacements[f"cl{name}"] = element.matching("instead", IDENTIFIER, "a C identifier")
        else:
            enqueues.append(_enqueue(element, name))
    return Layer(tuple(enqueues), replacements)
