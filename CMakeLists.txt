# Driven by tools/cmake.mjs, which installs the compilers and passes LIBRARY_HEADERS and IMGUI_DIR.
cmake_minimum_required(VERSION 3.28)
project(cluster_playground CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_USE_RESPONSE_FILE_FOR_INCLUDES OFF)

include_directories(src)
include_directories(SYSTEM ${LIBRARY_HEADERS})
# Fused multiply-adds would make results differ between processors.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -Werror -ffp-contract=off)

if(EMSCRIPTEN)
  # Eigen sees SIMD only through the SSE flag.
  add_compile_options(-msimd128 -msse4.2 -fwasm-exceptions -Wno-version-check -DNDEBUG)
  add_link_options(-msimd128 -fwasm-exceptions -Wno-version-check)
  set(FAST -O3)
  set(SMALL -Oz)
else()
  option(SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" ON)
  # On Windows the sanitizers need libraries of their own, and Microsoft's call standard C deprecated.
  if(WIN32)
    add_compile_options(-O1 -D_CRT_SECURE_NO_WARNINGS)
  elseif(SANITIZE)
    add_compile_options(-gline-tables-only -fsanitize=address,undefined -fno-sanitize-recover=all)
    add_link_options(-fsanitize=address,undefined $<$<PLATFORM_ID:Linux>:-fuse-ld=lld>)
  else()
    add_compile_options(-g -O2)
  endif()
endif()

# layer(<name> <optimisation> <folders of src>...)
function(layer name optimisation)
  list(TRANSFORM ARGN REPLACE "(.+)" "src/\\1/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  list(FILTER sources EXCLUDE REGEX "/features/.*_state\\.cpp$")
  add_library(${name} STATIC ${sources})
  target_compile_options(${name} PRIVATE ${optimisation})
  # Declarations and stories are cold code, and most of the download if optimised for speed.
  list(FILTER sources INCLUDE REGEX "(declaration|family|story|tables)\\.cpp$")
  set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS "${SMALL}")
endfunction()

# Each built-in table becomes a string literal, for #include "tables/<name>.csv.inc".
file(GLOB tables CONFIGURE_DEPENDS src/data/tables/*.csv)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${tables})
foreach(table ${tables})
  cmake_path(GET table FILENAME name)
  file(READ ${table} text)
  file(CONFIGURE OUTPUT embedded/tables/${name}.inc CONTENT [[R"csv(@text@)csv"]] @ONLY)
endforeach()
include_directories(SYSTEM ${CMAKE_BINARY_DIR}/embedded)

layer(core "${SMALL}" core texts protocol)
# These run for every cell or every random number.
set_source_files_properties(src/core/matrix.cpp PROPERTIES COMPILE_OPTIONS -Os)
set_source_files_properties(src/core/random.cpp PROPERTIES COMPILE_OPTIONS -O2)
layer(declaration "${SMALL}" parallel declaration)
layer(algorithms "${FAST}" spatial linalg cluster classify metrics data reduce anomaly)
layer(engine "${SMALL}" calls pipeline analysis engine)
layer(app "${SMALL}" app)
# A feature's state needs no ImGui, and so is tested natively.
file(GLOB_RECURSE feature_states CONFIGURE_DEPENDS src/features/*_state.cpp)
target_sources(app PRIVATE ${feature_states})
target_link_libraries(app PUBLIC core)
target_link_libraries(declaration PUBLIC core)
target_link_libraries(algorithms PUBLIC declaration)
target_link_libraries(engine PUBLIC algorithms)

if(EMSCRIPTEN)
  # wasm_module(<name> <link optimisation> <library> <sources of src>...) defines <name>_module, and
  # <name>_quick, which skips Binaryen.
  function(wasm_module name optimisation library)
    list(TRANSFORM ARGN PREPEND src/)
    add_library(${name}_bindings OBJECT ${ARGN} src/bindings/convert.cpp)
    target_compile_options(${name}_bindings PRIVATE ${SMALL})
    target_link_libraries(${name}_bindings PRIVATE ${library})
    foreach(target ${name}_module ${name}_quick)
      add_executable(${target})
      target_link_libraries(${target} PRIVATE ${name}_bindings ${library} embind)
      target_link_options(${target} PRIVATE -sMODULARIZE -sENVIRONMENT=web,worker -sFILESYSTEM=0
        -sDYNAMIC_EXECUTION=0 -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=1MB
        -sINITIAL_HEAP=4MB -sINCOMING_MODULE_JS_API=instantiateWasm -sASSERTIONS=0)
    endforeach()
    target_link_options(${name}_module PRIVATE ${optimisation})
    target_link_options(${name}_quick PRIVATE -O1 --profiling-funcs)
  endfunction()

  add_library(imgui STATIC ${IMGUI_DIR}/imgui.cpp ${IMGUI_DIR}/imgui_draw.cpp
    ${IMGUI_DIR}/imgui_tables.cpp ${IMGUI_DIR}/imgui_widgets.cpp)
  target_include_directories(imgui SYSTEM PUBLIC ${IMGUI_DIR})
  target_compile_definitions(imgui PUBLIC IMGUI_USER_CONFIG="ui/imgui_config.hpp")
  target_compile_options(imgui PRIVATE -Oz -w)
  layer(ui "${SMALL}" ui features)
  target_link_libraries(ui PUBLIC app imgui)
  # These run for every pixel or every point.
  set_source_files_properties(src/ui/draw/raster.cpp src/ui/draw/dots.cpp src/ui/draw/heat_layer.cpp
    src/ui/draw/bitmap.cpp src/ui/plot/points.cpp src/ui/plot/motion.cpp src/ui/plot/cloud.cpp
    PROPERTIES COMPILE_OPTIONS -O2)

  wasm_module(engine -O2 engine editions/full.cpp bindings/session.cpp bindings/library.cpp
    bindings/crew.cpp)
  # A first load is these two. Functions that are left whole compress better than inlined ones.
  set(SQUEEZE -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=30,-tnh,--converge,-Oz)
  wasm_module(basic "-O2;${SQUEEZE}" engine editions/basic.cpp bindings/session.cpp)
  # tools/split.mjs needs the names, and drops them.
  wasm_module(ui "-Oz;${SQUEEZE};--profiling-funcs" ui bindings/ui.cpp bindings/loan.cpp)
else()
  file(GLOB_RECURSE unit_tests CONFIGURE_DEPENDS tests/unit/*.cpp)
  add_executable(unit ${unit_tests} src/editions/full.cpp)
  target_include_directories(unit PRIVATE tests/unit)
  target_compile_definitions(unit PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
  target_link_libraries(unit PRIVATE engine app)
endif()
