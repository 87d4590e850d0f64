# grundy._core, the compiled part of the Python package. pyproject.toml starts this build.

find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)

pybind11_add_module(grundy_python NO_EXTRAS)
grundy_add_folders(grundy_python python/binding)
target_compile_definitions(grundy_python PRIVATE GRUNDY_VERSION="${PROJECT_VERSION}")
target_link_libraries(grundy_python PRIVATE grundy::grundy)
set_target_properties(grundy_python PROPERTIES OUTPUT_NAME _core)
install(TARGETS grundy_python DESTINATION grundy COMPONENT python)
