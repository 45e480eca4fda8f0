# Run with -P: copies the README and docs/ of SOURCE into the folder COPY, with links that work once
# it is installed. TO_DATA and TO_INCLUDE lead from there to share/springberry and include.

cmake_minimum_required(VERSION 3.21)

file(REMOVE_RECURSE "${COPY}")
file(COPY "${SOURCE}/docs/" DESTINATION "${COPY}" NO_SOURCE_PERMISSIONS)

# The README moves in beside the pages, so its links are first made to read like theirs.
file(READ "${SOURCE}/README.md" text)
string(REGEX REPLACE "\\]\\(([^):#][^):]*)\\)" "](../\\1)" text "${text}")
string(REPLACE "](../docs/" "](" text "${text}")
file(WRITE "${COPY}/README.md" "${text}")

file(GLOB pages "${COPY}/*.md")
foreach(page IN LISTS pages)
  file(READ "${page}" text)
  string(REPLACE "](../README.md" "](README.md" text "${text}")
  string(REPLACE "](../deploy/worlds" "](<data>/worlds" text "${text}")
  string(REPLACE "](../client-sample/lib/include" "](<include>" text "${text}")
  # What is not installed is named rather than linked.
  string(REGEX REPLACE "\\[([^][]*)\\]\\(\\.\\./([^)]*)\\)" "\\1 (`\\2` in the source)" text "${text}")
  string(REPLACE "<data>" "${TO_DATA}" text "${text}")
  string(REPLACE "<include>" "${TO_INCLUDE}" text "${text}")
  file(WRITE "${page}" "${text}")
endforeach()
