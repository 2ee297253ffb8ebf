#pragma once

#include <atomic>
#include <stdexcept>

namespace spectral {

struct Stopped : std::runtime_error {
  Stopped() : std::runtime_error("The computation was stopped") {}
};

// Raised on one thread to end a computation on another, which polls it every few milliseconds.
class StopFlag {
 public:
  void raise() { raised_.store(true, std::memory_order_relaxed); }
  void throwIfRaised() const {
    if (raised_.load(std::memory_order_relaxed)) throw Stopped();
  }

 private:
  std::atomic<bool> raised_{false};
};

}  // namespace spectral
