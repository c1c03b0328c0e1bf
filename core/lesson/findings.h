// What a page's probes find in its measurements, and what that says of a prediction.
#pragma once

#include "lesson/lesson.h"

namespace loopscope::lesson {

/// What has been measured of one page so far.
struct Evidence {
    Values names; ///< See State::names.
    DeviceKind firstDevice = DeviceKind::Cpu;
    std::set<DeviceKind> absent;
    std::vector<std::string> steps;
    /// By device and row. What is not here is yet to come.
    std::map<std::pair<DeviceKind, int>, std::shared_ptr<const Result<Measurement>>> results;
};

struct Finding {
    enum class Status { Pending, Unavailable, TooNoisy, Found };
    Status status = Status::Found;
    Message text; ///< A figure or a few words, with a label if it is from a software device.
    std::optional<double> value;
    std::vector<std::string> outcomes; ///< See `outcomesOf`. There are several after a tie.
};

Finding find(const Probe& probe, const Evidence& evidence);

/// The Markdown, with each probe's finding as `say` words it.
std::string filled(const Text& text, const Evidence& evidence, const std::function<std::string(const Message&)>& say);

struct Verdict {
    Finding finding;
    std::vector<std::size_t> cameTrue; ///< Choices.
    bool surprising = false;           ///< The expected choice is not among them.
    /// What was measured, how the prediction fared, and whether the explanation holds here.
    std::vector<Message> sentences;
};

Verdict judge(const Question& question, std::optional<std::size_t> prediction, const Evidence& evidence);

} // namespace loopscope::lesson
