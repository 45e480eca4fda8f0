# System libraries, each as an imported target, named PkgConfig::<name> if pkg-config finds it.

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

pkg_check_modules(uv REQUIRED IMPORTED_TARGET libuv)
pkg_check_modules(enet REQUIRED IMPORTED_TARGET libenet)
pkg_check_modules(sqlite REQUIRED IMPORTED_TARGET sqlite3>=3.37)
pkg_check_modules(json REQUIRED IMPORTED_TARGET json-c)
pkg_check_modules(expat REQUIRED IMPORTED_TARGET expat>=2.4)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(microhttpd REQUIRED IMPORTED_TARGET libmicrohttpd>=0.9.71)
pkg_check_modules(websockets REQUIRED IMPORTED_TARGET libwebsockets>=4.0)
pkg_check_modules(openssl REQUIRED IMPORTED_TARGET openssl>=3)
pkg_check_modules(zlib REQUIRED IMPORTED_TARGET zlib)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

# Without libpq, saves are only files. It has had pipelines since version 14.
if(SPRINGBERRY_POSTGRES)
  pkg_check_modules(pq IMPORTED_TARGET libpq>=14)
endif()

# msgpack-c renamed its package in version 6.
pkg_search_module(msgpack REQUIRED IMPORTED_TARGET msgpack-c msgpack)

# libgettextpo has no pkg-config file.
find_path(gettextpo_INCLUDE_DIR gettext-po.h REQUIRED)
find_library(gettextpo_LIBRARY gettextpo REQUIRED)
add_library(gettextpo::gettextpo UNKNOWN IMPORTED)
set_target_properties(gettextpo::gettextpo PROPERTIES IMPORTED_LOCATION "${gettextpo_LIBRARY}"
                      INTERFACE_INCLUDE_DIRECTORIES "${gettextpo_INCLUDE_DIR}")

# libcsv has no pkg-config file.
find_path(csv_INCLUDE_DIR csv.h REQUIRED)
find_library(csv_LIBRARY csv REQUIRED)
add_library(csv::csv UNKNOWN IMPORTED)
set_target_properties(csv::csv PROPERTIES IMPORTED_LOCATION "${csv_LIBRARY}"
                                          INTERFACE_INCLUDE_DIRECTORIES "${csv_INCLUDE_DIR}")
