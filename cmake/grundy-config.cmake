# What find_package(grundy) reads. It gives the target grundy::grundy.
include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/grundy-targets.cmake)
