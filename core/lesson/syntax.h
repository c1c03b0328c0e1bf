// The small languages inside a lesson's file: its names for devices and pictures, probes, and text with {{ }}. What
// cannot be read throws a failure of Kind::Input, to which the caller adds the line.
#pragma once

#include "lesson/lesson.h"

namespace loopscope::lesson {

std::string trimmed(std::string_view text);
std::vector<std::string> wordsOf(const std::string& text);
double parseNumber(const std::string& word);
/// A whole number from 0 to `most`.
int parseCount(const std::string& word, int most);

/// "opencl", which is also how a Bench is asked for it.
std::string nameOf(DeviceKind device);
DeviceKind parseDevice(const std::string& word);

std::string nameOf(Picture::Kind picture);
Picture parsePicture(const std::string& text);

/// "gain 0 2 on opencl", "bytes 4*n", or a formula.
Probe parseProbe(const std::string& text);
/// The words that the probe can come to. Empty if it gives a number.
std::vector<std::string> outcomesOf(const Probe& probe);

Text parseText(const std::string& text);

/// For a fenced block that is to be shown as it is. Refuses one that was probably meant as one of a lesson's own.
void requireListing(const std::string& label, const std::string& body);

} // namespace loopscope::lesson
