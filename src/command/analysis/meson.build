# SPDX-License-Identifier: MIT
command_sources += files(
  'bound.c',
  'cause.c',
  'comparison.c',
  'culprit.c',
  'distribution.c',
  'evidence.c',
  'findings.c',
  'frames.c',
  'gate.c',
  'measure.c',
  'origin.c',
  'passes.c',
  'ranking.c',
  'stutters.c',
  'summary.c',
  'timeline.c',
)
