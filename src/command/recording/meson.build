# SPDX-License-Identifier: MIT
command_sources += files(
  'drain.c',
  'ingest.c',
  'ingest_frames.c',
  'ingest_spans.c',
  'reader.c',
  'replace.c',
  'span_writer.c',
  'writer.c',
)
