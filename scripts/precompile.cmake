# Reading the standard library's headers is more than half of compiling a file, so they are precompiled.
# CMake's own precompiled headers live in the build folder and name it, which would stop clones from sharing
# compiled files through ccache. These live in POLYCERT_CACHE.

set(POLYCERT_CACHE "" CACHE PATH "A folder outside the checkout for precompiled headers; empty for none")

# Sets `result` to the flags that use a header precompiled with this folder's options and the given ones.
function(polycert_precompile result)
  set(${result} "" PARENT_SCOPE)
  if(NOT POLYCERT_CACHE)
    return()
  endif()

  set(headers algorithm array atomic bit cmath cstdint functional limits map memory numbers numeric optional random
      ranges span stdexcept string string_view utility variant vector)
  list(TRANSFORM headers REPLACE ".+" "#include <\\0>\n")
  string(JOIN "" text ${headers})

  string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
  separate_arguments(flags UNIX_COMMAND "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${type}}")
  get_directory_property(options COMPILE_OPTIONS)
  set(command ${CMAKE_CXX_COMPILER} ${flags} -std=c++${CMAKE_CXX_STANDARD} ${options} ${ARGN})
  string(SHA256 key "${command}${text}")
  set(header ${POLYCERT_CACHE}/precompiled/${key}.hpp)

  file(LOCK ${header}.lock GUARD FUNCTION)
  if(NOT EXISTS ${header}.pch)
    file(WRITE ${header} "${text}")
    execute_process(
      COMMAND ${command} -Xclang -fno-pch-timestamp -fpch-instantiate-templates
              -c -x c++-header ${header} -o ${header}.pch
      WORKING_DIRECTORY ${POLYCERT_CACHE}
      COMMAND_ERROR_IS_FATAL ANY)
  endif()
  set(${result} -include-pch ${header}.pch PARENT_SCOPE)
endfunction()
