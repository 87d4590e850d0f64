cmake_minimum_required(VERSION 3.25)
project(grundy VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Solves impartial games by Sprague-Grundy theory")

option(GRUNDY_DEVELOPER "Build the tests and the benchmark" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

find_package(Boost 1.81 CONFIG REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(Freetype REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(Lua 5.4 EXACT REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(PNG REQUIRED)
find_package(Threads REQUIRED)
find_file(GRUNDY_FONT DejaVuSans.ttf REQUIRED DOC "The font of PNG plots, read at run time"
  PATHS /usr/share/fonts /Library/Fonts $ENV{HOME}/Library/Fonts
  PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF)
pkg_check_modules(store_libraries REQUIRED IMPORTED_TARGET libxxhash libzstd)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)

include(cmake/folders.cmake)
include(cmake/page.cmake)

add_library(grundy)
add_library(grundy::grundy ALIAS grundy)
grundy_add_folders(grundy src)
target_include_directories(grundy PUBLIC include PRIVATE src)
target_link_libraries(grundy
  PRIVATE Boost::headers fmt::fmt hwy::hwy nlohmann_json::nlohmann_json Threads::Threads
          PkgConfig::store_libraries ${LUA_LIBRARIES} Freetype::Freetype PNG::PNG)
target_compile_definitions(grundy PRIVATE GRUNDY_FONT="${GRUNDY_FONT}")
target_include_directories(grundy SYSTEM PRIVATE ${LUA_INCLUDE_DIR})

# The library with its inner headers, for the project's own front ends and tests.
add_library(grundy_internal INTERFACE)
target_include_directories(grundy_internal INTERFACE src)
target_link_libraries(grundy_internal INTERFACE grundy fmt::fmt)

# The commands, for all the programs.
add_library(grundy_commands STATIC)
grundy_add_folders(grundy_commands app/cli)
target_include_directories(grundy_commands PUBLIC app)
target_compile_definitions(grundy_commands PRIVATE GRUNDY_VERSION="${PROJECT_VERSION}")
target_link_libraries(grundy_commands PUBLIC grundy_internal PRIVATE CLI11::CLI11)

add_executable(grundy_cli)
grundy_add_folders(grundy_cli app/main)
set_target_properties(grundy_cli PROPERTIES OUTPUT_NAME grundy)
target_link_libraries(grundy_cli PRIVATE grundy_commands)

# What `grundy serve` starts.
add_executable(grundy_serve)
grundy_add_folders(grundy_serve app/web)
grundy_embed_page(grundy_serve)
set_target_properties(grundy_serve PROPERTIES OUTPUT_NAME grundy-serve)
target_link_libraries(grundy_serve
  PRIVATE grundy_commands PkgConfig::httplib nlohmann_json::nlohmann_json Threads::Threads)
add_dependencies(grundy_cli grundy_serve)

set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI QUIET COMPONENTS CXX)
if(MPI_FOUND)
  add_executable(grundy_mpi)
  grundy_add_folders(grundy_mpi app/mpi)
  set_target_properties(grundy_mpi PROPERTIES OUTPUT_NAME grundy-mpi)
  target_link_libraries(grundy_mpi PRIVATE grundy_commands MPI::MPI_CXX)
endif()

if(GRUNDY_DEVELOPER)
  foreach(example tour triominoes)
    add_executable(${example} examples/${example}.cpp)
    target_link_libraries(${example} PRIVATE grundy::grundy)
  endforeach()

  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
