#pragma once

#include <atomic>
#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace spectral {

// The calling thread and up to size - 1 helpers, which start when they are first needed.
class ThreadTeam {
 public:
  explicit ThreadTeam(int size) : size_(size) {}
  ~ThreadTeam();

  int size() const { return size_; }

  // Calls work(task, member) for each task, starting them in rising order; member is below size().
  // After a task throws no more are started, and the exception reaches the caller. Waking a helper takes
  // tens of microseconds, so pass worthSharing = false for less work than that.
  template <typename Work>
  void forEach(int taskCount, bool worthSharing, Work work) {
    if (worthSharing && size_ > 1 && taskCount > 1) return share(taskCount, work);
    for (int task = 0; task < taskCount; task++) work(task, 0);
  }

 private:
  void share(int taskCount, const std::function<void(int, int)>& work);
  void serve(int member);
  void drain(int member);

  const int size_;
  std::vector<std::thread> helpers_;
  std::mutex mutex_;
  std::condition_variable posted_, finished_;
  const std::function<void(int, int)>* work_ = nullptr;
  int taskCount_ = 0;
  std::atomic<int> nextTask_{0};
  int busyHelpers_ = 0;
  bool closing_ = false;
  std::exception_ptr failure_;
};

}  // namespace spectral
