# Run with -P: writes PAGE from TEMPLATE, in which @COMMANDS@ becomes the --help of PROGRAM, of every
# subcommand that its help lists, and of those in MORE.

get_filename_component(name "${PROGRAM}" NAME)

function(append_help)
  execute_process(COMMAND "${PROGRAM}" ${ARGN} --help OUTPUT_VARIABLE help
                  COMMAND_ERROR_IS_FATAL ANY)
  string(REPLACE "\\" "\\e" roff "${help}")
  string(REPLACE "-" "\\-" roff "${roff}")
  string(REGEX REPLACE "\n([.'])" "\n\\\\&\\1" roff "${roff}")
  # A row of two columns becomes a tagged paragraph.
  string(REGEX REPLACE "\n  ([^ \n]+( [^ \n]+)*)  +([^\n]+)" "\n.TP\n\\\\fB\\1\\\\fR\n\\\\&\\3" roff
         "${roff}")
  string(REGEX REPLACE "\n\n+" "\n.PP\n" roff "${roff}")
  list(JOIN ARGN " " words)
  string(STRIP "${name} ${words}" title)
  string(APPEND COMMANDS ".SS \"${title}\"\n${roff}")

  if(help MATCHES "COMMAND --help" AND help MATCHES "\nCommands:((\n  [^\n]+)+)")
    string(REGEX MATCHALL "\n  [a-z-]+" rows "${CMAKE_MATCH_1}")
    foreach(row IN LISTS rows)
      string(STRIP "${row}" subcommand)
      append_help(${ARGN} ${subcommand})
    endforeach()
  endif()
  set(COMMANDS "${COMMANDS}" PARENT_SCOPE)
endfunction()

append_help()
foreach(subcommand IN LISTS MORE)
  append_help(${subcommand})
endforeach()
string(STRIP "${COMMANDS}" COMMANDS)
configure_file("${TEMPLATE}" "${PAGE}" @ONLY)
file(TOUCH "${PAGE}")
