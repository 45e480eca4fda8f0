# The window. It is left out when SDL is missing, so that the server builds anywhere.

set(window_needs sdl2>=2.0.18 SDL2_ttf>=2.20 SDL2_image>=2.6 SDL2_mixer>=2.6 fontconfig fribidi
                 harfbuzz)
pkg_check_modules(sdl QUIET IMPORTED_TARGET GLOBAL ${window_needs})
if(NOT sdl_FOUND)
  list(JOIN window_needs ", " window_needs)
  message(STATUS "Skipping springberry-play: it needs ${window_needs}")
  return()
endif()

add_executable(art-table "${PROJECT_SOURCE_DIR}/cmake/art_table.c")
target_link_libraries(art-table PRIVATE sb_content)
set_target_properties(art-table PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
add_custom_command(OUTPUT pack.c COMMAND art-table pack.c DEPENDS art-table)
set_source_files_properties("${CMAKE_CURRENT_BINARY_DIR}/pack.c"
                            PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)

file(GLOB_RECURSE play_sources CONFIGURE_DEPENDS *.[ch])
list(FILTER play_sources EXCLUDE REGEX "/main\\.c$")
add_library(sb_play STATIC ${play_sources} pack.c)
target_link_libraries(sb_play PUBLIC springberry-client PkgConfig::sdl m)
target_include_directories(sb_play PUBLIC "${PROJECT_SOURCE_DIR}")

add_executable(springberry-play main.c)
target_link_libraries(springberry-play PRIVATE sb_play)
