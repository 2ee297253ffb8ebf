file(GLOB partition_sources CONFIGURE_DEPENDS *.cpp)
add_library(partition STATIC ${partition_sources})
target_link_libraries(partition PUBLIC spectral)
