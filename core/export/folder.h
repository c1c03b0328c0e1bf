// Puts an export's files on disk.
#pragma once

#include "export/export.h"

namespace loopscope::exporting {

/// The paths of those that the folder already has.
std::vector<std::string> existingFiles(const std::vector<File>& files, const std::string& folder);

/// Fails if the path is one of the user's `inputs`, by whatever name.
void requireNoInput(const std::string& path, const std::vector<std::string>& inputs);

/// Makes the folder, and replaces what is there, though never one of the `inputs`. All files are written before any
/// takes its place, so a full disk changes nothing. Gives the number of files.
Result<std::size_t> writeFolder(const std::vector<File>& files, const std::string& folder,
                                const std::vector<std::string>& inputs);

} // namespace loopscope::exporting
