# springberry_embed(<target> <symbol> <file>)
#
# Compiles a text file into <target> as `const unsigned char <symbol>[]`, terminated by a NUL.
function(springberry_embed target symbol file)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
  file(READ "${file}" hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1,\n" bytes "${hex}")
  set(source "${CMAKE_CURRENT_BINARY_DIR}/embedded/${symbol}.c")
  file(CONFIGURE OUTPUT "${source}" CONTENT "const unsigned char ${symbol}[] = {\n${bytes}0};\n")
  target_sources(${target} PRIVATE "${source}")
endfunction()
