# SPDX-License-Identifier: MIT
command_sources += files(
  'bound.c',
  'cause.c',
  'comparison.c',
  'culprit.c',
  'evidence.c',
  'findings.c',
  'frames.c',
  'gate.c',
  'measure.c',
  'origin.c',
  'passes.c',
  'ranking.c',
  'scan.c',
  'stutters.c',
  'timeline.c',
)
