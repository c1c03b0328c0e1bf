// Between the window's draft and the document that is saved.
#pragma once

#include "document/draft.h"

namespace loopscope::views {

class Document;

/// Without measurements.
saved::Document savedForm(const Draft& draft, const std::string& sourcePath);
/// It views the last step. Its pin is yet to be replayed.
Draft draftOf(const saved::Document& document);

/// The figures of the stages and of the pinned one that follow from the present draft, on all devices.
std::vector<saved::StoredMeasurement> presentMeasurements(const Document& document);

} // namespace loopscope::views
