#include "monkey_oracle.h"

#include "device/device_profile.h"
#include "device/generated_code.h"
#include "device/work.h"
#include "document/cache_study.h"
#include "document/document.h"
#include "document/figure_text.h"
#include "document/files.h"
#include "document/text.h"
#include "frontend/opencl_file.h"
#include "ir/opencl_origin.h"
#include "transform/schedule.h"

namespace loopscope::test {

using namespace views;

namespace {

QString digestOf(const std::string& text) {
    return QString::number(std::hash<std::string>()(text), 16);
}

} // namespace

void Oracle::follow(Document& document) {
    document_ = &document;
}

Oracle::Made Oracle::original(const std::string& source, const ReadOptions& reading) {
    const std::string path = document_->files().enginePath();
    const QStringList inputs = toQt({path, source, reading.function, launchComment(reading.launch)})
                               << toQt(reading.defines) << "-I" << toQt(reading.includeFolders);
    const auto [entry, isNew] = originals_.try_emplace(inputs.join('\1').toStdString());
    if (isNew)
        if (const auto kernel = readKernel(path, source, reading))
            entry->second = std::make_shared<const Program>(programOf(*kernel));
    return entry->second;
}

Oracle::Made Oracle::after(const Made& program, const Step& step) {
    const auto [entry, isNew] = successors_.try_emplace({program, step.text()});
    if (isNew && program)
        if (const Result<Program> next = applyStep(*program, step, Repairs::Skip))
            entry->second = std::make_shared<const Program>(*next);
    return entry->second;
}

const Program* Oracle::programAt(int row) {
    const Draft& draft = document_->draft();
    if (row == pinnedRow ? !draft.pin : std::cmp_greater(row, draft.history.entries.size()))
        return nullptr;
    Made program =
        row == pinnedRow ? original(draft.pin->source, draft.pin->reading) : original(draft.source, draft.reading);
    if (row == pinnedRow)
        for (const Step& step : *parseSchedule(draft.pin->steps))
            program = after(program, step);
    for (int at = 0; at < row; ++at)
        if (const Entry& entry = draft.history.entries[at]; entry.enabled)
            program = after(program, entry.step);
    return program.get();
}

int Oracle::shownRow() {
    int row = document_->draft().viewedRow;
    while (row > 0 && programAt(row) == nullptr)
        --row;
    return row;
}

QString Oracle::identityOf(const Program& program) {
    const Kernel& kernel = *program.kernel;
    const std::string written = kernel.openCl ? kernel.openCl->source + kernel.openCl->launchText : "";
    return "kernel " + digestOf(kernel.referenceSource + written) + " [" + toQt(program.steps).join("; ") + ']';
}

QString Oracle::options() const {
    const RunOptions& running = document_->draft().running;
    QStringList words = toQt(running.compilerFlags);
    for (const auto& [name, value] : running.scalars)
        words << toQt(name) + '=' + QString::number(value);
    for (const auto& [name, path] : running.inputs)
        words << toQt(name + '=' + path);
    words << (running.pacing.coldCaches ? "cold" : "warm") << QString::number(running.pacing.coolDownSeconds)
          << QString::number(running.pacing.sustainSeconds) << (running.profile ? digestOf(running.profile->text) : "");
    return words.join(' ');
}

QString Oracle::conditions() const {
    return options() + QString(" %1 threads ").arg(document_->draft().running.threads) + sizesText(document_->sizes());
}

QString Oracle::objectionToSizes() {
    const Draft& draft = document_->draft();
    int last = static_cast<int>(draft.history.entries.size());
    while (last > 0 && programAt(last) == nullptr)
        --last;
    const Program* program = programAt(last);
    // The shape of a loaded array overrides sizes too.
    if (program == nullptr || !draft.running.inputs.empty())
        return {};
    Values wanted = program->fixedSizes;
    wanted.merge(sizesIn(*program->kernel, draft.sizes));
    return std::ranges::includes(document_->sizes(), wanted)
               ? QString()
               : "it is for " + sizesText(document_->sizes()) + ", not " + sizesText(wanted);
}

QString Oracle::objectionTo(const Figure& figure, int row, const Device& device) {
    const Program* program = programAt(row);
    if (program == nullptr || programAt(0) == nullptr)
        return "the draft makes no such program";
    if (!figure.result)
        return "there is no such measurement";
    if (QString objection = objectionToSizes(); !objection.isEmpty())
        return objection;
    const QString now = identityOf(*program) + ' ' + toQt(device.id) + ' ' + conditions();
    const auto [entry, isNew] = passed_.try_emplace(figure.result, now);
    if (!isNew)
        return entry->second == now ? QString() : "it was first shown for " + entry->second + ", and now for " + now;
    QString objection = figure.measurement() != nullptr ? objectionTo(*figure.measurement(), *program, device) : "";
    if (!objection.isEmpty())
        passed_.erase(entry);
    return objection;
}

QString Oracle::objectionTo(const Measurement& measured, const Program& program, const Device& device) {
    const RunOptions& running = document_->draft().running;
    Values sizes = sizesIn(*program.kernel, document_->sizes());
    sizes.insert(program.fixedSizes.begin(), program.fixedSizes.end());
    if (measured.device.id != device.id)
        return "it was measured on " + toQt(measured.device.id);
    if (measured.sizes != sizes)
        return "it was measured at " + sizesText(measured.sizes) + ", not " + sizesText(sizes);
    if (measured.timing && measured.pacing != running.pacing)
        return "it was measured with other pacing";
    if (device.kind == Device::Kind::Cpu && running.threads > 0 && measured.threads > running.threads)
        return QString("it was measured with %1 threads").arg(measured.threads);
    if (measured.flops != device::countFlops(*program.kernel, sizes))
        return "it counts the operations of another kernel";
    const auto profile = profileFor(device, running.profile);
    const auto code = device::generatedCode(program, device, profile ? profile->get() : nullptr);
    if (!code || code->sourceBytes != measured.code.sourceBytes)
        return QString("it is of %1 bytes of source, not %2")
            .arg(measured.code.sourceBytes)
            .arg(code ? code->sourceBytes : 0);
    // Without a spread, two measurements could have the same digits by chance.
    if (!measured.timing || measured.timing->spread == 0)
        return {};
    const QString now = "code " + digestOf(code->identity) + ' ' + toQt(device.id) + ' ' + conditions();
    const Timing& timing = *measured.timing;
    const QString& first = times_.try_emplace({timing.median, timing.min, timing.spread}, now).first->second;
    return first == now ? QString() : "its time was first shown for " + first + ", and now for " + now;
}

template <class Value, class Make>
const Value& Oracle::modelled(Memo<Value>& memo, Make make) {
    const Program& program = *programAt(shownRow());
    const CacheStudy& study = document_->cacheStudy();
    const QString key = identityOf(program) + sizesText(document_->sizes()) + toQt(cachesText(study.caches())) +
                        QString::number(study.options().vectorBytes);
    if (!memo || memo->first != key)
        memo.emplace(key, make(program, document_->sizes(), study.caches()));
    return memo->second;
}

const Result<std::vector<LoopFootprint>>& Oracle::footprints() {
    return modelled(footprints_, loopscope::footprints);
}

const Result<std::vector<AccessStride>>& Oracle::strides() {
    return modelled(strides_, [](const Program& program, const Values& sizes, const CacheHierarchy& caches) {
        return stridesOf(program, sizes, (caches.empty() ? CacheLevel() : caches[0]).lineBytes);
    });
}

const Result<Simulation>& Oracle::simulation() {
    return modelled(simulation_, [this](const Program& program, const Values& sizes, const CacheHierarchy& caches) {
        return simulate(program, sizes, caches, document_->cacheStudy().options());
    });
}

} // namespace loopscope::test
