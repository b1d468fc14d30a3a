# SPDX-License-Identifier: MIT
"""Compiles the formula of a derived counter to a C expression."""

import ast
import math
import re
from dataclasses import dataclass

MAX_LENGTH = 500
MAX_INPUTS = 16  # GLPERFMON_MAX_INPUTS

# A dash with no space beside it is part of a name.
TOKEN = re.compile(
    r"\s*(?:(?P<number>[0-9]+\.?[0-9]*(?:e[-+]?[0-9]+)?|\.[0-9]+)"
    r"|(?P<function>min|max)(?=\s*\()"
    r"|(?P<counter>[a-z][a-z0-9]*(?:-[a-z0-9]+)*)"
    r"|(?P<block>[A-Z][A-Z0-9_]*)#(?P<event>[0-9]{1,9})"
    r"|'(?P<quoted>[A-Za-z0-9_ .:/()-]+)'"
    r"|(?P<sign>[-+*/(),]))"
)
OPERATORS = {
    ast.Add: "({} + {})", ast.Sub: "({} - {})", ast.Mult: "({} * {})",
    ast.Div: "ratio({}, {}, {over_zero})",
}
FUNCTIONS = {"min": "lesser({}, {})", "max": "greater({}, {})"}


class FormulaError(Exception):
    pass


@dataclass(frozen=True)
class Formula:
    text: str
    inputs: tuple[str, ...]
    named_inputs: tuple[str, ...]  # those that the XML defines; the others are the driver's
    c_expression: str

    @property
    def uses_driver(self) -> bool:
        return self.inputs != self.named_inputs


def _fix_case(text: str) -> str:
    """Our names are in lower case and blocks in upper case. Quoted names stay as they are."""
    return re.sub(r"('[^']*')|(\w+#)|\w+",
                  lambda word: word[1] or (word[0].upper() if word[2] else word[0].lower()), text)


def _as_python(text: str, inputs: dict[str, bool]) -> str:
    """Adds each input to `inputs`, with whether it is one of our names."""
    words = []
    position = 0
    while position < len(text):
        token = TOKEN.match(text, position)
        if not token:
            raise FormulaError(f"unexpected {text[position:].lstrip()[0]!r}")
        position = token.end()
        event = token["block"] and f"{token['block']}#{int(token['event'])}"
        if name := token["counter"] or token["quoted"] or event:
            inputs[name] = inputs.get(name) or bool(token["counter"])
            words.append(f"input_{list(inputs).index(name)}")
        elif token["number"]:
            if math.isinf(float(token["number"])):
                raise FormulaError(f"{token['number']} is too large")
            words.append(repr(float(token["number"])))
        else:
            words.append(token["function"] or token["sign"])
    return " ".join(words)


def _as_c(node: ast.expr, over_zero: str) -> str:
    match node:
        case ast.Constant(value=number):
            return repr(number)
        case ast.Name(id=name):
            return f"inputs[{name.removeprefix('input_')}]"
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return f"(-{_as_c(operand, over_zero)})"
        case ast.BinOp(left=left, op=operator, right=right) if type(operator) in OPERATORS:
            return OPERATORS[type(operator)].format(
                _as_c(left, over_zero), _as_c(right, over_zero), over_zero=over_zero)
        case ast.Call(func=ast.Name(id=name), args=[a, b], keywords=[]) if name in FUNCTIONS:
            return FUNCTIONS[name].format(_as_c(a, over_zero), _as_c(b, over_zero))
    raise FormulaError("only numbers, counters, + - * /, min(A, B) and max(A, B) are allowed")


def compile_formula(text: str, zero_divisor_has_value: bool) -> Formula:
    if len(text) > MAX_LENGTH:
        raise FormulaError(f"longer than the limit of {MAX_LENGTH} characters")

    text = _fix_case(text.strip())
    inputs: dict[str, bool] = {}
    try:
        tree = ast.parse(_as_python(text, inputs), mode="eval")
    except SyntaxError as error:
        if "too many nested" in error.msg:
            raise FormulaError("its brackets are nested too deeply") from error
        raise FormulaError("an operator, an operand or a bracket is missing") from error
    if not 1 <= len(inputs) <= MAX_INPUTS:
        raise FormulaError(f"it must use 1 to {MAX_INPUTS} counters, not {len(inputs)}")
    return Formula(text, tuple(inputs), tuple(name for name in inputs if inputs[name]),
                   _as_c(tree.body, "0" if zero_divisor_has_value else "NAN"))
