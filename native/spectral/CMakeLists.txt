include(CheckCXXSourceCompiles)

file(GLOB spectral_sources CONFIGURE_DEPENDS *.cpp lanczos/*.cpp multilevel/*.cpp)
add_library(spectral STATIC ${spectral_sources} kernels/dispatch.cpp)
target_link_libraries(spectral PUBLIC kernel_settings)

function(add_spectral_kernels name)
  add_library(spectral_${name} OBJECT kernels/kernels.cpp)
  target_link_libraries(spectral_${name} PRIVATE kernel_settings)
  target_compile_definitions(spectral_${name} PRIVATE SPECTRAL_KERNEL_SET=${name}Kernels)
  target_compile_options(spectral_${name} PRIVATE ${ARGN})
  target_sources(spectral PRIVATE $<TARGET_OBJECTS:spectral_${name}>)
endfunction()

add_spectral_kernels(portable)

# The wider kernels use the vector types of GCC and Clang.
check_cxx_source_compiles("
  #if !defined(__x86_64__) || !defined(__GNUC__)
  #error
  #endif
  int main() { return __builtin_cpu_supports(\"avx512vl\"); }" SPECTRAL_X86_KERNELS)
if(SPECTRAL_X86_KERNELS)
  target_compile_definitions(spectral PRIVATE SPECTRAL_X86_KERNELS)
  add_spectral_kernels(avx2 -mavx2 -mfma -ffp-contract=fast)
  add_spectral_kernels(avx512 -mavx512f -mavx512vl -mfma -ffp-contract=fast)
endif()
