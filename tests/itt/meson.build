# SPDX-License-Identifier: MIT
# Those in clients/ are built by the tests that run them.
if with_itt
  executable(
    'race', 'race.c', itt_sources, span_sources, counter_tables['itt'],
    files('../../src/backends/itt/itt.c', '../../src/util/log.c', '../../src/util/text.c'),
    files('../../src/util/proc_file.c', '../../src/util/seccomp.c'),
    include_directories: includes,
    dependencies: threads,
    override_options: ['b_sanitize=thread', 'b_lto=false'],
  )
endif
