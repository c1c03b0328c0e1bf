// What an export's functions and files may be called.
#pragma once

#include "export/export.h"

namespace loopscope::exporting {

bool isKeywordOfCpp(const std::string& word);

/// The wished name, or the default if that is empty. A wish that C, CMake or the C library stands against fails with
/// Kind::Input; the default then gives way, with a note.
std::string chooseName(const std::string& wished, const Kernel& kernel, std::vector<Message>& notes);

} // namespace loopscope::exporting
