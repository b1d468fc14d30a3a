# SPDX-License-Identifier: MIT
"""Assembles the report's page, and writes it as the two C strings that go around its data."""

import argparse
import base64
import hashlib
import re
import string
from pathlib import Path

DATA = "\0"


def read(path):
    return path.read_text(encoding="utf-8")


def policy_hash(text):
    return "'sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode() + "'"


def assemble(sources):
    parts = {
        "style": read(sources.style),
        "library": re.sub(r"//# sourceMappingURL=.*", "", read(sources.library)),
        "script": '"use strict";\n' + "\n".join(map(read, sources.scripts)),
    }
    hashes = {f"{name}_hash": policy_hash(text) for name, text in parts.items()}
    licence = read(sources.licence).replace("--", "- -") if sources.licence else ""
    page = string.Template(read(sources.html))
    return page.substitute(parts, **hashes, licence=licence, data=DATA)


def c_array(name, text):
    lines = ("".join(f"\\{byte:03o}" for byte in line) for line in text.encode().splitlines(True))
    return f"const char {name}[] =\n" + "\n".join(f'"{line}"' for line in lines) + ";\n"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for option in ("output", "html", "style", "library", "licence"):
        parser.add_argument(f"--{option}", type=Path, required=option != "licence")
    parser.add_argument("--scripts", type=Path, nargs="+", required=True)
    sources = parser.parse_args()

    before, after = assemble(sources).split(DATA)
    sources.output.write_text(c_array("page_before_data", before)
                              + c_array("page_after_data", after))


main()
