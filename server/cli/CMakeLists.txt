# The `springberry` command.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS "*.[ch]")
add_executable(springberry ${sources})
target_link_libraries(springberry PRIVATE sb_export sb_host)
