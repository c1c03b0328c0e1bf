// What a page comes to on one machine.
#pragma once

#include "lesson/formula.h"
#include "lesson/lesson.h"
#include "transform/step.h"

namespace loopscope::lesson {

struct State {
    saved::Document document;
    std::vector<Step> steps;
    Values names; ///< For the formulas in the text: the machine's, and the sizes.
    int row = 0;  ///< The one to view.
};

Result<State> stateOf(const Setup& setup, const Machine& machine);

/// The best of that kind on this machine: a real device before a software one. Null if there is none.
const Device* deviceFor(DeviceKind kind, const std::vector<Device>& devices);
/// That there is none, and what to install.
Message absenceOf(DeviceKind kind);
DeviceKind kindOf(const Device& device);

} // namespace loopscope::lesson
