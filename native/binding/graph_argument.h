#pragma once

#include <napi.h>

#include <algorithm>

#include "binding/arguments.h"
#include "spectral/graph_check.h"

namespace binding {

// A private copy of a JavaScript Graph, so the caller may change or transfer its arrays meanwhile.
class GraphArgument {
 public:
  // Sums of two counts must fit in 32 bits.
  static constexpr int64_t maxVertexCount = 100'000'000;
  static constexpr int64_t maxEntryCount = 2'000'000'000;

  // Checks types and lengths, on the JavaScript thread.
  explicit GraphArgument(const Napi::Value& value) {
    const Napi::Object source = object(value, "graph");
    const size_t vertexCount = integerIn(source.Get("vertexCount"), "graph.vertexCount", 0, maxVertexCount);
    graph_.vertexCount = static_cast<spectral::Vertex>(vertexCount);
    copy(source, "offsets", vertexCount + 1, graph_.offsets);
    const size_t entryCount = integerIn(Napi::Number::New(value.Env(), graph_.offsets.back()),
                                        "the last of graph.offsets", 0, maxEntryCount);
    copy(source, "neighbors", entryCount, graph_.neighbors);
    if (!source.Get("weights").IsUndefined()) copy(source, "weights", entryCount, graph_.weights);
    if (!source.Get("vertexWeights").IsUndefined()) {
      copy(source, "vertexWeights", vertexCount, graph_.vertexWeights);
    }
  }

  spectral::Vertex vertexCount() const { return graph_.vertexCount; }

  // Checks the content and hands the copy over. It reads every edge, so it belongs in the background.
  spectral::WeightedGraph<double> takeChecked() {
    spectral::checkGraph(graph_);
    return std::move(graph_);
  }

 private:
  template <typename T>
  static void copy(const Napi::Object& source, const char* field, size_t size, spectral::Buffer<T>& target) {
    const Span<T> array = typedArray<T>(source.Get(field), (std::string("graph.") + field).c_str(), size);
    target.resize(size);
    std::copy_n(array.data, size, target.data());
  }

  spectral::WeightedGraph<double> graph_;
};

}  // namespace binding
