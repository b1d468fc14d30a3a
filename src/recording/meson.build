# SPDX-License-Identifier: MIT
tool_sources += files(
  'distribution.c',
  'drain.c',
  'ingest.c',
  'reader.c',
  'replace.c',
  'summary.c',
  'writer.c',
)
