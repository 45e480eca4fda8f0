# The bare-ENet floor that the benchmark measures the server against.

add_executable(enet-floor floor.c)
target_link_libraries(enet-floor PRIVATE sb_base PkgConfig::enet PkgConfig::uv)
