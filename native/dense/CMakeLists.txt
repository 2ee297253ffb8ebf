include(CheckCXXSourceCompiles)

add_library(dense STATIC network.cpp input_batch.cpp instruction_sets.cpp kernels_portable.cpp)
target_link_libraries(dense PUBLIC kernel_settings)

# Asks the compiler, since CMAKE_SYSTEM_PROCESSOR names the host when macOS cross-compiles.
check_cxx_source_compiles("
  #if !defined(__x86_64__) && !defined(_M_X64)
  #error
  #endif
  int main() {}" DENSE_X86_64)

if(DENSE_X86_64)
  target_compile_definitions(dense PRIVATE DENSE_X86_64)
  target_sources(dense PRIVATE kernels_avx2.cpp kernels_avx512.cpp)
  if(MSVC)
    set_source_files_properties(kernels_avx2.cpp PROPERTIES COMPILE_OPTIONS /arch:AVX2)
    set_source_files_properties(kernels_avx512.cpp PROPERTIES COMPILE_OPTIONS /arch:AVX512)
  else()
    set_source_files_properties(kernels_avx2.cpp PROPERTIES COMPILE_OPTIONS "-mavx2;-mfma")
    set_source_files_properties(kernels_avx512.cpp PROPERTIES COMPILE_OPTIONS "-mavx512f;-mfma")
  endif()
endif()
