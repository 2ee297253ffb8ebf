#pragma once

#include <napi.h>

#include <cmath>
#include <cstdint>
#include <string>

namespace binding {

template <typename T>
struct ArrayKind;
template <>
struct ArrayKind<float> {
  static constexpr napi_typedarray_type type = napi_float32_array;
  static constexpr const char* name = "Float32Array";
};
template <>
struct ArrayKind<double> {
  static constexpr napi_typedarray_type type = napi_float64_array;
  static constexpr const char* name = "Float64Array";
};
template <>
struct ArrayKind<int32_t> {
  static constexpr napi_typedarray_type type = napi_int32_array;
  static constexpr const char* name = "Int32Array";
};

// The memory of a JavaScript typed array. It is valid until control returns to JavaScript.
template <typename T>
struct Span {
  T* data;
  size_t size;
  T* begin() const { return data; }
  T* end() const { return data + size; }
};

// Checks the element type, which As<Float64Array>() does not.
template <typename T>
Span<T> typedArray(const Napi::Value& value, const char* name, size_t minimumSize = 0) {
  napi_typedarray_type type;
  size_t size;
  void* data;
  if (napi_get_typedarray_info(value.Env(), value, &type, &size, &data, nullptr, nullptr) != napi_ok ||
      type != ArrayKind<T>::type) {
    throw Napi::TypeError::New(value.Env(), std::string(name) + " must be of type " + ArrayKind<T>::name);
  }
  if (size < minimumSize) {
    throw Napi::RangeError::New(value.Env(), std::string(name) + " must hold " + std::to_string(minimumSize) +
                                                 " numbers, but holds " + std::to_string(size));
  }
  return {static_cast<T*>(data), size};
}

inline double finiteNumber(const Napi::Value& value, const char* name) {
  const double number = value.IsNumber() ? value.As<Napi::Number>().DoubleValue() : NAN;
  if (!std::isfinite(number)) {
    throw Napi::TypeError::New(value.Env(), std::string(name) + " must be a finite number");
  }
  return number;
}

inline int64_t integerIn(const Napi::Value& value, const char* name, int64_t lowest, int64_t highest) {
  const double number = finiteNumber(value, name);
  if (number != std::floor(number) || number < lowest || number > highest) {
    throw Napi::RangeError::New(value.Env(), std::string(name) + " must be a whole number from " +
                                                 std::to_string(lowest) + " to " + std::to_string(highest));
  }
  return static_cast<int64_t>(number);
}

inline Napi::Object object(const Napi::Value& value, const char* name) {
  if (!value.IsObject()) throw Napi::TypeError::New(value.Env(), std::string(name) + " must be an object");
  return value.As<Napi::Object>();
}

}  // namespace binding
