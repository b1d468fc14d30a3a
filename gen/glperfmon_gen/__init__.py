# SPDX-License-Identifier: MIT
"""Turns glperfmon's XML into C and reference pages: parse, model, render."""
