# SPDX-License-Identifier: MIT
sources = files(
  'gl.c',
  'guests.c',
  'hooks_conditions.c',
  'hooks_lists.c',
  'hooks_names.c',
  'hooks_queries.c',
  'hooks_results.c',
  'lane.c',
  'lists.c',
  'names.c',
  'pipeline.c',
)
