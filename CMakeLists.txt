cmake_minimum_required(VERSION 3.28)
project(polycert LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

option(POLYCERT_THREADS "Share work among threads" ON)

# No contraction or fast-math: the rounding bounds and the digests count on each operation as written.
add_compile_options(-ffp-contract=off -Wall -Wextra -Wshadow)
if(EMSCRIPTEN)
  add_compile_options(-msimd128 -fwasm-exceptions)
  add_link_options(-msimd128 -fwasm-exceptions)
endif()
if(POLYCERT_THREADS)
  add_compile_options(-pthread)
  add_link_options(-pthread)
else()
  add_compile_definitions(POLYCERT_SINGLE_THREAD)
endif()

add_subdirectory(core)
add_subdirectory(tests/core)
