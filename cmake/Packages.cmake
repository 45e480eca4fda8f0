# What `cmake --install` puts in place, and the Debian packages that `cpack` makes of it.
# The window is a package of its own, so that a server does not pull in SDL.

include(GNUInstallDirs)

find_program(GZIP gzip REQUIRED)

# springberry_manual(<program> <component> [<subcommand>...])
#
# Completes deploy/man/<program>.1.in with the program's own --help, so the two cannot disagree.
function(springberry_manual program component)
  set(template "${PROJECT_SOURCE_DIR}/deploy/man/${program}.1.in")
  set(page "${PROJECT_BINARY_DIR}/man/${program}.1")
  set(script "${PROJECT_SOURCE_DIR}/cmake/WriteManual.cmake")
  add_custom_command(
    OUTPUT "${page}.gz"
    COMMAND "${CMAKE_COMMAND}" "-DPROGRAM=$<TARGET_FILE:${program}>" "-DTEMPLATE=${template}"
            "-DPAGE=${page}" "-DVERSION=${PROJECT_VERSION}" "-DMORE=${ARGN}" -P "${script}"
    COMMAND "${GZIP}" -9nf "${page}"
    DEPENDS ${program} "${template}" "${script}"
    VERBATIM)
  add_custom_target(${program}-manual ALL DEPENDS "${page}.gz")
  install(TARGETS ${program} COMPONENT ${component})
  install(FILES "${page}.gz" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1" COMPONENT ${component})
endfunction()

# springberry_changelog(<package> <component>)
function(springberry_changelog package component)
  install(FILES "${changelog}.gz" DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/${package}"
          COMPONENT ${component})
endfunction()

set(changelog "${PROJECT_BINARY_DIR}/changelog")
configure_file(deploy/debian/changelog "${changelog}" COPYONLY)
execute_process(COMMAND "${GZIP}" -9nfk "${changelog}" COMMAND_ERROR_IS_FATAL ANY)

springberry_changelog(springberry server)
springberry_manual(springberry server)
springberry_manual(springberry-bot server load)
if(TARGET springberry-play)
  springberry_changelog(springberry-play play)
  springberry_manual(springberry-play play)
endif()

set(docs "${PROJECT_BINARY_DIR}/manual")
file(GLOB_RECURSE doc_sources CONFIGURE_DEPENDS docs/*)
file(RELATIVE_PATH docs_to_include "${CMAKE_INSTALL_FULL_DATADIR}/doc/springberry"
     "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
add_custom_command(
  OUTPUT "${docs}/README.md"
  COMMAND "${CMAKE_COMMAND}" "-DSOURCE=${PROJECT_SOURCE_DIR}" "-DCOPY=${docs}"
          -DTO_DATA=../../springberry "-DTO_INCLUDE=${docs_to_include}"
          -P "${PROJECT_SOURCE_DIR}/cmake/CopyDocs.cmake"
  DEPENDS README.md ${doc_sources} cmake/CopyDocs.cmake
  VERBATIM)
add_custom_target(springberry-docs ALL DEPENDS "${docs}/README.md")

install(DIRECTORY deploy/worlds protocol/vectors DESTINATION "${CMAKE_INSTALL_DATADIR}/springberry"
        COMPONENT server)
install(DIRECTORY "${docs}/" DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/springberry"
        COMPONENT server)
install(FILES deploy/systemd/springberry.conf DESTINATION "${CMAKE_INSTALL_DATADIR}/springberry"
        COMPONENT server)
install(FILES deploy/systemd/springberry.service DESTINATION lib/systemd/system COMPONENT server)
install(FILES deploy/systemd/sysusers.conf DESTINATION lib/sysusers.d RENAME springberry.conf
        COMPONENT server)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME springberry)
set(CPACK_PACKAGE_CONTACT "The Springberry maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "authoritative server for co-op adventure games")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION net) # "games" would have to install into /usr/games
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_MAIN_PACKAGE_NAME springberry)
set(CPACK_DEBIAN_MAIN_DESCRIPTION
    "The server, its page for browsers, the demo world, the bot and the C client library.")
# libwebsockets loads its libuv support as a plugin, which no scan of the programs finds.
set(CPACK_DEBIAN_MAIN_PACKAGE_DEPENDS libwebsockets-evlib-uv)
set(CPACK_DEBIAN_MAIN_PACKAGE_RECOMMENDS sqlite3)
set(CPACK_DEBIAN_MAIN_PACKAGE_CONTROL_EXTRA postinst prerm postrm triggers)
list(TRANSFORM CPACK_DEBIAN_MAIN_PACKAGE_CONTROL_EXTRA PREPEND "${PROJECT_SOURCE_DIR}/deploy/debian/")
set(CPACK_DEBIAN_PLAY_DESCRIPTION "The playable window.")
set(CPACK_DEBIAN_PLAY_PACKAGE_DEPENDS fonts-dejavu-core)
set(CPACK_DEBIAN_PLAY_PACKAGE_SUGGESTS "fonts-noto-cjk, fonts-noto-core")
include(CPack)
cpack_add_component(server GROUP main)
cpack_add_component(client GROUP main)
