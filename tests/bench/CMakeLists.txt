# The bare-ENet floor that the benchmark measures the server against.

add_executable(enet-floor floor.c)
target_link_libraries(enet-floor PRIVATE sb_base PkgConfig::enet PkgConfig::uv)

# The bot's load, over WebSockets.
add_executable(web-load web_load.c "${PROJECT_SOURCE_DIR}/client-sample/bot/load.c")
target_link_libraries(web-load PRIVATE springberry-client sb_wire PkgConfig::enet PkgConfig::openssl)

# Players with no scene, who join at once or walk in their thousands.
add_executable(join-crowd crowd.c joiner.c)
add_executable(walking-crowd walkers.c joiner.c)
foreach(crowd join-crowd walking-crowd)
  target_link_libraries(${crowd} PRIVATE springberry-client sb_secure PkgConfig::enet)
endforeach()

# The players of the `game` scenario, who take the bot's steps.
set(step_sources attempt.c creator_steps.c item_steps.c output.c script.c steps.c)
list(TRANSFORM step_sources PREPEND "${PROJECT_SOURCE_DIR}/client-sample/bot/")
add_executable(game-parties parties.c ${step_sources})
target_include_directories(game-parties PRIVATE "${PROJECT_SOURCE_DIR}/client-sample/bot")
target_link_libraries(game-parties PRIVATE springberry-client)
