#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include "partition/types.h"

namespace partition {

// A bucket queue for real gains. Buckets widen with the gain, as the spacing of floats does, so any
// weights fit. The newest entry of a bucket leaves first, which keeps a run of moves in one place.
// Entries are never updated: push again, and let `best` skip what is out of date.
class GainQueue {
 public:
  static constexpr Vertex noVertex = -1;

  // Gains much smaller than `unit` count as zero.
  void reset(double unit) {
    scale_ = 1 / unit;
    std::fill_n(heads_.begin(), top_ + 1, 0);
    entries_.resize(1);
    top_ = 0;
  }

  void push(Vertex v, double gain) {
    const int32_t bucket = bucketOf(gain);
    entries_.push_back({gain, v, heads_[bucket]});
    heads_[bucket] = static_cast<int32_t>(entries_.size()) - 1;
    top_ = std::max(top_, bucket);
  }

  // The vertex of highest gain for which isCurrent(vertex, gain) holds.
  template <typename IsCurrent>
  Vertex best(IsCurrent isCurrent) {
    for (; top_ > 0; top_--) {
      for (int32_t& head = heads_[top_]; head != 0; head = entries_[head].next) {
        if (isCurrent(entries_[head].vertex, entries_[head].gain)) return entries_[head].vertex;
      }
    }
    return noVertex;
  }

 private:
  struct Entry {
    double gain;
    Vertex vertex;
    int32_t next;
  };
  static constexpr int32_t bucketsPerSign = 127;
  static constexpr double largestMagnitude = 65000;  // falls in the last bucket

  // Eight buckets for each doubling: the exponent and three bits of the mantissa.
  int32_t bucketOf(double gain) const {
    constexpr int32_t bitsOfOne = 0x3f800000;
    const float magnitude = 1 + static_cast<float>(std::min(largestMagnitude, std::fabs(gain) * scale_));
    int32_t bits;
    std::memcpy(&bits, &magnitude, sizeof bits);
    const int32_t step = (bits - bitsOfOne) >> 20;
    return bucketsPerSign + 1 + (gain < 0 ? -step : step);
  }

  Buffer<Entry> entries_{Entry{}};  // entry 0 ends every list
  std::array<int32_t, 2 * bucketsPerSign + 2> heads_{};
  int32_t top_ = 0;
  double scale_ = 1;
};

}  // namespace partition
