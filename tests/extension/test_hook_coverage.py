# SPDX-License-Identifier: MIT
"""Holds the hooks against the Khronos registry, so that no form or alias of a call is missed."""

import re
from xml.etree import ElementTree

import pytest

from glperfmon_gen.api import GL_HOOKS, parse_api
from support import build, registry

COMMANDS = {
    command.findtext("proto/name"): command
    for command in ElementTree.parse(registry.GL_XML).findall("commands/command")
}
HOOKS = parse_api(str(build.SOURCE / "xml/api/gl_hooks.xml"), GL_HOOKS)
HOOKED = {f.symbol: f for f in HOOKS.functions}

# For each tally: a wide net over the registry's names, and what in it is something else.
FAMILIES = {
    "draw-calls": (r"Draw|^gl(Call|Rect|Bitmap|CopyPixels|EvalMesh|Begin$)",
                   r"DrawBuffer|^glListDraw"),
    "compute-calls": (r"Dispatch", r"$^"),
    "clears": (r"^glClear($|Buffer[fiu]|NamedFramebuffer)", r"$^"),
    "program-binds": (r"^gl(Use|Bind).*(Program|Shader)", r"Stages"),
    "texture-binds": (r"^glBind.*Texture", r"Parameter|VideoCapture"),
    "framebuffer-binds": (r"^glBindFramebuffer", r"$^"),
    "shader-compiles": (r"^gl(Compile|Specialize)Shader|ProgramString|LoadProgram", r"^glGet"),
    "program-links": (r"LinkProgram|^glProgramBinary|CreateShaderProgram", r"$^"),
    "buffer-upload-bytes": (
        r"Buffer(Sub)?Data|BufferStorage|(New|Update)ObjectBuffer",
        r"Get|Clear|Copy|Invalidate|External|StorageMem"),
    "texture-upload-bytes": (r"Tex(ture)?(Sub)?Image\dD", r"Copy|Multisample"),
    "readback-bytes": (r"Readn?Pixels|Get.*Tex(ture)?(Sub)?Image|Get.*BufferSubData", r"$^"),
    "gpu-wait-time": (r"Finish($|Fence|Object)|ClientWaitSync|^glGet(QueryObject|OcclusionQuery)"
                      r"|MemoryBarrier", r"$^"),
}


@pytest.mark.parametrize("tally", FAMILIES)
def test_exactly_the_registrys_calls_of_a_kind_feed_its_tally(tally):
    net, other = FAMILIES[tally]
    expected = {name for name in COMMANDS if re.search(net, name) and not re.search(other, name)}
    hooked = {name for name, f in HOOKED.items()
              if tally in (f.hook.count, f.hook.bytes, f.hook.time)}
    assert hooked == expected


def test_every_alias_of_a_hooked_call_is_hooked_alike():
    def treatment(name):
        function = HOOKED.get(name)
        return function and (function.hook.count, function.hook.time, function.hook.bytes,
                             function.intercept)

    aliases = {name: command.find("alias").get("name")
               for name, command in COMMANDS.items() if command.find("alias") is not None}
    assert {name: treatment(name) for name in aliases} == {
        name: treatment(original) for name, original in aliases.items()}


def test_every_hook_is_a_real_call():
    assert set(HOOKED) <= set(COMMANDS)
