#pragma once

#include <napi.h>

#include <algorithm>
#include <memory>
#include <new>
#include <optional>
#include <type_traits>
#include <utility>

#include "spectral/stop_flag.h"

namespace binding {

template <typename Work, typename Convert>
class Job : public Napi::AsyncWorker {
 public:
  Job(Napi::Env env, Work work, Convert convert)
      : AsyncWorker(env, "spectral-hdqn"),
        outcome(env),
        work_(std::move(work)),
        convert_(std::move(convert)) {}

  const Napi::Promise::Deferred outcome;
  const std::shared_ptr<spectral::StopFlag> stop = std::make_shared<spectral::StopFlag>();

 private:
  void Execute() override {
    try {
      stop->throwIfRaised();
      result_.emplace(work_(*stop));
    } catch (const std::bad_alloc&) {
      SetError("There is not enough memory for this graph");
    }
  }

  void OnOK() override {
    try {
      outcome.Resolve(convert_(Env(), *result_));
    } catch (const Napi::Error& error) {
      OnError(error);
    }
  }

  void OnError(const Napi::Error& error) override { outcome.Reject(error.Value()); }

  Work work_;
  Convert convert_;
  std::optional<std::invoke_result_t<Work&, const spectral::StopFlag&>> result_;
};

// Runs work(stopFlag) on the thread pool, then convert(env, result) on the JavaScript thread, and returns
// a NativeJob (job.d.ts). The work must own all that it reads. What it throws rejects the promise.
template <typename Work, typename Convert>
Napi::Object startJob(Napi::Env env, Work work, Convert convert) {
  auto job = std::make_unique<Job<Work, Convert>>(env, std::move(work), std::move(convert));
  Napi::Object handle = Napi::Object::New(env);
  handle["result"] = job->outcome.Promise();
  handle["stop"] = Napi::Function::New(env, [stop = job->stop](const Napi::CallbackInfo&) { stop->raise(); });
  job.release()->Queue();
  return handle;
}

template <typename Container>
auto toTypedArray(Napi::Env env, const Container& numbers) {
  auto array = Napi::TypedArrayOf<typename Container::value_type>::New(env, numbers.size());
  std::copy(numbers.begin(), numbers.end(), array.Data());
  return array;
}

}  // namespace binding
