#pragma once

#include <memory>
#include <utility>
#include <vector>

namespace spectral {

// Leaves new numbers unset, so memory that is sized by an upper bound costs nothing until it is used.
template <typename T>
struct UninitializedAllocator : std::allocator<T> {
  template <typename U>
  struct rebind {
    using other = UninitializedAllocator<U>;
  };
  UninitializedAllocator() = default;
  template <typename U>
  UninitializedAllocator(const UninitializedAllocator<U>&) {}

  template <typename U>
  void construct(U* place) {
    ::new (static_cast<void*>(place)) U;
  }
  template <typename U, typename... Arguments>
  void construct(U* place, Arguments&&... arguments) {
    ::new (static_cast<void*>(place)) U(std::forward<Arguments>(arguments)...);
  }
};

// A vector whose Buffer(size) and resize(size) do not write zeros.
template <typename T>
using Buffer = std::vector<T, UninitializedAllocator<T>>;

}  // namespace spectral
