# SPDX-License-Identifier: MIT
# Builds what the tests run. pytest runs them: see README.md.
subdir('fakes')
foreach name : ['unit', 'clients', 'kit', 'recording', 'itt', 'opencl', 'bench', 'harm']
  if fs.exists(name / 'meson.build')
    subdir(name)
  endif
endforeach
