find_package(xsimd REQUIRED)
find_package(xtensor REQUIRED)
find_package(FastFloat REQUIRED)

# One library per folder. A folder may use only those that it is linked with here.
function(polycert_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_library(polycert_${name} STATIC ${sources})
  target_include_directories(polycert_${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(polycert_${name} PUBLIC ${ARGN})
endfunction()

polycert_library(numeric xsimd FastFloat::fast_float)
polycert_library(activations polycert_numeric)
polycert_library(network polycert_activations)
polycert_library(problem polycert_network)
polycert_library(formats polycert_problem xtensor)
polycert_library(domains polycert_problem)
polycert_library(search polycert_domains)

target_include_directories(polycert_formats SYSTEM PUBLIC ${PROJECT_SOURCE_DIR}/node_modules/protozero/include)
set_target_properties(polycert_formats PROPERTIES FOR_SIZE ON)

add_library(polycert_core INTERFACE)
target_link_libraries(polycert_core INTERFACE polycert_search polycert_formats)
