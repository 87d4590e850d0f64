find_package(GTest CONFIG REQUIRED)

add_executable(grundy_tests)
grundy_add_folders(grundy_tests tests)
target_include_directories(grundy_tests PRIVATE .)
target_link_libraries(grundy_tests
  PRIVATE grundy_internal hwy::hwy nlohmann_json::nlohmann_json GTest::gmock GTest::gtest_main)
# The time goes into the library, and unoptimised tests compile several times as fast.
target_compile_options(grundy_tests PRIVATE -O0)

# Some tests run the program itself, and the commands that the docs show.
add_dependencies(grundy_tests grundy_cli)
target_compile_definitions(grundy_tests PRIVATE
  GRUNDY_PROGRAM_FOLDER="$<TARGET_FILE_DIR:grundy_cli>" GRUNDY_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")

include(GoogleTest)
gtest_discover_tests(grundy_tests DISCOVERY_MODE PRE_TEST)
