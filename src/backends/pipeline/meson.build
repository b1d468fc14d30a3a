# SPDX-License-Identifier: MIT
sources = files(
  'emulation.c',
  'gl.c',
  'hooks_conditions.c',
  'hooks_disjoint.c',
  'hooks_lists.c',
  'hooks_names.c',
  'hooks_queries.c',
  'hooks_results.c',
  'lists.c',
  'names.c',
  'pipeline.c',
  'query_chain.c',
)
