add_library(dense INTERFACE)
target_link_libraries(dense INTERFACE kernel_settings)
