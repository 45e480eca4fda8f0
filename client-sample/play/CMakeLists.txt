# The window. It is left out when SDL is missing, so that the server builds anywhere.

pkg_check_modules(sdl QUIET IMPORTED_TARGET GLOBAL sdl2>=2.0.18 SDL2_ttf>=2.0.18)
if(NOT sdl_FOUND)
  message(STATUS "Skipping springberry-play: it needs SDL2 and SDL2_ttf, 2.0.18 or later")
  return()
endif()

file(GLOB_RECURSE play_sources CONFIGURE_DEPENDS *.[ch])
list(FILTER play_sources EXCLUDE REGEX "/main\\.c$")
add_library(sb_play STATIC ${play_sources})
target_link_libraries(sb_play PUBLIC springberry-client PkgConfig::sdl m)
target_include_directories(sb_play PUBLIC "${PROJECT_SOURCE_DIR}")

add_executable(springberry-play main.c)
target_link_libraries(springberry-play PRIVATE sb_play)
