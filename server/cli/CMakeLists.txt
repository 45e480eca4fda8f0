# The `springberry` command.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS "*.[ch]")
add_executable(springberry ${sources})
target_link_libraries(springberry PRIVATE sb_export sb_host sb_prove)
springberry_embed_folder(springberry STARTER_WORLD "${PROJECT_SOURCE_DIR}/deploy/worlds/starter")
