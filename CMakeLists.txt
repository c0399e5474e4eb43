cmake_minimum_required(VERSION 3.18)
project(fragfx VERSION 0.1.0 LANGUAGES C)

option(FRAGFX_TESTS "Build the tests" OFF)
option(FRAGFX_WERROR "Treat warnings as errors" OFF)
option(FRAGFX_PORTABLE "Leave out the code for AVX2" OFF)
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
  EGL_MESA_platform_surfaceless)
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
  set(script "${PROJECT_SOURCE_DIR}/src/base/embed.cmake")
  add_custom_command(
    OUTPUT "embedded_${name}.c"
    COMMAND "${CMAKE_COMMAND}" "-DNAME=${name}" "-DFILES=${files}" "-DOUTPUT=embedded_${name}.c"
            -P "${script}"
    DEPENDS ${files} "${script}"
    VERBATIM)
endfunction()
embed(shaders "shaders/*.glsl")
embed(kernels "kernels/*.txt")
embed(page "src/compare/page/*")

file(GLOB sources CONFIGURE_DEPENDS src/*/*.c)
list(REMOVE_ITEM sources "${PROJECT_SOURCE_DIR}/src/cli/main.c")
add_library(fragfx_core STATIC ${sources} embedded_shaders.c embedded_kernels.c embedded_page.c)
target_include_directories(fragfx_core PUBLIC src)
target_compile_definitions(fragfx_core PUBLIC _GNU_SOURCE FRAGFX_VERSION="${PROJECT_VERSION}"
                           $<$<BOOL:${FRAGFX_PORTABLE}>:FRAGFX_PORTABLE>)
target_link_libraries(fragfx_core PUBLIC PkgConfig::CODECS Threads::Threads m PRIVATE glad)

if(FRAGFX_SANITIZE)
  target_sources(fragfx_core INTERFACE "${PROJECT_SOURCE_DIR}/tests/tools/sanitizer_support.c")
  target_link_options(fragfx_core INTERFACE -rdynamic)
endif()

add_executable(fragfx src/cli/main.c)
target_link_libraries(fragfx PRIVATE fragfx_core)

add_executable(sample-picture EXCLUDE_FROM_ALL tests/tools/sample_picture.c)
target_link_libraries(sample-picture PRIVATE m)

find_program(SCDOC scdoc)
if(SCDOC)
  set(manuals fragfx.1 fragfx-compare.1)
  foreach(manual IN LISTS manuals)
    add_custom_command(
      OUTPUT ${manual}
      COMMAND "${PROJECT_SOURCE_DIR}/man/render" "$<TARGET_FILE:fragfx>"
              "${PROJECT_SOURCE_DIR}/man/${manual}.scd" ${manual}
      DEPENDS fragfx man/render man/${manual}.scd
      VERBATIM)
  endforeach()
  add_custom_target(man DEPENDS ${manuals})
endif()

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
