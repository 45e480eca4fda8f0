# The bare-ENet floor that the benchmark measures the server against.

add_executable(enet-floor floor.c)
target_link_libraries(enet-floor PRIVATE sb_base PkgConfig::enet PkgConfig::uv)

# The bot's load, over WebSockets.
add_executable(web-load web_load.c "${PROJECT_SOURCE_DIR}/client-sample/bot/load.c")
target_link_libraries(web-load PRIVATE springberry-client sb_wire PkgConfig::enet PkgConfig::openssl)

add_executable(join-crowd crowd.c)
target_link_libraries(join-crowd PRIVATE springberry-client sb_secure PkgConfig::enet)
