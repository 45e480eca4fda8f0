# cmake -DROOT=<checkout> -DCOPY=<folder> -DOUTPUT=<folder> -DNPM=<program> -P BuildPage.cmake
#
# Renews COPY, which already has its node_modules, from client-sample/web, and builds the page there.
cmake_minimum_required(VERSION 3.21)

file(GLOB stale "${COPY}/*")
list(REMOVE_ITEM stale "${COPY}/node_modules")
file(REMOVE_RECURSE ${stale})
file(COPY "${ROOT}/client-sample/web/" DESTINATION "${COPY}"
     PATTERN node_modules EXCLUDE PATTERN dist EXCLUDE)

# The build and the tests reach these by relative paths.
foreach(folder base deploy docs protocol tests)
  file(CREATE_LINK "${ROOT}/${folder}" "${COPY}/../../${folder}" SYMBOLIC)
endforeach()

execute_process(COMMAND "${NPM}" run --silent build WORKING_DIRECTORY "${COPY}"
                COMMAND_ERROR_IS_FATAL ANY)

file(REMOVE_RECURSE "${OUTPUT}")
file(COPY "${COPY}/dist/page/" DESTINATION "${OUTPUT}")
file(TOUCH "${OUTPUT}/index.html")
