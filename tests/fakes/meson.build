# SPDX-License-Identifier: MIT
subdir('amdgpu')

shared_module('fake-perf', 'perf.c', c_args: '-U_FORTIFY_SOURCE', override_options: ['b_sanitize=none'])
