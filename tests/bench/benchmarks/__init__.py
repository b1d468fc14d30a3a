# SPDX-License-Identifier: MIT
"""Each module here is a benchmark. Its `rows()` yields a `table.row` for each figure."""
