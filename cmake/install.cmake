# What `cmake --install` copies. Each component is one Debian package too.

include(CMakePackageConfigHelpers)

grundy_add_program(grundy_manual grundy-manual app/manual)
set(manual ${PROJECT_BINARY_DIR}/manual)
set(manual_files ${manual}/grundy.1 ${manual}/grundy.bash ${manual}/_grundy ${manual}/grundy.fish)
file(MAKE_DIRECTORY ${manual})
add_custom_command(OUTPUT ${manual_files} COMMAND grundy_manual DEPENDS grundy_manual
                   WORKING_DIRECTORY ${manual})
add_custom_target(grundy_manual_files ALL DEPENDS ${manual_files})

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
install(TARGETS grundy_cli grundy_serve)
install(FILES ${manual}/grundy.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${manual}/grundy.bash RENAME grundy
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES ${manual}/_grundy DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
install(FILES ${manual}/grundy.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
install(FILES README.md CONTRIBUTING.md LICENSE TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME library)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/grundy)
install(TARGETS grundy EXPORT grundy-targets FILE_SET HEADERS)
install(EXPORT grundy-targets NAMESPACE grundy:: DESTINATION ${package_folder})
# Every release keeps the source interface of those before it.
write_basic_package_version_file(grundy-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/grundy-config.cmake cmake/dependencies.cmake
              ${PROJECT_BINARY_DIR}/grundy-config-version.cmake
        DESTINATION ${package_folder})

if(TARGET grundy_mpi)
  install(TARGETS grundy_mpi COMPONENT mpi)
endif()
