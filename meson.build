project(
  'plygate',
  'c',
  version: '0.1.0',
  meson_version: '>=1.0',
  default_options: [
    'buildtype=debugoptimized',
    'c_std=c11',
    'pkgconfig.relocatable=true',
    'warning_level=3',
  ],
)

fs = import('fs')
compiler = meson.get_compiler('c')
add_project_arguments(
  '-D_XOPEN_SOURCE=700',
  '-DPLYGATE_VERSION="@0@"'.format(meson.project_version()),
  compiler.get_supported_arguments(
    '-Wconversion',
    '-Wno-sign-conversion',
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wundef',
    '-Wvla',
    '-Wno-missing-field-initializers',
  ),
  language: 'c',
)

# Clang, unlike GCC, warns of a lock that g_autoptr holds, and of an enum that is stored in a byte.
if compiler.get_id() == 'clang'
  add_project_arguments('-Wno-unused-variable', '-Wno-implicit-int-conversion', language: 'c')
endif

# macOS hides flock under _XOPEN_SOURCE alone.
if host_machine.system() == 'darwin'
  add_project_arguments('-D_DARWIN_C_SOURCE', language: 'c')
endif

subdir('sim')
subdir('formal')
subdir('gen')
subdir('tb')

install_subdir('rtl', install_dir: get_option('datadir') / 'plygate')
install_data('README.md', 'CHANGELOG.md', 'CONTRIBUTING.md', install_dir: get_option('datadir') / 'doc/plygate')
foreach folder : ['docs', 'examples']
  install_subdir(folder, install_dir: get_option('datadir') / 'doc/plygate')
endforeach
