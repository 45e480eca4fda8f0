# A game's own project, built by test_packaging.py against an installed library.
cmake_minimum_required(VERSION 3.21)
project(Game LANGUAGES CXX)

find_package(Springberry 0.1 REQUIRED)

foreach(library client client_static)
  add_executable(game_${library} game.cpp)
  target_compile_options(game_${library} PRIVATE -Wall -Wextra -Wpedantic -Werror)
  target_link_libraries(game_${library} PRIVATE Springberry::${library})
endforeach()
