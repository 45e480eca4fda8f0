pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

# springberry_suite(<folder> LINKS <target>...)
#
# Each test_*.c in <folder> is one cmocka program. The folder's other sources are its fixtures.
function(springberry_suite folder)
  cmake_parse_arguments(PARSE_ARGV 1 SUITE "" "" LINKS)
  string(REPLACE "/" "_" suite "${folder}")
  file(GLOB programs CONFIGURE_DEPENDS "${folder}/test_*.c")
  file(GLOB fixtures CONFIGURE_DEPENDS "${folder}/*.c")
  list(FILTER fixtures EXCLUDE REGEX "/test_[^/]*$")

  add_library(${suite} STATIC "${CMAKE_CURRENT_SOURCE_DIR}/test.h" ${fixtures})
  set_target_properties(${suite} PROPERTIES LINKER_LANGUAGE C)
  target_link_libraries(${suite} PUBLIC ${SUITE_LINKS} PkgConfig::cmocka)
  target_compile_definitions(${suite} PUBLIC SOURCE_ROOT="${PROJECT_SOURCE_DIR}")

  foreach(source IN LISTS programs)
    get_filename_component(name "${source}" NAME_WE)
    string(REGEX REPLACE "^test_" "${suite}_" name "${name}")
    add_executable(${name} "${source}")
    target_link_libraries(${name} PRIVATE ${suite})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 300)
  endforeach()
endfunction()

springberry_suite(unit/base LINKS sb_base)
springberry_suite(unit/motion LINKS sb_motion)
springberry_suite(unit/names LINKS sb_names)
springberry_suite(unit/wire LINKS sb_wire)
springberry_suite(unit/secure LINKS sb_secure)
springberry_suite(unit/vectors LINKS springberry-client sb_secure PkgConfig::json)
springberry_suite(unit/persistence LINKS sb_persistence)
target_link_options(unit_persistence_older_saves PRIVATE "LINKER:--wrap=SAVE_SCHEMA")
target_link_options(unit_persistence_postgres PRIVATE "LINKER:--wrap=PQpipelineSync")
springberry_suite(unit/content LINKS sb_sim)
springberry_suite(unit/prove LINKS sb_prove)
springberry_suite(unit/net LINKS sb_net)
add_library(static_enet_stand_in STATIC unit/net/static_enet/unix.c)
target_link_libraries(unit_net_static_enet PRIVATE static_enet_stand_in)
springberry_suite(unit/host LINKS sb_host)
springberry_suite(unit/client LINKS springberry-client sb_secure PkgConfig::enet)
springberry_suite(unit/scene LINKS sb_base springberry-client m)
target_sources(unit_scene PRIVATE ../client-sample/play/scene/camera.c
                                  ../client-sample/play/scene/depth.c)
if(TARGET sb_play)
  springberry_suite(unit/play LINKS sb_play)
  add_executable(play-with-gamepads ../client-sample/play/main.c e2e/virtual_gamepads.c)
  target_link_libraries(play-with-gamepads PRIVATE sb_play)
  target_link_options(play-with-gamepads PRIVATE "LINKER:--wrap=SDL_PollEvent")
endif()
springberry_suite(unit/relay LINKS springberry-client sb_host PkgConfig::enet)
target_link_options(unit_relay PUBLIC
    "LINKER:--wrap=store_load,--wrap=store_commit,--wrap=store_claim,--wrap=store_poll"
    "LINKER:--wrap=cipher_seal,--wrap=clock_hold_steady")
springberry_suite(rules LINKS sb_sim)
target_link_libraries(rules_moves PRIVATE sb_prove)
target_link_libraries(rules_solving PRIVATE sb_prove)
target_link_libraries(rules_searched PRIVATE sb_prove)
target_link_libraries(rules_search PRIVATE sb_prove)
target_link_options(rules_allocation PRIVATE "LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc")
target_link_libraries(rules_regions PRIVATE sb_prove)
target_link_libraries(rules_sprites PRIVATE springberry-client sb_secure PkgConfig::enet)
target_link_libraries(rules_reasoning PRIVATE sb_prove)
target_link_libraries(rules_locks PRIVATE sb_prove)
target_link_libraries(rules_sound_reasoning PRIVATE sb_prove)

add_subdirectory(fuzz)

# The packaging test builds this itself. The target gives the linters its compile command.
add_executable(consumer EXCLUDE_FROM_ALL e2e/consumers/game.c)
target_link_libraries(consumer PRIVATE client)
target_include_directories(consumer PRIVATE "${PROJECT_SOURCE_DIR}/client-sample/lib/include")

# The system's Python comes first, since that is the one with the distribution's packages.
find_program(SPRINGBERRY_PYTHON python3 HINTS /usr/bin REQUIRED)

# These tests mostly wait for the game's clock, so more of them run at once than there are cores.
add_test(NAME e2e
         COMMAND "${SPRINGBERRY_PYTHON}" -B -m pytest -q -n 6 -p no:cacheprovider tests/e2e
         WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
set_tests_properties(e2e PROPERTIES
                     ENVIRONMENT "SPRINGBERRY_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}"
                     COST 1000 TIMEOUT 900)

if(PAGE_COPY)
  add_test(NAME web COMMAND "${SPRINGBERRY_NPM}" test WORKING_DIRECTORY "${PAGE_COPY}")
  set(environment "SPRINGBERRY_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}"
                  "NODE_OPTIONS=--require \"${CMAKE_CURRENT_SOURCE_DIR}/old_node.cjs\"")
  set_tests_properties(web PROPERTIES ENVIRONMENT "${environment}" COST 900 TIMEOUT 300)
endif()

# The longest start first, so that none is left to run alone at the end.
set_tests_properties(rules_random_play rules_solving unit_prove_traps unit_persistence_power_cut
                     PROPERTIES COST 500)
