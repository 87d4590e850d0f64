# How the sources become units to compile.
#
# A unity build compiles each folder as one unit, which parses the standard headers once a folder
# instead of once a file. GRUNDY_ONE_UNIT makes each target one, which is the least work in all and
# shows any name that stands twice. GRUNDY_FRUGAL makes it two: a hot one for the folders that
# compute, where the tests spend their time, and a cold one, which is not optimised, or for the
# site made small.

# Adds the given .cpp files to `target`, with the project's warnings.
function(grundy_add_sources target)
  foreach(source IN LISTS ARGN)
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE path)
    cmake_path(GET path PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    if(GRUNDY_ONE_UNIT)
      set(group all)
    elseif(GRUNDY_FRUGAL AND path MATCHES "^src/" AND NOT path MATCHES "^src/(report|session|questions/emit)/")
      set(group hot)
    elseif(GRUNDY_FRUGAL)
      set(group cold)
    endif()
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    # Highway includes such a file once for each vector target.
    if(path MATCHES "_simd\\.cpp$")
      set_source_files_properties(${source} PROPERTIES
        SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
    endif()
  endforeach()
  # An option on a source would take it out of its unit, so this one goes on the unit.
  set_source_files_properties(
    ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/Unity/unity_cold_cxx.cxx
    PROPERTIES COMPILE_OPTIONS $<IF:$<BOOL:${GRUNDY_SITE}>,-Oz,-O0>)

  target_sources(${target} PRIVATE ${ARGN})
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wno-missing-field-initializers)
  # Clang 19 warns of what libstdc++ 12 uses inside std::stable_sort.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
  # At -O2, g++ warns of the alternatives that a moved std::variant does not hold.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
  # g++ 15 takes a braced list in one arm of ?: or && for a dangling pointer.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-dangling-pointer>)
  # g++ 12 may rewrite a loop's loads as offsets from address 0, conclude that the function can only
  # crash, and drop the calls of it. On arm64 that lost the splits of octal games.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-delete-null-pointer-checks>)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP CXX_EXTENSIONS OFF)
endfunction()

# Adds every .cpp file under the given folders.
function(grundy_add_folders target)
  list(TRANSFORM ARGN REPLACE ".+" "${PROJECT_SOURCE_DIR}/\\0/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  grundy_add_sources(${target} ${sources})
endfunction()

# With GRUNDY_QUICK each file is a unit, and these headers and the given ones are parsed only once.
function(grundy_precompile_headers target)
  if(GRUNDY_QUICK)
    target_precompile_headers(${target} PRIVATE
      <algorithm> <chrono> <filesystem> <fstream> <functional> <map> <memory> <mutex> <optional>
      <random> <ranges> <set> <span> <sstream> <string> <thread> <unordered_map> <variant> <vector>
      <fmt/format.h> ${ARGN})
  endif()
endfunction()
