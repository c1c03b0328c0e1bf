// A run's arrays as NumPy files in a folder.
#pragma once

#include "runner/report.h"

namespace loopscope::device {

/// Before the run, so that none is lost to a mistyped path.
void makeDumpFolder(const std::string& folder);
/// No file takes its place until all are whole, so a full disk leaves an earlier dump as it was.
void dump(const std::vector<runner::Snapshot>& snapshots, const std::string& folder);

} // namespace loopscope::device
