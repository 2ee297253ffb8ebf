#include <napi.h>

namespace binding {

void exportDense(Napi::Env env, Napi::Object exports);
void exportSpectral(Napi::Env env, Napi::Object exports);
void exportPartition(Napi::Env env, Napi::Object exports);

}  // namespace binding

static Napi::Object initialize(Napi::Env env, Napi::Object exports) {
  exports["version"] = PACKAGE_VERSION;
  binding::exportDense(env, exports);
  binding::exportSpectral(env, exports);
  binding::exportPartition(env, exports);
  return exports;
}

NODE_API_MODULE(spectral_hdqn, initialize)
