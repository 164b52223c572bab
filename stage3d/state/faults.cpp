#include "stage3d/state/faults.h"

#include <algorithm>

#include "stage3d/state/errors.h"

namespace s3dref::stage3d {
namespace {

constexpr std::array kFaultOrder = {
    3698, 3746, 3692, 3777, 3728, 3729,                                      // targets
    3600, 3601, 3602, 3603,                                                  // program and indices
    3604, 3605, 3754, 3763, 3663, 3695, 3697, 3713, 3700, 3753, 3755, 3778,  // samplers
    3607, 3608, 3609, 3610, 3611, 3785, 3792,                                // streams
    3706, 3774, 3776,                                                        // outputs
};

}  // namespace

void Faults::note(int number, const char* cause, std::array<int, 3> arguments) {
  if (first_ && std::ranges::find(kFaultOrder, first_->number) <= std::ranges::find(kFaultOrder, number))
    return;
  first_ = {number, cause, arguments};
}

Stage3DError Faults::first() const {
  const auto& [a, b, c] = first_->arguments;
  return flashError(first_->number, first_->cause, {a, b, c});
}

}  // namespace s3dref::stage3d
