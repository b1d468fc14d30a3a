# SPDX-License-Identifier: MIT
generator_files = files(
  'glperfmon_gen/__init__.py',
  'glperfmon_gen/api.py',
  'glperfmon_gen/cli.py',
  'glperfmon_gen/counters.py',
  'glperfmon_gen/formula.py',
  'glperfmon_gen/opencl.py',
  'glperfmon_gen/render.py',
  'glperfmon_gen/slow_call.py',
  'glperfmon_gen/templates/backend.c.mako',
  'glperfmon_gen/templates/common.mako',
  'glperfmon_gen/templates/counters.c.mako',
  'glperfmon_gen/templates/counters.h.mako',
  'glperfmon_gen/templates/counters.md.mako',
  'glperfmon_gen/templates/dispatch.c.mako',
  'glperfmon_gen/templates/dispatch.h.mako',
  'glperfmon_gen/templates/formulas.mako',
  'glperfmon_gen/templates/frontend_entry_points.h.mako',
  'glperfmon_gen/templates/hooks.h.mako',
  'glperfmon_gen/templates/hooks_gl.c.mako',
  'glperfmon_gen/templates/hooks_opencl.c.mako',
  'glperfmon_gen/templates/hooks_window_system.c.mako',
  'glperfmon_gen/templates/itt_functions.c.mako',
  'glperfmon_gen/templates/itt_functions.h.mako',
  'glperfmon_gen/templates/itt_stubs.c.mako',
  'glperfmon_gen/templates/prototypes.c.mako',
  'glperfmon_gen/value_types.py',
  'glperfmon_gen/variants.py',
  'glperfmon_gen/xmltree.py',
)

# The script finds gen/ and xml/ in ROOT: the source tree, or their installed copies.
glperfmon_gen = find_program(configure_file(
  input: 'glperfmon-gen.in',
  output: 'glperfmon-gen',
  configuration: {'PYTHON': python.full_path(), 'ROOT': meson.project_source_root()},
))
install_data(
  configure_file(
    input: 'glperfmon-gen.in',
    output: 'glperfmon-gen.installed',
    configuration: {'PYTHON': python.full_path(), 'ROOT': from_bin['data']},
  ),
  rename: 'glperfmon-gen',
  install_dir: get_option('bindir'),
  install_mode: 'rwxr-xr-x',
)

xml = meson.project_source_root() / 'xml'
extension_xml = files(xml / 'api/AMD_performance_monitor.xml')

install_subdir(
  'glperfmon_gen',
  install_dir: private_datadir / 'gen',
  exclude_directories: '__pycache__',
)
install_subdir(xml / 'counters', install_dir: private_datadir / 'xml')
