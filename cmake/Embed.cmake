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

# springberry_embed_folder(<target> <symbol> <folder>)
#
# Compiles every file under <folder> into <target> as `const EmbeddedFile <symbol>[]`. The assembler
# includes the bytes, since a compiler takes long over megabytes of numbers.
function(springberry_embed_folder target symbol folder)
  file(GLOB_RECURSE paths CONFIGURE_DEPENDS RELATIVE "${folder}" "${folder}/*")
  set(text "#include \"base/embedded.h\"\n")
  set(rows "")
  set(files "")
  foreach(path IN LISTS paths)
    list(LENGTH files number)
    list(APPEND files "${folder}/${path}")
    set(name "${symbol}_${number}")
    string(APPEND text
           "__asm__(\".pushsection .rodata; ${name}: .incbin \\\"${folder}/${path}\\\"; "
           "${name}_END: .byte 0; .popsection\");\n"
           "__attribute__((visibility(\"hidden\"))) extern const char ${name}[], ${name}_END[];\n")
    string(APPEND rows "{\"${path}\", ${name}, ${name}_END},\n")
  endforeach()
  set(source "${CMAKE_CURRENT_BINARY_DIR}/embedded/${symbol}.c")
  file(CONFIGURE OUTPUT "${source}" CONTENT "${text}const EmbeddedFile ${symbol}[] = {\n${rows}{0}};\n"
       @ONLY)
  # Link-time optimisation could part the table from the labels that it refers to.
  set_source_files_properties("${source}" PROPERTIES OBJECT_DEPENDS "${files}"
                                                     COMPILE_OPTIONS -fno-lto)
  target_sources(${target} PRIVATE "${source}")
endfunction()
