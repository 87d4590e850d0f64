# Adds every .cpp file under the given folders to `target`, with the project's warnings.
#
# A unity build compiles each folder as one unit, which parses the standard headers once a folder
# instead of once a file. GRUNDY_ONE_UNIT makes the whole target one, which is the least work in all
# and shows any name that stands twice. Highway includes a *_simd.cpp file once per vector target,
# so those stand alone.
function(grundy_add_folders target)
  list(TRANSFORM ARGN REPLACE ".+" "${PROJECT_SOURCE_DIR}/\\0/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    if(GRUNDY_ONE_UNIT)
      set(group all)
    endif()
    if(source MATCHES "_simd\\.cpp$")
      set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    else()
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
  target_sources(${target} PRIVATE ${sources})
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wno-missing-field-initializers)
  # Clang 19 warns of what libstdc++ 12 uses inside std::stable_sort.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP CXX_EXTENSIONS OFF)
endfunction()
