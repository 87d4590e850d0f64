add_executable(grundy_bench EXCLUDE_FROM_ALL)
grundy_add_folders(grundy_bench bench)
target_link_libraries(grundy_bench PRIVATE grundy_internal hwy::hwy ${LUA_LIBRARIES})
target_include_directories(grundy_bench SYSTEM PRIVATE ${LUA_INCLUDE_DIR})
# The baselines get every help that the compiler can give.
target_compile_options(grundy_bench PRIVATE -O3)
