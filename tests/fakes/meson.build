# SPDX-License-Identifier: MIT
subdir('amdgpu')
