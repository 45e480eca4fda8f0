# Each fuzz_*.c is a libFuzzer target. In an ordinary build it is linked with replay.c instead, and
# is a test that its corpus, which includes everything that fuzzing has found, does no harm.

option(SPRINGBERRY_FUZZ "Link the fuzz targets with libFuzzer; needs clang" OFF)

file(GLOB targets CONFIGURE_DEPENDS "fuzz_*.c")
foreach(source IN LISTS targets)
  get_filename_component(name "${source}" NAME_WE)
  add_executable(${name} "${source}")
  target_link_libraries(${name} PRIVATE sb_host sb_export springberry-client)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  if(SPRINGBERRY_FUZZ)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  else()
    target_sources(${name} PRIVATE replay.c)
    string(REPLACE "fuzz_" "${CMAKE_CURRENT_SOURCE_DIR}/corpus/" corpus "${name}")
    add_test(NAME ${name} COMMAND ${name} "${corpus}")
  endif()
  list(APPEND fuzzers ${name})
endforeach()
add_custom_target(fuzzers DEPENDS ${fuzzers})

# These parsers belong to programs, not to libraries.
set(cli "${PROJECT_SOURCE_DIR}/server/cli")
target_sources(fuzz_settings PRIVATE ${cli}/options.c ${cli}/settings.c)
set(bot "${PROJECT_SOURCE_DIR}/client-sample/bot")
target_sources(fuzz_bot_script PRIVATE ${bot}/attempt.c ${bot}/creator_steps.c ${bot}/item_steps.c
                                       ${bot}/output.c ${bot}/script.c ${bot}/steps.c)
target_link_options(fuzz_bot_script PRIVATE "LINKER:--wrap=output_complaint")
