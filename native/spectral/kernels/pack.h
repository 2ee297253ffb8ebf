#pragma once

// Short vectors of numbers. Everything here has internal linkage: see kernels.h.

#include <cstddef>
#include <utility>

#include "spectral/kernels/kernels.h"

#ifdef __GNUC__
#define SPECTRAL_INLINE inline __attribute__((always_inline))
#define SPECTRAL_UNROLL _Pragma("GCC unroll 4")
#else
#define SPECTRAL_INLINE __forceinline
#define SPECTRAL_UNROLL
#endif

namespace spectral {
namespace {

#if defined(__AVX512F__)
constexpr int registerBytes = 64, registerCount = 32;
#elif defined(__AVX2__)
constexpr int registerBytes = 32, registerCount = 16;
#else
constexpr int registerBytes = 16, registerCount = 16;
#endif

#ifdef __GNUC__
template <typename Real, int Size>
struct Register {
  typedef Real Type __attribute__((vector_size(Size * sizeof(Real))));
  typedef Type Unaligned __attribute__((aligned(sizeof(Real))));
};
template <typename Real, int Size>
constexpr bool fitsRegister = Size * sizeof(Real) <= registerBytes;
#else
template <typename Real, int Size>
struct Register {
  using Type = Real;
  using Unaligned = Real;
};
template <typename Real, int Size>
constexpr bool fitsRegister = Size == 1;
#endif

// What no register holds is made of two halves.
template <typename Real, int Size, bool = fitsRegister<Real, Size>>
struct Pack {
  using Half = Pack<Real, Size / 2>;
  Half low, high;

  SPECTRAL_INLINE static Pack load(const Real* from) {
    return {Half::load(from), Half::load(from + Size / 2)};
  }
  SPECTRAL_INLINE static Pack repeat(const Real* row) { return load(row); }
  SPECTRAL_INLINE Pack sumOfRows() const { return *this; }
  SPECTRAL_INLINE void store(Real* to) const { low.store(to), high.store(to + Size / 2); }
  SPECTRAL_INLINE Pack operator+(const Pack& other) const { return {low + other.low, high + other.high}; }
  SPECTRAL_INLINE Pack operator-(const Pack& other) const { return {low - other.low, high - other.high}; }
  SPECTRAL_INLINE Pack operator*(const Pack& other) const { return {low * other.low, high * other.high}; }
  SPECTRAL_INLINE Pack operator*(Real factor) const { return {low * factor, high * factor}; }

  template <int Mask>
  SPECTRAL_INLINE Pack swapped() const {
    if constexpr (Mask == Size / 2) {
      return {high, low};
    } else {
      return {low.template swapped<Mask>(), high.template swapped<Mask>()};
    }
  }
};

template <typename Real, int Size>
struct Pack<Real, Size, true> {
  using Lanes = typename Register<Real, Size>::Type;
  Lanes lanes;

  SPECTRAL_INLINE static Pack load(const Real* from) {
    return {*reinterpret_cast<const typename Register<Real, Size>::Unaligned*>(from)};
  }
  // Copies of one row of a panel.
  SPECTRAL_INLINE static Pack repeat(const Real* row) {
    return repeat(row, std::make_index_sequence<Size>());
  }
  SPECTRAL_INLINE void store(Real* to) const {
    *reinterpret_cast<typename Register<Real, Size>::Unaligned*>(to) = lanes;
  }
  SPECTRAL_INLINE Pack operator+(const Pack& other) const { return {lanes + other.lanes}; }
  SPECTRAL_INLINE Pack operator-(const Pack& other) const { return {lanes - other.lanes}; }
  SPECTRAL_INLINE Pack operator*(const Pack& other) const { return {lanes * other.lanes}; }
  SPECTRAL_INLINE Pack operator*(Real factor) const { return {lanes * factor}; }

  // Lane i of the result is lane i ^ Mask, for a Mask of 1 or 2.
  template <int Mask>
  SPECTRAL_INLINE Pack swapped() const {
    return swapped<Mask>(std::make_index_sequence<Size>());
  }

  SPECTRAL_INLINE Pack<Real, panelWidth> sumOfRows() const {
    if constexpr (Size == panelWidth) {
      return *this;
    } else {
      constexpr auto half = std::make_index_sequence<Size / 2>();
      return (part<0>(half) + part<Size / 2>(half)).sumOfRows();
    }
  }

 private:
  template <int First, size_t... Lane>
  SPECTRAL_INLINE Pack<Real, sizeof...(Lane)> part(std::index_sequence<Lane...>) const {
    return {typename Register<Real, sizeof...(Lane)>::Type{lanes[First + Lane]...}};
  }
  template <size_t... Lane>
  SPECTRAL_INLINE static Pack repeat(const Real* row, std::index_sequence<Lane...>) {
    return {Lanes{row[Lane % panelWidth]...}};
  }
  template <int Mask, size_t... Lane>
  SPECTRAL_INLINE Pack swapped(std::index_sequence<Lane...>) const {
    return {Lanes{lanes[Lane ^ Mask]...}};
  }
};

SPECTRAL_INLINE void prefetch([[maybe_unused]] const void* address, [[maybe_unused]] ptrdiff_t bytesAhead) {
#ifdef __GNUC__
  __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<uintptr_t>(address) + bytesAhead));
#endif
}

// One row of a panel.
template <typename Real>
using Row = Pack<Real, panelWidth>;

// The numbers in as many whole rows as fill a register.
template <typename Real>
constexpr int wideSize = registerBytes / sizeof(Real) > panelWidth ? registerBytes / sizeof(Real)
                                                                   : panelWidth;

template <typename Real>
SPECTRAL_INLINE Real* rowOf(Real* panel, ptrdiff_t row) {
  return panel + row * panelWidth;
}

template <typename Real>
SPECTRAL_INLINE Row<Real> loadRow(const Real* panel, ptrdiff_t row) {
  return Row<Real>::load(rowOf(panel, row));
}

// Adds each column of the rows in `pack` to its entry of `sums`.
template <typename Real, int Size>
SPECTRAL_INLINE void addColumns(const Pack<Real, Size>& pack, double* sums) {
  Real lanes[panelWidth];
  pack.sumOfRows().store(lanes);
  for (int column = 0; column < panelWidth; column++) sums[column] += lanes[column];
}

}  // namespace
}  // namespace spectral
