// Stands among the devices for those that this machine lacks, and tells what to install.
#pragma once

#include "device/missing_tools.h"

class QToolButton;

namespace loopscope::views {

class Advisor;

/// A click puts the advice in the banner. Many machines do well without a driver, but none without a compiler, so
/// that lack is announced at once.
QToolButton* missingToolsButton(const std::vector<MissingTool>& missing, Advisor& advisor);

} // namespace loopscope::views
