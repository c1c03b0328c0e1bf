#include "saved/measurements.h"

#include "transform/schedule.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ctime>

namespace loopscope::saved {
namespace {

/// A fingerprint and steps.
using Variants = std::set<std::pair<std::string, std::string>>;

/// The original, and the state after each step.
void addStages(Variants& variants, const std::string& kernel, const std::string& schedule) {
    variants.emplace(kernel, "");
    const auto steps = parseSchedule(schedule);
    std::string text;
    for (const Step& step : steps ? *steps : std::vector<Step>()) {
        text += (text.empty() ? "" : "; ") + step.text();
        variants.emplace(kernel, text);
    }
}

Date today() {
    const std::time_t now = std::time(nullptr);
    std::tm local{};
    localtime_r(&now, &local);
    return {local.tm_year + 1900, local.tm_mon + 1, local.tm_mday};
}

} // namespace

std::string fingerprint(const std::string& source, const ReadOptions& reading) {
    std::string text = fmt::format("{}\n{}\n{}\n{}\n{}", source, reading.function, fmt::join(reading.defines, "\n"),
                                   reading.launch.global, reading.launch.local);
    for (const auto& [name, length] : reading.launch.lengths)
        text += "\n" + name + "=" + length;
    // FNV-1a, as files keep it and std::hash differs between libraries.
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const unsigned char letter : text)
        hash = (hash ^ letter) * 0x100000001b3;
    return fmt::format("{:016x}", hash);
}

StoredMeasurement storedForm(const Measurement& measured, const std::string& kernel,
                             const std::vector<std::string>& steps, const std::vector<std::string>& compilerFlags) {
    using enum StoredMeasurement::Verdict;
    const Device& device = measured.device;
    const bool isWrong = !measured.verified && measured.standard != Measurement::Standard::None;
    return {.kernel = kernel,
            .steps = fmt::to_string(fmt::join(steps, "; ")),
            .device = {.id = device.id,
                       .name = device.name,
                       .driver = device.driver,
                       .software = device.software,
                       .emulated = device.emulated},
            .date = today(),
            .sizes = measured.sizes,
            .threads = measured.threads,
            .compilerFlags = device.kind == Device::Kind::Cpu ? compilerFlags : std::vector<std::string>(),
            .pacing = measured.pacing,
            .verdict = isWrong ? Wrong : (measured.standard == Measurement::Standard::Original ? Verified : Unchecked),
            .timing = measured.timing,
            .conversionSeconds = measured.conversionSeconds,
            .fallback = std::ranges::count(measured.products, ProductUse::Ran::Fallback, &ProductUse::ran) > 0,
            .sourceBytes = measured.code.sourceBytes,
            .binaryBytes = measured.code.binaryBytes};
}

void updateMeasurements(Document& document, const std::vector<StoredMeasurement>& fresh) {
    Variants variants;
    const std::string kernel = fingerprint(document.source, document.reading);
    addStages(variants, kernel, document.steps);
    for (const DeviceSchedule& schedule : document.deviceSchedules)
        addStages(variants, kernel, schedule.steps);
    if (document.pin)
        addStages(variants, fingerprint(document.pin->source, document.pin->reading), document.pin->steps);
    std::vector<StoredMeasurement>& all = document.measurements;
    std::erase_if(all, [&](const StoredMeasurement& each) { return !variants.contains({each.kernel, each.steps}); });

    for (const StoredMeasurement& added : fresh) {
        const auto same = std::ranges::find_if(all, [&](const StoredMeasurement& each) {
            return each.kernel == added.kernel && each.steps == added.steps && each.device.id == added.device.id &&
                   each.device.name == added.device.name;
        });
        if (same == all.end())
            all.push_back(added);
        else
            *same = added;
    }
}

std::string dateText(const Date& date) {
    return fmt::format("{:04}-{:02}-{:02}", date.year, date.month, date.day);
}

} // namespace loopscope::saved
