set(POLYCERT_LINK_LEVEL -O3 CACHE STRING "-O1 links in a fraction of the time; the engine is as fast, and larger")

file(GLOB sources CONFIGURE_DEPENDS bindings/*.cpp)
add_library(polycert_bindings OBJECT ${sources})
target_link_libraries(polycert_bindings PUBLIC polycert_core embind)
set_target_properties(polycert_bindings PROPERTIES FOR_SIZE ON)
target_link_options(polycert_bindings INTERFACE
  ${POLYCERT_LINK_LEVEL} --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker,node -sFILESYSTEM=0
  # Pages forbid eval.
  -sDYNAMIC_EXECUTION=0
  # The loader makes the memory, so that it can ask for less when a browser refuses.
  -sIMPORTED_MEMORY -sINITIAL_MEMORY=16MB -sINCOMING_MODULE_JS_API=wasmMemory)

add_executable(single)
target_link_libraries(single PRIVATE polycert_bindings)

# No pool of workers is started ahead: a caller does the tasks that no thread has claimed, so it never waits for one.
add_executable(threaded)
target_link_libraries(threaded PRIVATE polycert_bindings)
set(thread_worker ${CMAKE_CURRENT_SOURCE_DIR}/bindings/thread-worker.js)
target_link_options(threaded PRIVATE
  -pthread -sPTHREAD_POOL_SIZE_STRICT=0 -sEXPORTED_RUNTIME_METHODS=PThread --pre-js=${thread_worker})
set_target_properties(threaded PROPERTIES LINK_DEPENDS ${thread_worker})
