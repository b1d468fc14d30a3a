# SPDX-License-Identifier: MIT
"""The model of a backend's groups and counters."""

import os
import re
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from .formula import Formula, FormulaError, compile_formula
from .value_types import TYPES, ValueType, parse_range, parse_unit
from .variants import Gpus, Variant, parse_gpus, parse_variants
from .xmltree import IDENTIFIER, Element, Names, load, suggestion

BUILTIN_FOLDER = Path(__file__).parents[2] / "xml/counters"
MAX_NAME_LENGTH = 63

# With no way to write a comment, a string or a statement, it stays inside its initializer.
C_EXPRESSION = r"[A-Za-z0-9_ ()\[\]|&^~+*<>,.-]+"

# A '*' stands for a part that only the running backend knows.
NAME = r"[a-z][a-z0-9]*(-([a-z0-9]+|\*))*"
COUNTER_ATTRIBUTES = ("name", "type", "unit", "min", "max", "result", "source", "reader", "formula")


def c_name(name: str) -> str:
    return name.replace("-", "_").replace("*", "ANY")


@dataclass(frozen=True)
class Counter:
    name: str
    description: str
    type: ValueType
    unit: str
    range: tuple[float, float]
    result: str
    source: str
    reader: str  # a C function; empty when there is none
    formula: Formula | None
    variants: tuple[Variant, ...]
    element: Element

    @property
    def gpus(self) -> list[str]:
        """Those on which a variant has a formula."""
        names = (gpu for variant in self.variants if variant.formula for gpu in variant.gpus)
        return list(dict.fromkeys(names))


@dataclass(frozen=True)
class Group:
    name: str
    description: str
    max_active: int
    scope: str
    counters: tuple[Counter, ...]


@dataclass(frozen=True)
class Backend:
    name: str
    include: str
    groups: tuple[Group, ...]

    @property
    def counters(self) -> list[Counter]:
        return [counter for group in self.groups for counter in group.counters]

    @property
    def readers(self) -> list[str]:
        return list(dict.fromkeys(counter.reader for counter in self.counters if counter.reader))


def _name(element: Element, stars: int = 0) -> str:
    name = element.require("name").lower()
    if not re.fullmatch(NAME, name) or name.count("*") > stars:
        raise element.error(f"name {name!r} is not words of letters and digits joined by dashes")
    if len(name) > MAX_NAME_LENGTH:
        raise element.error(f"name is longer than the limit of {MAX_NAME_LENGTH} characters")
    return name


def _reader(element: Element, inherited: str) -> str:
    return element.matching("reader", IDENTIFIER, "a C identifier", inherited)


class _Parser:
    """Names are unique over all the files that one parser reads."""

    def __init__(self) -> None:
        self.backend_names = Names("backend")
        self.group_names = Names("group")
        self.counter_names = Names("counter")

        # Another file may define these again, for its own GPUs.
        self.names_with_variants: set[str] = set()
        self.gpus: Gpus = {}  # of the file being read

    def reserve_names(self, path: str) -> None:
        root = load(path, "backend")
        self.backend_names.add(_name(root), root)
        for group in root.find_all("group"):
            self.group_names.add(_name(group), group)
            for counter in group.children:
                self.counter_names.add(_name(counter, stars=1), counter)
        self.release_names(root)

    def release_names(self, root: Element) -> None:
        for group in root.find_all("group"):
            for counter in group.children:
                if counter.children and not counter.get("formula"):
                    self.names_with_variants.add(_name(counter))
                    del self.counter_names.places[_name(counter)]

    def is_defined(self, name: str) -> bool:
        known = [*self.counter_names.places, *self.names_with_variants]
        return name in known or any(fnmatchcase(name, other) for other in known if "*" in other)

    def formula(self, element: Element, group: Element) -> Formula | None:
        if "formula" not in element.attributes:
            return None
        zero_divisor = group.choice("zero-divisor", ("zero", "no-value"), "zero")
        try:
            formula = compile_formula(element.require("formula"), zero_divisor == "zero")
        except FormulaError as error:
            raise element.error(f"bad formula: {error}") from error

        for name in formula.named_inputs:
            if not self.is_defined(name):
                hint = suggestion(name, self.counter_names.places)
                raise element.error(
                    f"the formula uses {name!r}, which is not defined before it{hint};"
                    " a minus sign needs spaces around it"
                )
        return formula

    def counter(self, element: Element, group: Element, backend: str, reader: str) -> Counter:
        element.expect(COUNTER_ATTRIBUTES, ("variant",))
        name = _name(element, stars=0 if element.children else 1)
        is_derived = "formula" in element.attributes or bool(element.children)
        if is_derived and (element.get("reader") or element.get("source")):
            raise element.error("a counter with a formula has no reader and no source")

        formula = self.formula(element, group)
        variants = parse_variants(element, self.gpus, lambda child: self.formula(child, group))
        if variants and not formula and not any(variant.formula for variant in variants):
            raise element.error(f"counter {name!r} has a formula on no GPU")
        self.counter_names.add(name, element)
        if not element.text:
            raise element.error(f"counter {name!r} needs a description as its text")

        value_type = TYPES[element.choice("type", TYPES)]
        reader = _reader(element, reader) or f"{c_name(backend)}_read_{c_name(name)}"
        return Counter(
            name=name,
            description=element.text,
            type=value_type,
            unit=parse_unit(element, value_type),
            range=parse_range(element, value_type),
            result=element.choice("result", ("cumulative", "average", "level")),
            source=element.matching("source", C_EXPRESSION, "a constant C expression", "0"),
            reader="" if is_derived or reader.lower() == "none" else reader,
            formula=formula,
            variants=variants,
            element=element,
        )

    def group(self, element: Element, backend: str, reader: str) -> Group:
        element.expect(("name", "max-active", "scope", "reader", "zero-divisor"), ("counter",))
        name = _name(element)
        self.group_names.add(name, element)
        if not element.children:
            raise element.error(f"group {name!r} has no <counter>")

        reader = _reader(element, reader)
        max_active = element.matching("max-active", r"0{0,9}[1-9][0-9]{0,8}", "a count above 0", "")
        return Group(
            name=name,
            description=element.text,
            max_active=int(max_active or 0),
            scope=element.choice("scope", ("context", "process"), "context"),
            counters=tuple(self.counter(child, element, backend, reader)
                           for child in element.children),
        )

    def backend(self, path: str) -> Backend:
        root = load(path, "backend")
        root.expect(("name", "include", "reader"), ("gpu", "group"))
        name = _name(root)
        self.backend_names.add(name, root)
        groups = root.find_all("group")
        if not groups:
            raise root.error(f"backend {name!r} has no <group>")

        self.gpus = parse_gpus(root)
        backend = Backend(
            name=name,
            include=root.matching("include", r"[\w./-]+", "the path of a header", ""),
            groups=tuple(self.group(child, name, _reader(root, "")) for child in groups),
        )
        self.release_names(root)
        return backend


def parse_backends(paths: list[str]) -> list[Backend]:
    """A formula may use the counters of earlier files. Every plug-in comes after the built-ins."""
    parser = _Parser()
    given = [os.path.realpath(path) for path in paths]
    builtin = sorted(os.path.realpath(path) for path in BUILTIN_FOLDER.glob("*.xml"))
    if given[-1] not in builtin:
        for path in builtin:
            if path not in given:
                parser.reserve_names(path)
    return [parser.backend(path) for path in paths]
