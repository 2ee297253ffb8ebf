#include "dense/network.h"

#include <algorithm>
#include <utility>

#include "dense/instruction_sets.h"

namespace dense {
namespace {

// Large batches are predicted in slices whose activations stay in cache. Every block height divides this.
constexpr ptrdiff_t predictionSlice = 72;

}  // namespace

Network::Network(const Kernels& kernels, const std::vector<ptrdiff_t>& sizes)
    : kernels_(kernels),
      sizes_(sizes),
      prediction_{{kernels, sizes.front()}, {}},
      training_{{kernels, sizes.front()}, {}} {
  const auto padded = [&](ptrdiff_t size) {
    return (size + kernels.lanes - 1) / kernels.lanes * kernels.lanes;
  };
  for (size_t index = 0; index + 1 < sizes.size(); index++) {
    const ptrdiff_t height = padded(sizes[index]), width = padded(sizes[index + 1]);
    const Matrix zeros(height + 1, width), empty(0, width);
    layers_.push_back(
        {sizes[index], sizes[index + 1], height, {zeros, zeros, zeros}, Matrix(0, height), empty});
    prediction_.activations.push_back(empty);
    training_.activations.push_back(empty);
  }
}

ptrdiff_t Network::weightCount() const {
  ptrdiff_t count = 0;
  for (const Layer& layer : layers_) count += (layer.inputs + 1) * layer.outputs;
  return count;
}

void Network::predict(const float* inputs, ptrdiff_t rows, float* outputs) {
  for (ptrdiff_t row = 0; row < rows; row += predictionSlice) {
    const Factor& slice =
        prediction_.inputs.borrow(inputs + row * inputSize(), std::min(predictionSlice, rows - row));
    propagate(slice, prediction_, outputs + row * outputSize());
  }
}

void Network::forward(const float* inputs, ptrdiff_t rows, float* outputs) {
  pendingRows_ = 0;
  propagate(training_.inputs.copy(inputs, rows), training_, outputs);
  pendingRows_ = rows;
}

void Network::propagate(Factor inputs, Pass& pass, float* outputs) {
  const ptrdiff_t rows = inputs.rows;
  for (size_t index = 0; index < layers_.size(); index++) {
    Layer& layer = layers_[index];
    Matrix& weights = layer.parts[Weights];
    Matrix& activations = pass.activations[index];
    activations.growTo(rows);
    const bool isHidden = index + 1 < layers_.size();
    kernels_.affine(inputs, weights.padded(), weights.row(layer.biasRow), isHidden, activations.row(0));
    inputs = activations.factor(rows, layer.outputs);
  }
  kernels_.unpad(pass.activations.back().padded(), rows, outputSize(), outputs);
}

void Network::applyGradient(const float* outputGradient, const AdamStep& step) {
  const FlushDenormals flushDenormals;
  const ptrdiff_t rows = std::exchange(pendingRows_, 0);
  for (Layer& layer : layers_) layer.outputGradient.growTo(rows);
  kernels_.pad(outputGradient, rows, outputSize(), layers_.back().outputGradient.padded());
  for (size_t index = layers_.size() - 1; index > 0; index--) {
    Layer& layer = layers_[index];
    backpropagate(index, rows);
    descend(layer, transposed(training_.activations[index - 1].factor(rows, layer.inputs)), step);
  }
  descend(layers_.front(), training_.inputs.transposed(), step);
}

void Network::backpropagate(size_t index, ptrdiff_t rows) {
  Layer& layer = layers_[index];
  const Padded weights = layer.parts[Weights].padded();
  layer.transposedWeights.growTo(weights.width);
  kernels_.transpose(weights, layer.transposedWeights.padded());
  kernels_.backpropagate(layer.outputGradient.factor(rows, layer.outputs), layer.transposedWeights.padded(),
                         training_.activations[index - 1].row(0), layers_[index - 1].outputGradient.row(0));
}

void Network::descend(Layer& layer, const Factor& transposedInputs, const AdamStep& step) {
  const Padded gradient = layer.outputGradient.padded();
  kernels_.descend(transposedInputs, gradient, step, layer.from(0));
  // The bias is the weight of an input that is always one.
  const float one = 1;
  const Factor ones{1, transposedInputs.columns, &one, 0, 0, nullptr, nullptr};
  kernels_.descend(ones, gradient, step, layer.from(layer.biasRow));
}

void Network::copyWeightsFrom(const Network& source) {
  for (size_t index = 0; index < layers_.size(); index++) {
    layers_[index].parts[Weights] = source.layers_[index].parts[Weights];
  }
}

void Network::read(Part part, float* flat) {
  for (Layer& layer : layers_) {
    kernels_.unpad(layer.parts[part].padded(), layer.inputs, layer.outputs, flat);
    flat += layer.inputs * layer.outputs;
    kernels_.unpad(layer.parts[part].from(layer.biasRow), 1, layer.outputs, flat);
    flat += layer.outputs;
  }
}

void Network::write(Part part, const float* flat) {
  for (Layer& layer : layers_) {
    kernels_.pad(flat, layer.inputs, layer.outputs, layer.parts[part].padded());
    flat += layer.inputs * layer.outputs;
    kernels_.pad(flat, 1, layer.outputs, layer.parts[part].from(layer.biasRow));
    flat += layer.outputs;
  }
}

}  // namespace dense
