file(GLOB spectral_sources CONFIGURE_DEPENDS *.cpp)
add_library(spectral STATIC ${spectral_sources})
target_link_libraries(spectral PUBLIC kernel_settings)
