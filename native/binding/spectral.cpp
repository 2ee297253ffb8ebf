#include <napi.h>

namespace binding {

void exportSpectral(Napi::Env, Napi::Object) {}

}  // namespace binding
