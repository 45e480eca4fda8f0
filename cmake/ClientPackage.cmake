# libspringberry-client as games get it: shared and static, with pkg-config and CMake package files.
#
#     cmake --install build --component client

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# Both are made of one object that holds the library and what it uses of our layers. Only the
# public functions stay global, so a game may have an arena_alloc or a log_write of its own.
set(merged "${CMAKE_CURRENT_BINARY_DIR}/springberry-client.o")
set(layers sb_enet sb_secure sb_wire sb_names sb_model sb_motion sb_base)
list(TRANSFORM layers REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE archives)
add_custom_command(
  OUTPUT "${merged}"
  COMMAND "${CMAKE_LINKER}" -r -o "${merged}" --whole-archive "$<TARGET_FILE:springberry-client>"
          --no-whole-archive ${archives}
  COMMAND "${CMAKE_OBJCOPY}" --localize-hidden --wildcard "--keep-global-symbol=sb_*" "${merged}"
  DEPENDS springberry-client ${layers}
  VERBATIM)
add_custom_target(client_object DEPENDS "${merged}")

# As flags rather than targets, so that the package has nothing to find.
set(system_libraries ${enet_LDFLAGS} ${sodium_LDFLAGS} ${msgpack_LDFLAGS} ${utf8proc_LDFLAGS}
                     ${zlib_LDFLAGS} -lm -pthread)

add_library(client SHARED "${merged}")
add_library(client_static STATIC "${merged}")
set_target_properties(client PROPERTIES
                      VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
foreach(library client client_static)
  add_dependencies(${library} client_object)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME springberry-client LINKER_LANGUAGE C)
  target_link_libraries(${library} PRIVATE ${system_libraries})
endforeach()

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/Springberry")
write_basic_package_version_file(SpringberryConfigVersion.cmake COMPATIBILITY SameMajorVersion)

file(RELATIVE_PATH libdir_to_includedir
     "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
list(JOIN system_libraries " " private_libraries)
configure_file("${CMAKE_CURRENT_LIST_DIR}/springberry-client.pc.in" springberry-client.pc @ONLY)

install(TARGETS client client_static EXPORT Springberry
        LIBRARY COMPONENT client
        ARCHIVE COMPONENT client
        INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(EXPORT Springberry NAMESPACE Springberry:: FILE SpringberryConfig.cmake
        DESTINATION "${package_dir}" COMPONENT client)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/SpringberryConfigVersion.cmake"
        DESTINATION "${package_dir}" COMPONENT client)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/springberry-client.pc"
        DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig" COMPONENT client)
install(FILES "${PROJECT_SOURCE_DIR}/client-sample/lib/include/springberry.h"
        TYPE INCLUDE COMPONENT client)
