# SPDX-License-Identifier: MIT
# What a collector needs in order to write spans, with no GL context.
span_sources = files(
  '../../util/atom.c',
  '../../util/fast_clock.c',
  '../../util/per_thread.c',
  'collectors.c',
  'entrance.c',
  'session.c',
  'spans.c',
  'stream.c',
)

layer_sources += span_sources + files(
  'attribution.c',
  'busy_time.c',
  'call_stack.c',
  'callers.c',
  'capture.c',
  'columns.c',
  'live.c',
  'names.c',
  'pass_turns.c',
  'passes.c',
  'probes.c',
  'renderer_threads.c',
  'segments.c',
  'series.c',
  'stretch.c',
  'tallies.c',
  'window.c',
  'windows.c',
)
