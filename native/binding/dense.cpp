#include <napi.h>

namespace binding {

void exportDense(Napi::Env, Napi::Object) {}

}  // namespace binding
