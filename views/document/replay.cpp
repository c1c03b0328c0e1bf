#include "document/replay.h"

#include "device/bench.h"
#include "device/npy.h"
#include "document/text.h"
#include "frontend/opencl_file.h"
#include "ir/canceled.h"
#include "ir/opencl_origin.h"
#include "transform/schedule.h"

#include <QCoreApplication>
#include <QCryptographicHash>

namespace loopscope::views {
namespace {

QByteArray digest(const std::string& text) {
    return QCryptographicHash::hash(QByteArray::fromStdString(text), QCryptographicHash::Sha256);
}

} // namespace

Values sizesIn(const Kernel& kernel, const Values& values) {
    Values sizes = values;
    std::erase_if(sizes, [&](const auto& size) {
        const Variable* variable = kernel.find(size.first);
        return variable == nullptr || variable->role != Variable::Role::Size;
    });
    return sizes;
}

Result<Replay> ProgramCache::replay(const std::string& path, const Draft& draft, const std::stop_token& stop) {
    return attempt([&] {
        Replay result{.source = draft.source, .reading = draft.reading};
        VariantPtr variant = *original(path, draft.source, draft.reading);
        result.stages.push_back({.label = QCoreApplication::translate("Replay", "original"), .variant = variant});
        for (const Entry& entry : draft.history.entries) {
            if (stop.stop_requested())
                failCanceled();
            const Result<VariantPtr> next = entry.enabled ? after(variant, entry.step) : variant;
            if (!next) {
                result.stepFailure = next.failure();
                break;
            }
            variant = *next;
            result.stages.push_back({entry.id, toQt(entry.step.text()), entry.enabled, variant});
        }
        // A size that some step fixes holds for every row, or their times could not be compared.
        const Kernel& kernel = *variant->program.kernel;
        result.boundSizes = variant->program.fixedSizes;
        // Measuring says what is wrong with a file.
        if (const auto loaded =
                attempt([&] { return device::sizesFromFiles(kernel, draft.running.inputs, result.boundSizes); }))
            result.boundSizes = *loaded;
        result.givenSizes = result.boundSizes;
        result.givenSizes.merge(sizesIn(kernel, draft.sizes));
        result.estimatedSizes = estimatedSizes(kernel, result.givenSizes);
        if (draft.pin && !draft.pinned)
            result.pinned = pinned(path, *draft.pin);
        return result;
    });
}

Result<VariantPtr> ProgramCache::original(const std::string& path, const std::string& source,
                                          const ReadOptions& reading) {
    std::string inputs = path + '\0' + source + '\0' + reading.function;
    for (const std::string& folder : reading.includeFolders)
        inputs += "\n-I" + folder;
    for (const std::string& define : reading.defines)
        inputs += "\n-D" + define;
    inputs += '\n' + launchComment(reading.launch);
    return remembered(digest(inputs), [&] {
        const auto kernel = *readKernel(path, source, reading);
        const OpenClOrigin* origin = kernel->openCl.get();
        const QByteArray work = digest(kernel->referenceSource +
                                       (origin != nullptr ? kernel->name + origin->launchText + origin->source : ""));
        return std::make_shared<const Variant>(Variant{programOf(kernel), ++serial_, work, work});
    });
}

Result<VariantPtr> ProgramCache::pinned(const std::string& path, const saved::Pin& pin) {
    return attempt([&] {
        VariantPtr variant = *original(path, pin.source, pin.reading);
        for (const Step& step : *parseSchedule(pin.steps))
            variant = *after(variant, step);
        return variant;
    });
}

Result<VariantPtr> ProgramCache::after(const VariantPtr& variant, const Step& step) {
    const QByteArray suffix = '\n' + QByteArray::fromStdString(step.text());
    return remembered(QByteArray::number(qulonglong{variant->serial}) + suffix, [&] {
        return std::make_shared<const Variant>(Variant{*applyStep(variant->program, step, Repairs::Skip), ++serial_,
                                                       variant->work + suffix, variant->kernelWork});
    });
}

Result<VariantPtr> ProgramCache::remembered(const QByteArray& key, const std::function<VariantPtr()>& make) {
    {
        const std::scoped_lock lock(mutex_);
        if (const auto* known = variants_.object(key))
            return *known;
    }
    Result<VariantPtr> made = attempt(make);
    // What could not be read is tried again, since a missing header may have appeared.
    if (made || made.failure().kind == Failure::Kind::Refused) {
        const std::scoped_lock lock(mutex_);
        variants_.insert(key, new Result<VariantPtr>(made));
    }
    return made;
}

void ProgramCache::clear() {
    const std::scoped_lock lock(mutex_);
    variants_.clear();
}

} // namespace loopscope::views
