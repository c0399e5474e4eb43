cmake_minimum_required(VERSION 3.18)
project(fragfx VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Image filters as fragment shaders, with or without a GPU")

option(FRAGFX_TESTS "Build the tests" OFF)
option(FRAGFX_WERROR "Treat warnings as errors" OFF)
option(FRAGFX_PORTABLE "Leave out the code for AVX2 and AVX-512" OFF)
option(FRAGFX_FUZZ "Build the libFuzzer targets; needs clang" OFF)
set(FRAGFX_SANITIZE "" CACHE STRING "Sanitizers, as for -fsanitize")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_FLAGS_RELEASE "-O3 -g") # assertions stay: none is on a hot path
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(CODECS REQUIRED IMPORTED_TARGET libpng libjpeg libisal libdeflate zlib
                  libwebp libwebpdemux libwebpmux lcms2 libexif expat jansson)
find_program(GLAD glad REQUIRED)

if(FRAGFX_SANITIZE)
  add_compile_options(-O1 -fsanitize=${FRAGFX_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${FRAGFX_SANITIZE})
  add_compile_definitions(FRAGFX_SANITIZED)
endif()

# The GL loader. EGL itself is opened at run time, so the program starts without it.
set(glad_dir "${PROJECT_BINARY_DIR}/glad")
function(generate_loader file api extensions flag)
  string(JOIN "," extensions ${extensions})
  add_custom_command(
    OUTPUT "${glad_dir}/${file}/src/${file}.c"
    COMMAND "${GLAD}" --quiet --reproducible --merge --api ${api} --extensions "${extensions}"
            --out-path "${glad_dir}/${file}" c ${flag}
    VERBATIM)
  target_sources(glad PRIVATE "${glad_dir}/${file}/src/${file}.c")
  target_include_directories(glad SYSTEM PUBLIC "${glad_dir}/${file}/include")
endfunction()
set(egl_extensions
  EGL_EXT_create_context_robustness EGL_EXT_device_base EGL_EXT_device_enumeration
  EGL_EXT_device_query EGL_EXT_platform_base EGL_EXT_platform_device EGL_KHR_no_config_context
  EGL_KHR_platform_gbm EGL_MESA_platform_gbm EGL_MESA_platform_surfaceless)
add_library(glad STATIC)
generate_loader(egl egl=1.5 "${egl_extensions}" --loader)
# On demand: looking up all of GL would take a millisecond, and we use a tenth of it.
generate_loader(gl gl:core=3.3,gles2=3.0 "GL_ARB_robustness;GL_EXT_robustness" --on-demand)
target_compile_definitions(glad PUBLIC EGL_NO_X11)
target_link_libraries(glad PUBLIC ${CMAKE_DL_LIBS})

# Weights must be the same numbers everywhere, so a*b+c is never fused.
add_compile_options(-ffp-contract=off -Wall -Wextra -Wshadow -Wstrict-prototypes
                    -Wmissing-prototypes -Wformat=2 -Wvla $<$<BOOL:${FRAGFX_WERROR}>:-Werror>)
set_target_properties(glad PROPERTIES COMPILE_OPTIONS "-w")

function(embed name pattern)
  file(GLOB files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${pattern}")
  list(FILTER files EXCLUDE REGEX "/shaders/examples/[^/]*$")
  set(script "${PROJECT_SOURCE_DIR}/src/base/embed.cmake")
  add_custom_command(
    OUTPUT "embedded_${name}.c"
    COMMAND "${CMAKE_COMMAND}" "-DNAME=${name}" "-DFILES=${files}" "-DOUTPUT=embedded_${name}.c"
            -P "${script}"
    DEPENDS ${files} "${script}"
    VERBATIM)
endfunction()
embed(shaders "shaders/*/*.glsl")
embed(kernels "kernels/*.txt")
embed(page "src/compare/report/page/*")

# What all of our C needs. The shaders of the steps are C too, and one header includes them all.
file(GLOB step_shaders CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
     shaders/color/* shaders/geometry/* shaders/neighborhood/*)
list(TRANSFORM step_shaders REPLACE ".+" "#include \"\\0\"\n")
string(JOIN "" step_shaders ${step_shaders})
file(CONFIGURE OUTPUT generated/step_shaders.h CONTENT "${step_shaders}")
add_library(settings INTERFACE)
target_include_directories(settings INTERFACE src . "${PROJECT_BINARY_DIR}/generated")
target_compile_definitions(settings INTERFACE _GNU_SOURCE FRAGFX_VERSION="${PROJECT_VERSION}"
                           $<$<BOOL:${FRAGFX_PORTABLE}>:FRAGFX_PORTABLE>)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c)
list(FILTER sources EXCLUDE REGEX "/src/(cli/main.c|backend/cpu/loops/[^/]*)$")
add_library(fragfx_core STATIC ${sources} embedded_shaders.c embedded_kernels.c embedded_page.c)
target_link_libraries(fragfx_core PUBLIC settings)

# The CPU backend's loops, once for each instruction set. GLSL's integers wrap and its floats raise
# nothing. gcc's unroll-and-jam would leave the loops over taps scalar, and its reassociation
# forgets that a minimum of bytes is a byte.
file(GLOB loops CONFIGURE_DEPENDS src/backend/cpu/loops/*.c)
function(add_loops isa)
  add_library(loops_${isa} OBJECT ${loops})
  target_link_libraries(loops_${isa} PRIVATE settings)
  target_compile_definitions(loops_${isa} PRIVATE ISA=${isa})
  target_compile_options(loops_${isa} PRIVATE -fwrapv -fno-math-errno -fno-trapping-math
                         "$<$<C_COMPILER_ID:GNU>:-fno-loop-unroll-and-jam;-fno-tree-reassoc>"
                         $<$<C_COMPILER_ID:Clang>:-Wno-pass-failed> ${ARGN})
  target_sources(fragfx_core PRIVATE $<TARGET_OBJECTS:loops_${isa}>)
endfunction()
add_loops(baseline)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND NOT FRAGFX_PORTABLE)
  add_loops(avx2 -mavx2 -mbmi2)
  add_loops(avx512 -mavx512bw -mavx512dq -mavx512vl -mbmi2 -mprefer-vector-width=512)
endif()
target_link_libraries(fragfx_core PUBLIC PkgConfig::CODECS Threads::Threads m PRIVATE glad)

if(FRAGFX_SANITIZE)
  target_sources(fragfx_core INTERFACE "${PROJECT_SOURCE_DIR}/tests/tools/sanitizer_support.c")
  target_link_options(fragfx_core INTERFACE -rdynamic)
endif()

add_executable(fragfx src/cli/main.c)
target_link_libraries(fragfx PRIVATE fragfx_core)

add_executable(sample-picture EXCLUDE_FROM_ALL tests/tools/sample_picture.c)
target_link_libraries(sample-picture PRIVATE m)

include(GNUInstallDirs)
set(data "${CMAKE_INSTALL_DATADIR}")
install(TARGETS fragfx)
install(DIRECTORY kernels DESTINATION "${data}/fragfx")
install(DIRECTORY shaders/examples/ DESTINATION "${data}/fragfx/shaders")
install(FILES src/cli/completions/fragfx.bash DESTINATION "${data}/bash-completion/completions"
        RENAME fragfx)
install(FILES src/cli/completions/fragfx.fish DESTINATION "${data}/fish/vendor_completions.d")
# Debian's zsh looks in site-functions only under /usr/local; others look only there.
foreach(folder site-functions vendor-completions)
  install(FILES src/cli/completions/fragfx.zsh DESTINATION "${data}/zsh/${folder}" RENAME _fragfx)
endforeach()

find_program(SCDOC scdoc)
if(NOT SCDOC OR CMAKE_CROSSCOMPILING)
  message(WARNING "No man pages: they need scdoc, and a fragfx that runs on this machine")
else()
  set(manuals fragfx.1 fragfx-compare.1)
  foreach(manual IN LISTS manuals)
    add_custom_command(
      OUTPUT ${manual}
      COMMAND "${PROJECT_SOURCE_DIR}/man/render" "$<TARGET_FILE:fragfx>"
              "${PROJECT_SOURCE_DIR}/man/${manual}.scd" ${manual}
      DEPENDS fragfx man/render man/${manual}.scd
      VERBATIM)
    install(FILES "${PROJECT_BINARY_DIR}/${manual}" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
  endforeach()
  add_custom_target(man ALL DEPENDS ${manuals})
endif()

# A .deb must name a maintainer: the author of the last commit, unless this variable is given.
if(NOT CPACK_PACKAGE_CONTACT)
  execute_process(COMMAND git log -1 "--format=%an <%ae>" WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
                  OUTPUT_VARIABLE CPACK_PACKAGE_CONTACT OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
endif()
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_FILE_NAME "fragfx-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_PACKAGE_DESCRIPTION
  "fragfx filters, resizes, converts and compares PNG, JPEG, WebP and PNM images
from the command line. It needs no display.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are loaded at run time, where dpkg-shlibdeps does not see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl1, libegl-mesa0, libgl1-mesa-dri")
include(CPack)

if(FRAGFX_FUZZ)
  target_compile_options(fragfx_core PUBLIC -fsanitize=fuzzer-no-link)
  add_custom_target(fuzzers DEPENDS sample-picture)
  file(GLOB targets CONFIGURE_DEPENDS tests/fuzz/*.c)
  foreach(path IN LISTS targets)
    get_filename_component(name "${path}" NAME_WE)
    add_executable(fuzz-${name} "${path}")
    target_include_directories(fuzz-${name} PRIVATE tests)
    target_link_libraries(fuzz-${name} PRIVATE fragfx_core -fsanitize=fuzzer)
    add_dependencies(fuzzers fuzz-${name})
  endforeach()
endif()

if(FRAGFX_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
