# The clients, which link the protocol and nothing of the server.

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS lib/*.[ch])
add_library(springberry-client STATIC ${library_sources})
set_target_properties(springberry-client PROPERTIES LINKER_LANGUAGE C OUTPUT_NAME sb_client)
target_include_directories(springberry-client PUBLIC lib/include)
target_link_libraries(springberry-client
                      PRIVATE sb_names sb_secure sb_enet PkgConfig::sodium PkgConfig::zlib
                              Threads::Threads)

include("${PROJECT_SOURCE_DIR}/cmake/ClientPackage.cmake")

file(GLOB bot_sources CONFIGURE_DEPENDS bot/*.[ch])
add_executable(springberry-bot ${bot_sources})
target_link_libraries(springberry-bot PRIVATE springberry-client)

add_subdirectory(play)
