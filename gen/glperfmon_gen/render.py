# SPDX-License-Identifier: MIT
"""Fills the templates, and writes either all of the output or none."""

import os
import re
import tempfile
from pathlib import Path

from mako.lookup import TemplateLookup

from .counters import c_name
from .slow_call import slow_call_fields

TEMPLATES = TemplateLookup([str(Path(__file__).with_name("templates"))], strict_undefined=True)


def c_string(text: str) -> str:
    """Octal escapes keep quotes, trigraphs and any byte from meaning something to the compiler."""
    plain = re.compile(rb'[^"\\?\x00-\x1f\x7f-\xff]')
    pieces = (chr(b) if plain.match(bytes([b])) else f"\\{b:03o}" for b in text.encode())
    return f'"{"".join(pieces)}"'


def markdown(text: str) -> str:
    escaped = re.sub(r"[\\`*_\[\]<>|&#~!$]|^[-+]", r"\\\g<0>", text)
    return re.sub(r"^([0-9]+)([.)] )", r"\1\\\2", escaped)


def render(template: str, **model: object) -> str:
    text: str = TEMPLATES.get_template(f"{template}.mako").render(
        c_name=c_name, c_string=c_string, markdown=markdown, slow_call_fields=slow_call_fields,
        **model
    )
    return text


def write_all(folder: str, files: dict[str, str]) -> None:
    os.makedirs(folder, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder, prefix=".glperfmon-gen-") as staging:
        for name, text in files.items():
            Path(staging, name).write_text(text, encoding="utf-8")
        for name in files:
            os.replace(Path(staging, name), Path(folder, name))
