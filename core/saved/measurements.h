// How measurements enter a document, and how long they stay in it.
#pragma once

#include "saved/document.h"

namespace loopscope::saved {

/// Tells whether a stored measurement is of this kernel. It is the same on every machine and in every folder.
std::string fingerprint(const std::string& source, const ReadOptions& reading);

/// `kernel` is a fingerprint, and `steps` are those of the program that was measured.
StoredMeasurement storedForm(const Measurement& measured, const std::string& kernel,
                             const std::vector<std::string>& steps, const std::vector<std::string>& compilerFlags);

/// Adds these, each in the place of an earlier one of the same variant and device. Earlier ones of variants that the
/// document no longer has are dropped.
void updateMeasurements(Document& document, const std::vector<StoredMeasurement>& fresh);

/// "2026-03-09"
std::string dateText(const Date& date);

} // namespace loopscope::saved
