# SPDX-License-Identifier: MIT
# Builds what the tests run. pytest runs them: see README.md.
foreach name : ['fakes', 'clients', 'kit', 'recording', 'itt', 'opencl', 'bench', 'harm', 'stacks', 'reach']
  subdir(name)
endforeach
