# SPDX-License-Identifier: MIT
"""Works out from a GL call's name and parameters which object it works on."""

import re

from .api import Function

# The parameters of a call that defines a texture's image, and the facts that they give.
IMAGE_FACTS = {"internalformat": "format", "width": "width", "height": "height", "depth": "depth"}


def _object_kind(function: Function, params: set[str]) -> str:
    if "Tex" in function.name:
        return "texture"
    if "Buffer" in function.name and not function.name.endswith("ATI"):
        return "buffer"
    if "shader" in params:
        return "shader"
    # The assembly programs, whose calls take a target, have names of their own.
    if "program" in params and "target" not in params:
        return "program"
    return "none"


def _subject(function: Function) -> list[str]:
    if function.hook.count in ("draw-calls", "compute-calls"):
        return [".facts.kind = OBJECT_PROGRAM", ".facts.name = ctx->programs.bound"]
    if function.name.startswith("CreateShaderProgram"):
        return [".facts.kind = OBJECT_PROGRAM", ".facts.name = result"]

    params = {param.name for param in function.params}
    kind = _object_kind(function, params)
    fields = [f".facts.kind = OBJECT_{kind.upper()}"]
    if kind in params:
        fields.append(f".facts.name = {kind}")
    elif kind != "none" and "target" in params and "texunit" not in params:
        fields.append(".target = target")
    if "internalformat" in params:
        fields += [f".facts.{IMAGE_FACTS[name]} = {name}" for name in IMAGE_FACTS if name in params]
    return fields


def _vertices(function: Function) -> str:
    """0 for the draws whose counts are in arrays or buffers."""
    params = {param.name for param in function.params}
    if not re.match(r"Draw(Arrays|Elements|RangeElements)", function.name) or "count" not in params:
        return "0"
    return "(int64_t)count * instancecount" if "instancecount" in params else "count"


def _call_kind(tally: str) -> str:
    return "CALL_" + tally.removesuffix("-time").replace("-", "_").upper()


def slow_call_fields(function: Function) -> str:
    """What a timed call's struct slow_call takes from the call's description, as C."""
    hook = function.hook
    kind = _call_kind(hook.time)
    if hook.other_time:
        kind = f"{hook.other_when} ? {_call_kind(hook.other_time)} : {kind}"
    if hook.time_when:
        kind = f"{hook.time_when} ? {kind} : CALL_DRAW"
    subject = ", ".join(_subject(function))
    return (f'.function = "{function.symbol}", .kind = {kind}, '
            f".vertices = {_vertices(function)}, .subject = {{{subject}}}")
