# SPDX-License-Identifier: MIT
"""The GPUs that a file names, and the form that a counter takes on each."""

from collections.abc import Callable
from dataclasses import dataclass

from .formula import Formula
from .xmltree import Element, Names, suggestion

WORD = r"[A-Za-z0-9_]+"

# The words of GL_RENDERER that mean each GPU, by its name.
Gpus = dict[str, tuple[str, ...]]


@dataclass(frozen=True)
class Variant:
    gpus: tuple[str, ...]
    chips: tuple[str, ...]
    before_mesa: tuple[int, int] | None
    formula: Formula | None
    unavailable: str  # why there is no formula

    @property
    def condition(self) -> str:
        version = " before Mesa {}.{}".format(*self.before_mesa) if self.before_mesa else ""
        return ", ".join(self.gpus) + version

    def covers(self, other: "Variant") -> bool:
        """Whether this applies wherever `other` does."""
        if self.before_mesa and not (other.before_mesa and other.before_mesa <= self.before_mesa):
            return False
        return set(other.chips) <= set(self.chips)


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.lower().replace(",", " ").split())


def parse_gpus(root: Element) -> Gpus:
    names = Names("gpu")
    gpus = {}
    for element in root.find_all("gpu"):
        element.expect(("name", "chips"))
        name = element.matching("name", r"[A-Za-z0-9_.-]+", "letters, digits, dots and dashes")
        chips = element.matching("chips", rf"{WORD}([ ,]+{WORD})*,?", "a list of words")
        names.add(name.lower(), element)
        gpus[name.lower()] = _words(chips)
    return gpus


def _variant(element: Element, gpus: Gpus, formula: Formula | None) -> Variant:
    names = _words(element.require("gpu"))
    for name in names or ("",):
        if name not in gpus:
            raise element.error(f"no <gpu> is named {name!r}{suggestion(name, gpus)}")
    if bool(formula) == bool(element.get("unavailable")):
        raise element.error("a variant has either 'formula' or 'unavailable'")

    version = element.matching("before-mesa", r"[1-9][0-9]{0,2}(\.[0-9]{1,2})?",
                               "a version such as 25.0", "")
    major, _, minor = version.partition(".")
    return Variant(
        gpus=names,
        chips=tuple(dict.fromkeys(chip for name in names for chip in gpus[name])),
        before_mesa=(int(major), int(minor or 0)) if version else None,
        formula=formula,
        unavailable=element.get("unavailable"),
    )


def parse_variants(counter: Element, gpus: Gpus,
                   formula_of: Callable[[Element], Formula | None]) -> tuple[Variant, ...]:
    variants: list[Variant] = []
    for element in counter.children:
        element.expect(("gpu", "before-mesa", "formula", "unavailable"))
        variant = _variant(element, gpus, formula_of(element))
        if any(earlier.covers(variant) for earlier in variants):
            raise element.error("this variant is never used: an earlier one has all its GPUs")
        variants.append(variant)
    return tuple(variants)
