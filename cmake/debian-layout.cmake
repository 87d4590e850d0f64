# Run by CPack on the files that it is about to pack, where Debian differs from other systems.

set(share ${CPACK_TEMPORARY_DIRECTORY}/program/usr/share)
file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
file(RENAME ${share}/doc/grundy/LICENSE ${share}/doc/grundy/copyright)
file(CREATE_LINK copyright ${share}/doc/grundy/LICENSE SYMBOLIC)
file(COPY ${share}/doc/grundy/copyright
     DESTINATION ${CPACK_TEMPORARY_DIRECTORY}/library/usr/share/doc/libgrundy-dev)
execute_process(COMMAND gzip -9n ${share}/man/man1/grundy.1 COMMAND_ERROR_IS_FATAL ANY)
