# SPDX-License-Identifier: MIT
command_sources += files(
  'drain.c',
  'ingest.c',
  'ingest_calls.c',
  'ingest_frames.c',
  'ingest_programs.c',
  'ingest_spans.c',
  'marks.c',
  'reader.c',
  'replace.c',
  'span_writer.c',
  'stack_writer.c',
  'texture_formats.c',
  'writer.c',
)
