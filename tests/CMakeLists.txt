pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support})
target_include_directories(test_support PUBLIC .)
target_compile_definitions(test_support PRIVATE TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
target_link_libraries(test_support PUBLIC fragfx_core PkgConfig::CMOCKA)

file(GLOB units CONFIGURE_DEPENDS unit/*.c)
foreach(path IN LISTS units)
  get_filename_component(name "${path}" NAME_WE)
  add_executable(test_${name} "${path}")
  target_link_libraries(test_${name} PRIVATE test_support)
  add_test(NAME unit/${name} COMMAND test_${name})
endforeach()

target_link_options(test_formats PRIVATE -Wl,--wrap=reader_open)

# For `./dev test drivers`: fragfx and the test of every variant, where nothing is drawn.
add_library(on_shim INTERFACE)
target_sources(on_shim INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}/drivers/on_shim.c")
target_link_libraries(on_shim INTERFACE fragfx_core glad)
target_link_options(on_shim INTERFACE -Wl,--wrap=gladSetGLOnDemandLoader,--wrap=tiling_draw)
add_executable(fragfx-on-shim ../src/cli/main.c)
target_link_libraries(fragfx-on-shim PRIVATE on_shim)
add_executable(variants-on-shim unit/released_pixels.c)
target_link_libraries(variants-on-shim PRIVATE on_shim test_support)

foreach(target test_released_pixels variants-on-shim)
  target_link_options(${target} PRIVATE -Wl,--wrap=tile_collect_input)
endforeach()

# The tests of the steps run on the CPU, with each instruction set, and through EGL.
set(FRAGFX_TEST_DEVICE software CACHE STRING "The EGL device of the steps' tests")
foreach(name geometry precision properties released_pixels strips)
  set_tests_properties(unit/${name} PROPERTIES ENVIRONMENT FRAGFX_DEVICE=cpu)
  add_test(NAME egl/${name} COMMAND test_${name})
  set_tests_properties(egl/${name} PROPERTIES ENVIRONMENT FRAGFX_DEVICE=${FRAGFX_TEST_DEVICE})
  if(FRAGFX_PORTABLE) # it has only one instruction set
    continue()
  endif()
  foreach(vectors avx2 sse2)
    add_test(NAME ${vectors}/${name} COMMAND test_${name})
    set_tests_properties(${vectors}/${name} PROPERTIES ENVIRONMENT
                         "FRAGFX_DEVICE=cpu;FRAGFX_VECTORS=${vectors}")
  endforeach()
endforeach()

find_program(BATS bats REQUIRED)
set_target_properties(sample-picture PROPERTIES EXCLUDE_FROM_ALL OFF)

file(GLOB scripts CONFIGURE_DEPENDS cli/*.bats)
foreach(path IN LISTS scripts)
  get_filename_component(name "${path}" NAME_WE)
  add_test(NAME cli/${name} COMMAND "${BATS}" --print-output-on-failure "${path}")
  set_tests_properties(cli/${name} PROPERTIES ENVIRONMENT
    "FRAGFX_BUILD=${PROJECT_BINARY_DIR};FRAGFX_SANITIZE=${FRAGFX_SANITIZE}")
endforeach()

foreach(tool print_shaders make_profile png_samples record_pixels)
  string(REPLACE "_" "-" name ${tool})
  add_executable(${name} tools/${tool}.c)
  target_link_libraries(${name} PRIVATE test_support)
endforeach()

if(NOT FRAGFX_SANITIZE)
  add_library(faults MODULE tools/faults.c)
  target_compile_definitions(faults PRIVATE _GNU_SOURCE)
endif()

# Compiled here too, so that they cannot rot unseen.
file(GLOB fuzzers CONFIGURE_DEPENDS fuzz/*.c)
add_library(fuzz_objects OBJECT ${fuzzers} tools/sanitizer_support.c)
target_link_libraries(fuzz_objects PRIVATE test_support)
