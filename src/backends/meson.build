# SPDX-License-Identifier: MIT
backend_sources = files('registry.c')
backend_dependencies = []
builtin_backends = []
counter_xml = []
counter_tables = {}

# In the order that their groups are listed. Each folder sets `sources`, or leaves it empty to be
# left out, and defines NAME_backend. A backend of formulas alone has no folder, only its XML.
foreach name : [
  'software', 'api', 'pipeline', 'itt', 'opencl', 'amdgpu', 'drm', 'derived', 'driver',
  'amdgpu-metrics',
]
  sources = []
  if fs.is_dir(name)
    subdir(name)
  endif

  # Each is read with those before it, so no name can be used twice.
  if fs.exists(xml / 'counters' / name + '.xml')
    counter_xml += files(xml / 'counters' / name + '.xml')
    if not fs.is_dir(name)
      sources += custom_target(
        input: counter_xml,
        output: name.underscorify() + '_backend.c',
        command: [glperfmon_gen, 'formulas', '@INPUT@', '-o', '@OUTDIR@'],
        depend_files: generator_files,
      )
    elif sources.length() > 0
      tables = custom_target(
        input: counter_xml,
        output: [name + '_counters.h', name + '_counters.c'],
        command: [glperfmon_gen, 'counters', '@INPUT@', '-o', '@OUTDIR@'],
        depend_files: generator_files,
      )
      sources += tables
      counter_tables += {name: tables}
    endif
  endif

  if sources.length() > 0
    backend_sources += sources
    builtin_backends += 'BACKEND(@0@)'.format(name.underscorify())
  endif
endforeach

backend_args = ['-DGLPERFMON_BUILTIN', '-DBUILTIN_BACKENDS=' + ''.join(builtin_backends)]
