# The page that browsers play in. npm builds it from client-sample/web, and it goes where the server
# looks for it: share/springberry/web, beside bin/.

option(SPRINGBERRY_PAGE "Build the page for browsers, which needs npm and clang" ON)

# Names what the page needs and this machine lacks, if anything.
function(page_lacks result)
  find_program(SPRINGBERRY_NPM npm)
  set(probe "${PROJECT_BINARY_DIR}/CMakeFiles/wasm_probe")
  file(WRITE "${probe}.c" "#include <math.h>\nint main(void) { return 0; }\n")
  execute_process(COMMAND clang --target=wasm32-wasi "${probe}.c" -o "${probe}.wasm"
                  RESULT_VARIABLE wasm_status OUTPUT_QUIET ERROR_QUIET)
  execute_process(COMMAND node -p process.versions.node OUTPUT_VARIABLE node_version ERROR_QUIET)
  if(NOT SPRINGBERRY_NPM OR NOT node_version VERSION_GREATER_EQUAL 18)
    set(${result} "npm, with Node.js 18 or later" PARENT_SCOPE)
  elseif(NOT wasm_status EQUAL 0)
    set(${result} "clang's wasm32-wasi target, with lld and wasi-libc" PARENT_SCOPE)
  endif()
endfunction()

if(NOT SPRINGBERRY_PAGE)
  message(STATUS "The page for browsers is left out: SPRINGBERRY_PAGE is off")
  return()
endif()
page_lacks(lacking)
if(lacking)
  add_custom_target(page ALL VERBATIM COMMAND "${CMAKE_COMMAND}" -E echo
                    "The page for browsers was left out: it needs ${lacking}")
  return()
endif()

# npm writes beside its sources, so each build folder works on a copy of its own.
set(PAGE_COPY "${PROJECT_BINARY_DIR}/page/client-sample/web")
set(page_source "${PROJECT_SOURCE_DIR}/client-sample/web")
set(page_output "${PROJECT_BINARY_DIR}/share/springberry/web")
set(page_script "${PROJECT_SOURCE_DIR}/cmake/BuildPage.cmake")

set(page_globs "${page_source}/*.json" "${page_source}/*js" "${page_source}/.*")
file(GLOB page_inputs CONFIGURE_DEPENDS LIST_DIRECTORIES false ${page_globs})
set(page_globs src page test examples)
list(TRANSFORM page_globs REPLACE ".+" "${page_source}/\\0/*")
file(GLOB_RECURSE page_folders CONFIGURE_DEPENDS ${page_globs} base/* protocol/motion/*)
# A file that is deleted changes this list, and no other input.
file(GENERATE OUTPUT page/inputs.txt CONTENT "${page_inputs};${page_folders}")

add_custom_command(
  OUTPUT "${PAGE_COPY}/node_modules/.package-lock.json"
  COMMAND "${CMAKE_COMMAND}" -E copy "${page_source}/package.json"
          "${page_source}/package-lock.json" "${PAGE_COPY}"
  COMMAND "${SPRINGBERRY_NPM}" --prefix "${PAGE_COPY}" ci --include=dev --ignore-scripts --no-audit
          --no-fund --loglevel=error
  DEPENDS "${page_source}/package.json" "${page_source}/package-lock.json"
  COMMENT "Fetching the page's libraries (-DSPRINGBERRY_PAGE=OFF builds without the page)"
  VERBATIM)
add_custom_command(
  OUTPUT "${page_output}/index.html"
  COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" "-DCOPY=${PAGE_COPY}"
          "-DOUTPUT=${page_output}" "-DNPM=${SPRINGBERRY_NPM}" -P "${page_script}"
  DEPENDS "${PAGE_COPY}/node_modules/.package-lock.json" "${PROJECT_BINARY_DIR}/page/inputs.txt"
          "${page_script}" ${page_inputs} ${page_folders}
  COMMENT "Building the page for browsers"
  VERBATIM)
add_custom_target(page ALL DEPENDS "${page_output}/index.html")
add_custom_target(page-lint COMMAND "${SPRINGBERRY_NPM}" run --silent lint
                  WORKING_DIRECTORY "${PAGE_COPY}" VERBATIM)
add_dependencies(page-lint page)

install(DIRECTORY "${page_output}" DESTINATION share/springberry COMPONENT server)
