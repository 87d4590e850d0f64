add_executable(grundy_bench EXCLUDE_FROM_ALL)
grundy_add_folders(grundy_bench bench)
target_link_libraries(grundy_bench PRIVATE grundy_internal hwy::hwy grundy::lua)
# The baselines get every help that the compiler can give.
target_compile_options(grundy_bench PRIVATE -O3)
