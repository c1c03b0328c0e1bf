// The HTML report of what the window shows.
#pragma once

#include "ir/result.h"

#include <functional>

namespace loopscope::views {

class Document;

/// Call it on the GUI thread. It takes the enabled stages up to the shown one, with those of their figures on the
/// chosen devices that are up to date. The function that it returns may run on any thread, and outlive the document.
std::function<Result<std::string>()> reportMaker(const Document& document);

} // namespace loopscope::views
