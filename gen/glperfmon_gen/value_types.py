# SPDX-License-Identifier: MIT
"""Gallium's twelve value types, and the ranges that they can have."""

import ctypes
import re
from dataclasses import dataclass

from .xmltree import Element

FLT_MAX = 3.4028234663852886e38
FULL_RANGES: dict[str, tuple[float, float]] = {
    "u64": (0, 2**64 - 1),
    "u32": (0, 2**32 - 1),
    "f": (-FLT_MAX, FLT_MAX),
}


@dataclass(frozen=True)
class ValueType:
    name: str
    member: str  # of union glperfmon_value
    unit: str = ""  # empty when the counter chooses

    @property
    def full_range(self) -> tuple[float, float]:
        return (0.0, 100.0) if self.name == "percentage" else FULL_RANGES[self.member]

    def show(self, number: float) -> str:
        return f"{number:.7g}" if self.member == "f" else str(number)

    def literal(self, number: float) -> str:
        return f"{{.{self.member} = {number!r}{'f' if self.member == 'f' else 'u'}}}"


TYPES = {
    value_type.name: value_type
    for value_type in (
        ValueType("uint64", "u64"),
        ValueType("uint", "u32"),
        ValueType("float", "f"),
        ValueType("percentage", "f", "%"),
        ValueType("bytes", "u64", "bytes"),
        ValueType("microseconds", "u64", "us"),
        ValueType("hz", "u64", "Hz"),
        ValueType("dbm", "f", "dBm"),
        ValueType("temperature", "f", "°C"),
        ValueType("volts", "f", "V"),
        ValueType("amps", "f", "A"),
        ValueType("watts", "f", "W"),
    )
}


def _limit(element: Element, name: str, value_type: ValueType, default: float) -> float:
    text = element.get(name)
    if not text:
        return default

    if re.fullmatch(r"[-+]?0\d+", text):
        raise element.error(f"{name} {text} has a leading zero, which C would read as octal")

    number: float
    if value_type.member == "f" and re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", text):
        number = float(text)
    elif re.fullmatch(r"[-+]?\d{1,40}|0[xX][0-9a-fA-F]{1,40}", text):
        number = int(text, 16 if "x" in text.lower() else 10)
    else:
        example = "a number such as 1234.5" if value_type.member == "f" else "an integer"
        raise element.error(f"{name} {text!r} is not {example}")

    low, high = value_type.full_range
    if not low <= number <= high:
        raise element.error(f"{name} {text} is outside the type {value_type.name}: {low} to {high}")
    return ctypes.c_float(number).value if value_type.member == "f" else number


def parse_range(element: Element, value_type: ValueType) -> tuple[float, float]:
    low = _limit(element, "min", value_type, value_type.full_range[0])
    high = _limit(element, "max", value_type, value_type.full_range[1])
    if low >= high:
        raise element.error(f"min {low} is not below max {high}")
    if value_type.name == "percentage" and (low, high) != value_type.full_range:
        raise element.error("the range of a percentage is always 0 to 100")
    return low, high


def parse_unit(element: Element, value_type: ValueType) -> str:
    unit = element.get("unit", value_type.unit)
    if value_type.unit and unit.lower() != value_type.unit.lower():
        raise element.error(f"the unit of {value_type.name} is {value_type.unit}, not {unit!r}")
    return value_type.unit or unit
