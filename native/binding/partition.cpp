#include <napi.h>

namespace binding {

void exportPartition(Napi::Env, Napi::Object) {}

}  // namespace binding
