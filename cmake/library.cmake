# The target grundy::grundy. It is static, as rules.hpp inlines the search's innermost loop into its
# users, which rules out a stable ABI.

find_package(Boost 1.81 CONFIG REQUIRED)
include(cmake/dependencies.cmake)

add_library(grundy STATIC)
add_library(grundy::grundy ALIAS grundy)
grundy_add_folders(grundy src/core src/nimber src/sequence src/search src/script src/pruned
                   src/games src/engine src/guess src/questions)
target_sources(grundy PUBLIC FILE_SET HEADERS BASE_DIRS include FILES
  include/grundy/answers.hpp include/grundy/error.hpp include/grundy/grundy.hpp
  include/grundy/limits.hpp include/grundy/moves.hpp include/grundy/natural.hpp
  include/grundy/nimber.hpp include/grundy/rules.hpp include/grundy/search.hpp)
target_include_directories(grundy PRIVATE src)
target_link_libraries(grundy PRIVATE
  $<BUILD_INTERFACE:Boost::headers> fmt::fmt hwy::hwy grundy::lua PkgConfig::grundy_store
  Threads::Threads)
# A shared object can hold it, and with hidden symbols that costs no speed.
set_target_properties(grundy PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
# A parent project that names no build type would get kernels a hundred times as slow.
target_compile_options(grundy PRIVATE $<$<CONFIG:>:-O2>)
