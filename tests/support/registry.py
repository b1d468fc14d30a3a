# SPDX-License-Identifier: MIT
"""The Khronos registry of GL's functions and enums, cached so that each client loads it quickly."""

import pickle
from xml.etree import ElementTree

from .build import BUILD

GL_XML = "/usr/share/khronos-api/gl.xml"
CACHE = BUILD / "gl-registry.pickle"


def _type_of(element):
    text = "".join(element.itertext())
    return "pointer" if "*" in text else element.findtext("ptype", "void")


def write_cache():
    root = ElementTree.parse(GL_XML).getroot()
    enums = {enum.get("name")[3:]: int(enum.get("value"), 0) for enum in root.findall("enums/enum")}
    functions = {
        command.findtext("proto/name")[2:]: [
            _type_of(part) for part in (command.find("proto"), *command.findall("param"))
        ]
        for command in root.findall("commands/command")
    }
    CACHE.write_bytes(pickle.dumps((enums, functions)))


def read_cache():
    """Returns {name: value} and {name: [return type, parameter types...]}, without prefixes."""
    return pickle.loads(CACHE.read_bytes())
