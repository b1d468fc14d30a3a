# SPDX-License-Identifier: MIT
command_sources += files(
  'distribution.c',
  'drain.c',
  'ingest.c',
  'ingest_spans.c',
  'reader.c',
  'replace.c',
  'span_writer.c',
  'summary.c',
  'writer.c',
)
