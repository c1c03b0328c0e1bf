#include "device/storage_comparison.h"

#include "device/contrast.h"
#include "emit/emit.h"
#include "ir/opencl_origin.h"
#include "transform/schedule.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace loopscope {
namespace {

Step stepFor(const std::string& array, Storage storage) {
    const std::vector<const StepDescription*>& all = stepDescriptions();
    return {*std::ranges::find(all, "storage", &StepDescription::name),
            {{.names = {array}}, {.names = {storage == Storage::Image ? "image" : "buffer"}}}};
}

std::vector<std::string> eligibleArrays(const Program& program, std::vector<Message>& notes) {
    std::vector<std::string> arrays;
    for (const Variable* array : program.kernel->arguments()) {
        if (array->extents.empty() || !uses(program.body, array->name))
            continue;
        if (const auto tried = applyStep(program, stepFor(array->name, Storage::Image), Repairs::Skip))
            arrays.push_back(array->name);
        else
            notes.push_back(tried.failure().message);
    }
    return arrays;
}

StorageComparison::Mode modeOf(Program program, const std::vector<std::string>& arrays, Storage storage) {
    std::vector<std::string> texts;
    for (const std::string& array : arrays) {
        const Step step = stepFor(array, storage);
        texts.push_back(step.text());
        program = *applyStep(program, step, Repairs::Skip);
    }
    return {std::move(texts), std::move(program), Failure{}};
}

Message sentenceOf(const std::vector<Message>& sentences) {
    Message all;
    for (const Message& sentence : sentences)
        all = all.empty() ? sentence : message("%1 %2", all, sentence);
    return all;
}

/// Where all of them have to stay in buffers, both modes would be the same code.
void requireImages(const Program& program, const Device& device) {
    const DeviceSource code = *emitOpenCl(program, targetFor(device, nullptr));
    if (code.plan.images.empty())
        fail(Failure::Kind::Input,
             message("There is nothing to compare, as no array ends up in an image. %1", sentenceOf(code.notes)));
}

Message nameOf(Storage storage) {
    return storage == Storage::Image ? message("images") : message("buffers");
}

Storage otherThan(Storage storage) {
    return storage == Storage::Image ? Storage::Buffer : Storage::Image;
}

std::string timeText(double seconds) {
    if (seconds >= 0.9995)
        return fmt::format("{:.2f} s", seconds);
    return seconds >= 0.9995e-3 ? fmt::format("{:.3g} ms", seconds * 1e3) : fmt::format("{:.3g} µs", seconds * 1e6);
}

bool isVerified(const Result<Measurement>& result) {
    return result && result->verified;
}

class Arbiter {
public:
    explicit Arbiter(const StorageComparison& comparison) : comparison_(comparison) {}

    StorageVerdict decide() {
        if (!isVerified(comparison_.buffers.result) || !isVerified(comparison_.images.result)) {
            decideByFailure();
        } else if (!comparison_.compares(StorageCost::Call)) {
            say(message("Both give the right result, but this device has no times to compare."));
        } else if (comparison_.isTooNoisy(StorageCost::Call)) {
            say(message("The times of a call are too noisy to compare. Measure again on a quieter machine, or at "
                        "larger sizes."));
            describeParts();
        } else {
            decideByTimes();
            describeParts();
        }
        return std::move(verdict_);
    }

private:
    void say(Message sentence) { verdict_.sentences.push_back(std::move(sentence)); }

    double gap(StorageCost cost) const {
        return std::abs(costOf(comparison_.buffers.result, cost)->median -
                        costOf(comparison_.images.result, cost)->median);
    }

    void decideByFailure() {
        for (const Storage storage : {Storage::Buffer, Storage::Image}) {
            if (isVerified(comparison_.mode(storage).result)) {
                verdict_.winner = storage;
                say(message("Use %1: only they work here.", nameOf(storage)));
            }
        }
        for (const Storage storage : {Storage::Buffer, Storage::Image})
            if (const Result<Measurement>& result = comparison_.mode(storage).result; !isVerified(result))
                say(message("With %1: %2", nameOf(storage), result ? result->mismatch : result.failure().message));
    }

    /// An application starts cold only once.
    StorageCost usualStart() const {
        return comparison_.compares(StorageCost::CachedStart) ? StorageCost::CachedStart : StorageCost::ColdStart;
    }

    void decideByTimes() {
        const std::optional<Storage> call = comparison_.cheaperIn(StorageCost::Call);
        const std::optional<Storage> start = comparison_.cheaperIn(usualStart());
        verdict_.winner = call ? call : start;
        verdict_.tie = !verdict_.winner;
        if (verdict_.tie) {
            say(message("A tie: calls take equally long, within noise. Buffers are the simpler choice."));
        } else if (!call) {
            say(message("Calls take equally long, within noise, so the start decides for %1.", nameOf(*start)));
        } else if (start == otherThan(*call)) {
            verdict_.breakEvenCalls = static_cast<std::int64_t>(gap(usualStart()) / gap(StorageCost::Call)) + 1;
            const std::string saving = timeText(gap(StorageCost::Call));
            say(verdict_.breakEvenCalls == 1
                    ? message("Use %1: they save %2 on each call, which at once makes up for their slower start.",
                              nameOf(*call), saving)
                    : message("Use %1 for %2 calls or more: they save %3 on each call, but start later. For fewer "
                              "calls, use %4.",
                              nameOf(*call), *verdict_.breakEvenCalls, saving, nameOf(*start)));
        } else {
            say(message("Use %1: they save %2 on each call.", nameOf(*call), timeText(gap(StorageCost::Call))));
        }
    }

    void describeParts() {
        const std::optional<Storage> kernel = comparison_.cheaperIn(StorageCost::Kernel);
        if (kernel && kernel != comparison_.cheaperIn(StorageCost::Call))
            say(message("The kernel alone is %1 faster with %2, which pays where the arrays need no conversion "
                        "between calls.",
                        timeText(gap(StorageCost::Kernel)), nameOf(*kernel)));
        else if (!kernel && !comparison_.isTooNoisy(StorageCost::Kernel) && comparison_.cheaperIn(StorageCost::Call))
            say(message("The kernels are a tie; the difference is the conversion."));
        for (const StorageCost start : {StorageCost::ColdStart, StorageCost::CachedStart}) {
            const Message how =
                start == StorageCost::ColdStart ? message("Without a cache") : message("From the cache");
            if (const std::optional<Storage> sooner = comparison_.cheaperIn(start))
                say(message("%1, %2 start %3 sooner.", how, nameOf(*sooner), timeText(gap(start))));
            else if (comparison_.isTooNoisy(start))
                say(message("%1, the starts are too noisy to compare.", how));
            else if (comparison_.compares(start))
                say(message("%1, both start equally soon.", how));
        }
        if (!comparison_.compares(StorageCost::ColdStart))
            say(message("The starts could not be timed."));
    }

    const StorageComparison& comparison_;
    StorageVerdict verdict_;
};

} // namespace

Message titleOf(StorageCost cost) {
    switch (cost) {
    case StorageCost::Kernel: return message("Kernel");
    case StorageCost::Conversion: return message("Conversion");
    case StorageCost::Call: return message("Kernel and conversion");
    case StorageCost::ColdStart: return message("Cold start");
    case StorageCost::CachedStart: break;
    }
    return message("Start from the cache");
}

std::optional<Timing> costOf(const Result<Measurement>& result, StorageCost cost) {
    if (!isVerified(result) || !result->timing)
        return std::nullopt;
    if (cost == StorageCost::ColdStart || cost == StorageCost::CachedStart) {
        if (!result->startUp)
            return std::nullopt;
        return cost == StorageCost::ColdStart ? result->startUp->cold : result->startUp->cached;
    }
    // Conversions are timed in the same runs, and are taken to be as noisy as the kernel.
    Timing timing = *result->timing;
    const double conversion = cost == StorageCost::Kernel ? 0 : result->conversionSeconds.value_or(0);
    timing.median = conversion + (cost == StorageCost::Conversion ? 0 : timing.median);
    timing.min = conversion + (cost == StorageCost::Conversion ? 0 : timing.min);
    return timing;
}

bool StorageComparison::compares(StorageCost cost) const {
    return costOf(buffers.result, cost) && costOf(images.result, cost);
}

std::optional<Storage> StorageComparison::cheaperIn(StorageCost cost) const {
    const std::optional<Timing> inBuffers = costOf(buffers.result, cost);
    const std::optional<Timing> inImages = costOf(images.result, cost);
    if (!inBuffers || !inImages || isTie(*inBuffers, *inImages))
        return std::nullopt;
    return inBuffers->median < inImages->median ? Storage::Buffer : Storage::Image;
}

bool StorageComparison::isTooNoisy(StorageCost cost) const {
    return compares(cost) &&
           contrastOf(*costOf(buffers.result, cost), *costOf(images.result, cost)) == Contrast::TooNoisy;
}

StorageVerdict StorageComparison::verdict() const {
    return Arbiter(*this).decide();
}

Result<StorageComparison> compareStorage(Bench& bench, const Program& program, const std::vector<std::string>& arrays,
                                         MeasureOptions options, const Progress& progress,
                                         const StorageProgress& onMode) {
    return attempt([&] {
        requireLifted(*program.kernel, message("Its storage cannot be changed."));
        const Device device = *bench.device(options.device);
        if (device.kind == Device::Kind::Cpu)
            fail(Failure::Kind::Input, message("The CPU has no images. Choose an OpenCL or Vulkan device."));
        std::vector<Message> notes;
        const std::vector<std::string> chosen = arrays.empty() ? eligibleArrays(program, notes) : arrays;
        if (chosen.empty())
            fail(Failure::Kind::Input, message("No array of this kernel can be an image. %1", sentenceOf(notes)));
        StorageComparison comparison{.arrays = chosen,
                                     .buffers = modeOf(program, chosen, Storage::Buffer),
                                     .images = modeOf(program, chosen, Storage::Image),
                                     .notes = std::move(notes)};
        requireImages(comparison.images.program, device);
        options.device = device.id;
        options.startUp = true;
        for (StorageComparison::Mode* mode : {&comparison.buffers, &comparison.images}) {
            if (onMode)
                onMode(mode == &comparison.images ? Storage::Image : Storage::Buffer, comparison);
            mode->result = bench.measure(mode->program, options, progress);
            if (!mode->result && mode->result.failure().kind != Failure::Kind::Device)
                fail(mode->result.failure());
        }
        return comparison;
    });
}

} // namespace loopscope
