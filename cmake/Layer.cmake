# springberry_layer(<name> <folder> [LINKS <target>...])
#
# Makes the static library sb_<name> from every source under <folder>. Headers are included by
# their path from the repository's root, so an include shows which layer it reaches into.
function(springberry_layer name folder)
  cmake_parse_arguments(PARSE_ARGV 2 LAYER "" "" LINKS)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${folder}/*.[ch]")
  add_library(sb_${name} STATIC ${sources})
  set_target_properties(sb_${name} PROPERTIES LINKER_LANGUAGE C)
  target_include_directories(sb_${name} PUBLIC "${PROJECT_SOURCE_DIR}")
  target_link_libraries(sb_${name} PUBLIC ${LAYER_LINKS})
endfunction()
