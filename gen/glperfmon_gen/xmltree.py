# SPDX-License-Identifier: MIT
"""Reads XML into elements that know their line, so that every complaint can name it."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from xml.parsers import expat

MAX_BYTES = 32 << 20
MAX_DEPTH = 16
IDENTIFIER = r"[A-Za-z_][A-Za-z0-9_]*"


class InputError(Exception):
    """What the user must mend, as FILE:LINE: CAUSE."""


def suggestion(word: str, known: Iterable[str]) -> str:
    by_lower_case = {name.lower(): name for name in known}
    close = difflib.get_close_matches(word.lower(), by_lower_case, n=1)
    return f" (did you mean {by_lower_case[close[0]]!r}?)" if close else ""


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


@dataclass
class Element:
    tag: str
    attributes: dict[str, str]
    path: str
    line: int
    children: list["Element"] = field(default_factory=list)
    chunks: list[str] = field(default_factory=list)

    @property
    def place(self) -> str:
        return f"{self.path}:{self.line}"

    @property
    def text(self) -> str:
        return _tidy("".join(self.chunks))

    def error(self, cause: str) -> InputError:
        return InputError(f"{self.place}: {cause}")

    def expect(self, attributes: Iterable[str], children: Iterable[str] = ()) -> None:
        """Refuses every other attribute and child: a misspelt one must not be ignored."""
        for name in self.attributes:
            if name not in attributes:
                hint = suggestion(name, attributes)
                raise self.error(f"<{self.tag}> has no attribute {name!r}{hint}")
        for child in self.children:
            if child.tag not in children:
                hint = suggestion(child.tag, children)
                raise child.error(f"<{child.tag}> does not belong in <{self.tag}>{hint}")

    def find_all(self, tag: str) -> list["Element"]:
        return [child for child in self.children if child.tag == tag]

    def get(self, name: str, default: str = "") -> str:
        return self.attributes.get(name) or default

    def require(self, name: str) -> str:
        if not self.get(name):
            raise self.error(f"<{self.tag}> needs the attribute {name!r}")
        return self.get(name)

    def matching(self, name: str, pattern: str, what: str, default: str | None = None) -> str:
        value = self.require(name) if default is None else self.get(name, default)
        if value != default and not re.fullmatch(pattern, value):
            raise self.error(f"{name} {value!r} is not {what}")
        return value

    def choice(self, name: str, choices: Iterable[str], default: str | None = None) -> str:
        value = self.require(name) if default is None else self.get(name, default)
        if value.lower() not in choices:
            raise self.error(f"unknown {name} {value!r}; use one of: {', '.join(choices)}")
        return value.lower()

    def flag(self, name: str, default: bool = False) -> bool:
        return self.choice(name, ("true", "false"), str(default)) == "true"


class Names:
    """Refuses a name that was used before, and says where."""

    def __init__(self, what: str) -> None:
        self.what = what
        self.places: dict[str, str] = {}

    def add(self, name: str, element: Element) -> None:
        if name in self.places:
            raise element.error(f"duplicate {self.what} {name!r}, first at {self.places[name]}")
        self.places[name] = element.place


def load(path: str, root_tag: str) -> Element:
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    if len(data) > MAX_BYTES:
        raise InputError(f"{path}: larger than the limit of {MAX_BYTES >> 20} MiB")

    parser = expat.ParserCreate()
    stack = [Element("", {}, path, 0)]

    def start(tag: str, attributes: dict[str, str]) -> None:
        tidy = {name: _tidy(value) for name, value in attributes.items()}
        element = Element(tag, tidy, path, parser.CurrentLineNumber)
        if len(stack) > MAX_DEPTH:
            raise element.error(f"nested deeper than the limit of {MAX_DEPTH}")
        stack[-1].children.append(element)
        stack.append(element)

    def refuse_entity(name: str, *details: object) -> None:
        raise InputError(f"{path}:{parser.CurrentLineNumber}: entity {name!r} is not allowed")

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda tag: stack.pop()
    parser.CharacterDataHandler = lambda text: stack[-1].chunks.append(text)
    parser.EntityDeclHandler = refuse_entity
    parser.SkippedEntityHandler = refuse_entity
    try:
        parser.Parse(data, True)
    except expat.ExpatError as error:
        cause = f"{expat.ErrorString(error.code)}, at column {error.offset + 1}"
        raise InputError(f"{path}:{error.lineno}: not well-formed XML: {cause}") from error
    except (LookupError, ValueError) as error:
        raise InputError(f"{path}:1: {error}") from error

    root = stack[0].children[0]
    if root.tag != root_tag:
        raise root.error(f"the root element is <{root.tag}>, not <{root_tag}>")
    return root
