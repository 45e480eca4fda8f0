cmake_minimum_required(VERSION 3.21)
project(Springberry VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "An authoritative server for co-op adventure games")

option(SPRINGBERRY_TESTS "Build the tests" OFF)
option(SPRINGBERRY_BENCH "Build the benchmark's bare-ENet floor" OFF)
option(SPRINGBERRY_POSTGRES "Support PostgreSQL, if libpq is found" ON)
option(SPRINGBERRY_WERROR "Treat compiler warnings as errors" OFF)
set(SPRINGBERRY_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

include(cmake/Toolchain.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Embed.cmake)
include(cmake/Layer.cmake)

# The links run one way, and this is the only place that makes them.
springberry_layer(base base LINKS Threads::Threads)
springberry_layer(motion protocol/motion LINKS sb_base m)
springberry_layer(model protocol/model LINKS sb_motion)
springberry_layer(names protocol/names LINKS sb_model PkgConfig::utf8proc)
springberry_layer(wire protocol/wire LINKS sb_model PkgConfig::msgpack)
springberry_layer(secure protocol/secure LINKS sb_wire PkgConfig::sodium)
springberry_layer(enet protocol/enet LINKS PkgConfig::enet Threads::Threads)
springberry_layer(persistence persistence LINKS sb_names PkgConfig::sqlite Threads::Threads)
if(TARGET PkgConfig::pq)
  target_link_libraries(sb_persistence PUBLIC PkgConfig::pq)
  target_compile_definitions(sb_persistence PUBLIC HAVE_LIBPQ)
else()
  file(GLOB needs_libpq persistence/postgres/*.c)
  set_source_files_properties(${needs_libpq} PROPERTIES HEADER_FILE_ONLY ON)
endif()
springberry_layer(content server/content
                  LINKS sb_model PkgConfig::json csv::csv PkgConfig::expat PkgConfig::sodium
                        PkgConfig::zlib
                        PkgConfig::zstd m)
springberry_embed_folder(sb_content ART_PACK "${PROJECT_SOURCE_DIR}/deploy/art")
target_link_libraries(sb_content PUBLIC gettextpo::gettextpo)
springberry_embed_folder(sb_content BUILT_IN_TEXTS "${PROJECT_SOURCE_DIR}/deploy/translations")
springberry_layer(sim server/sim LINKS sb_content)
springberry_layer(prove server/prove LINKS sb_sim)
springberry_layer(export server/export LINKS sb_content sb_persistence)
springberry_layer(net server/net
                  LINKS sb_secure sb_enet PkgConfig::websockets PkgConfig::openssl PkgConfig::zlib
                        PkgConfig::json)
target_link_options(sb_net PUBLIC "LINKER:--wrap=enet_socket_send,--wrap=enet_socket_receive")
springberry_layer(host server/host
                  LINKS sb_net sb_sim sb_export PkgConfig::uv PkgConfig::sodium
                        PkgConfig::microhttpd)
springberry_embed(sb_host STATUS_HTML "${PROJECT_SOURCE_DIR}/server/host/monitor/status.html")

add_subdirectory(server/cli)
add_subdirectory(client-sample)
include(cmake/Page.cmake)
include(cmake/Packages.cmake)

if(SPRINGBERRY_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(SPRINGBERRY_BENCH)
  add_subdirectory(tests/bench)
endif()
