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

file(GLOB_RECURSE pages RELATIVE "${COPY}" "${COPY}/*.md")
foreach(page IN LISTS pages)
  # `up` leads from the page to the top of the manual.
  string(REGEX REPLACE "[^/]+$" "" up "${page}")
  string(REGEX REPLACE "[^/]+" ".." up "${up}")
  file(READ "${COPY}/${page}" text)
  string(REPLACE "](${up}../" "](<source>/" text "${text}")
  string(REPLACE "<source>/README.md" "${up}README.md" text "${text}")
  string(REPLACE "<source>/deploy/worlds" "${up}${TO_DATA}/worlds" text "${text}")
  string(REPLACE "<source>/protocol/vectors" "${up}${TO_DATA}/vectors" text "${text}")
  string(REPLACE "<source>/client-sample/lib/include" "${up}${TO_INCLUDE}" text "${text}")
  # What is not installed is named rather than linked.
  string(REGEX REPLACE "\\[([^][]*)\\]\\(<source>/([^)]*)\\)" "\\1 (`\\2` in the source)" text "${text}")
  file(WRITE "${COPY}/${page}" "${text}")
endforeach()
