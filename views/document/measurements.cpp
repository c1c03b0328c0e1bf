#include "document/measurements.h"

#include "device/device_profile.h"
#include "device/figure_words.h"
#include "device/generated_code.h"
#include "document/cache_study.h"
#include "document/document.h"
#include "document/errand.h"
#include "document/figure_text.h"
#include "document/handover.h"

#include <QCryptographicHash>
#include <QTimer>

namespace loopscope::views {
namespace {

void clearAll(auto&... tables) {
    (tables.clear(), ...);
}

QByteArray keyOfValues(const auto& values) {
    QByteArray key;
    for (const auto& [name, value] : values)
        key += '\n' + QByteArray::fromStdString(name) + '=' + QByteArray::number(static_cast<double>(value), 'g', 17);
    return key;
}

/// The same for programs that give a device the same code, whatever steps led there.
QByteArray digestOfCode(const Program& program, const Device& device, const MeasureOptions& options) {
    const std::string code =
        device::generatedCode(program, device, profileFor(device, options.profile)->get())->identity;
    return QCryptographicHash::hash(QByteArray::fromStdString(code), QCryptographicHash::Sha256);
}

void copyTimes(const Measurement& from, Measurement& to) {
    to.timing = from.timing;
    to.conversionSeconds = from.conversionSeconds;
    to.stages = from.stages;
    to.dispatches = from.dispatches;
    to.peak = from.peak;
    to.packing = from.packing;
}

QString phaseText(Phase phase) {
    switch (phase) {
    case Phase::Building: return Measurements::tr("Building “%1” for %2…");
    case Phase::Checking: return Measurements::tr("Checking “%1” on %2…");
    case Phase::Reference: return Measurements::tr("Running the original to check “%1” on %2…");
    case Phase::Connecting: return Measurements::tr("Connecting, to measure “%1” on %2…");
    case Phase::Waiting: return Measurements::tr("“%1” waits for another measurement on %2…");
    case Phase::Cooling: return Measurements::tr("Cooling down before “%1” is timed on %2…");
    case Phase::Timing: break;
    }
    return Measurements::tr("Timing “%1” on %2…");
}

} // namespace

Measurements::Measurements(Document& document)
    : document_(document), pause_(new QTimer(this)), retry_(new QTimer(this)) {
    followConnections();
    connect(this, &Measurements::choiceChanged, this, [this] { document_.cacheStudy().follow(leadingCpu()); });
    pause_->setSingleShot(true);
    pause_->setInterval(200);
    connect(pause_, &QTimer::timeout, this, &Measurements::advance);
    connect(&document, &Document::wasReset, this, [this] {
        // Figures outlast their document, so that going back to it costs nothing, but only so many.
        if (constexpr qsizetype mostKept = 500; results_.size() + sizes_.size() > mostKept)
            clearAll(results_, libraries_, sameCode_, profiled_, sizes_);
        lastShown_.clear();
        waiters_.clear();
        suited_ = Origin::C;
    });
    connect(&document, &Document::edited, this, [this] {
        stopped_ = false;
        interrupt();
    });
    connect(&document, &Document::shown, this, &Measurements::reconsider);
    connect(&document.cacheStudy(), &CacheStudy::turnWanted, this, &Measurements::advance, Qt::QueuedConnection);
}

QByteArray Measurements::keyOf(const QByteArray& work, const std::string& device) const {
    const RunOptions& options = document_.draft().running;
    QByteArray key = work + '\0' + QByteArray::fromStdString(device) + '\0' + QByteArray::number(options.threads) +
                     keyOfValues(document_.sizes()) + keyOfValues(options.scalars);
    if (options.pacing != Pacing())
        key += '\0' + QByteArray::fromStdString(pacingText(options.pacing).text());
    if (const auto edition = editions_.find(device.substr(0, device.find('/'))); edition != editions_.end())
        key += '\0' + QByteArray::number(edition->second);
    for (const std::string& flag : options.compilerFlags)
        key += '\0' + QByteArray::fromStdString(flag);
    for (const auto& [array, path] : options.inputs)
        key += '\n' + QByteArray::fromStdString(array + '=' + path);
    if (options.profile)
        key += '\0' + QByteArray::fromStdString(options.profile->text);
    return key;
}

QByteArray Measurements::sizesKey() const {
    return document_.shownVariant()->kernelWork + keyOfValues(document_.replay().givenSizes);
}

QByteArray Measurements::libraryKey(const Variant& variant, const Host& host) const {
    const bool parallel = std::ranges::any_of(loopsOf(variant.program.body),
                                              [](const Placed& placed) { return placed.node->loop->parallel; });
    // oneDNN gets its operands in the types that `precision` gives them, and may reorder constant ones.
    QByteArray work = variant.kernelWork;
    for (const std::string& array : variant.program.constants)
        work += '\0' + QByteArray::fromStdString(array);
    for (const auto& [array, type] : variant.program.loweredPrecisions())
        work += '\0' + QByteArray::fromStdString(array + ' ' + std::string(loopscope::shortName(type)));
    return keyOf(work, host.name + (parallel ? "/parallel" : "/serial"));
}

void Measurements::conceal(bool concealed) {
    if (std::exchange(concealed_, concealed) == concealed)
        return;
    if (concealed)
        endErrands();
    lastShown_.clear();
    reconsider();
}

Figure Measurements::figure(const Stage& stage, const Device& device) const {
    if (concealed_)
        return {};
    auto& last = lastShown_[{stage.id, device.id}];
    const auto result = results_.value(keyOf(stage.variant->work, device.id));
    if (result)
        last = result;
    return {last, !result || document_.isStale()};
}

const Measurement* Measurements::library(const Host& host) const {
    if (document_.kernel() == nullptr || concealed_)
        return nullptr;
    const auto found = libraries_.constFind(libraryKey(*document_.shownVariant(), host));
    return found != libraries_.constEnd() && found->library ? &*found : nullptr;
}

std::optional<Values> Measurements::defaultSizes() const {
    const Replay& replay = document_.replay();
    if (replay.givenSizes == replay.estimatedSizes)
        return replay.givenSizes;
    const auto found = sizes_.constFind(sizesKey());
    return found == sizes_.constEnd() ? std::nullopt : std::optional(*found);
}

MeasureOptions Measurements::optionsFor(const Program& program, const std::string& device) const {
    return optionsOf(document_.draft().running, document_.sizes(), program, device);
}

void Measurements::whenReady(std::function<void()> act) {
    waiters_.push_back(std::move(act));
    pause_->start();
}

std::vector<Measurements::Job> Measurements::jobs() const {
    const std::vector<Stage>& stages = document_.replay().stages;
    if (stages.empty() || document_.sourceFailure())
        return {};
    std::vector<Job> list;
    const auto add = [&](const Stage& stage, const Device& device) {
        const QByteArray key = keyOf(stage.variant->work, device.id);
        if (std::ranges::find(list, key, &Job::key) == list.end())
            list.push_back({stage, device, key});
    };
    const int shown = document_.shownRow();
    const std::vector<Device> chosen = chosenDevices();
    for (const Device& device : chosen)
        add(stages[shown], device);
    for (const Device& device : chosen) {
        if (document_.draft().pinned)
            add(*document_.draft().pinned, device);
        for (int row = shown - 1; row >= 0; --row)
            add(stages[row], device);
        for (std::size_t row = shown + 1; row < stages.size(); ++row)
            add(stages[row], device);
    }
    return list;
}

Measurements::Status Measurements::status() const {
    if (errand_)
        return {.doing = doing_, .done = errand_->done, .total = errand_->total, .onErrand = true};
    if (!errands_.empty() && concealed_)
        return {.doing = tr("Waiting for your prediction…"), .onErrand = true};
    if (!errands_.empty())
        return {.doing = doing_.isEmpty() ? errands_.front()->title_ + "…" : doing_, .onErrand = true};
    Status status{.doing = doing_, .stopped = stopped_};
    for (const Job& job : jobs()) {
        ++status.total;
        status.done += results_.contains(job.key) ? 1 : 0;
    }
    if (status.doing.isEmpty() && !stopped_ && (status.done < status.total || !devicesKnown_))
        status.doing = tr("Measuring…");
    return status;
}

void Measurements::stop() {
    stopped_ = true;
    waiters_.clear();
    endErrands();
    interrupt();
    pause_->start();
}

void Measurements::measureAgain() {
    if (std::exchange(stopped_, false)) {
        reconsider();
        return;
    }
    clearAll(results_, libraries_, sameCode_, profiled_);
    devicesKnown_ = !localDevices_.empty();
    document_.reread();
}

void Measurements::interrupt() {
    pause_->stop();
    // The list of devices is wanted whatever changes.
    if (devicesKnown_ && !errand_) {
        worker_.cancel();
        begin({}, {});
    }
    emit statusChanged();
}

void Measurements::reconsider() {
    suitKernel();
    if (devicesKnown_ && worker_.isBusy() && defaultSizes()) {
        const std::vector<Job> list = jobs();
        const auto running = std::ranges::find(list, running_, &Job::key);
        const auto urgent = [this](const Job& job) {
            return job.stage.variant == document_.shownVariant() && !results_.contains(job.key);
        };
        if (running == list.end() || std::any_of(list.begin(), running, urgent))
            interrupt();
    }
    pause_->start();
    emit figuresChanged();
    emit statusChanged();
}

void Measurements::advance() {
    const bool asked = !errands_.empty() || !waiters_.empty();
    CacheStudy& study = document_.cacheStudy();
    if (stopped_ && !asked) {
        if (study.isThorough())
            study.takeTurn();
        return;
    }
    if (document_.activity().isBusy()) {
        pause_->start();
        return;
    }
    if (!devicesKnown_) {
        if (!worker_.isBusy())
            findDevices();
        return;
    }
    if (document_.replay().stages.empty() || document_.sourceFailure()) {
        waiters_.clear();
        while (!errands_.empty())
            errands_.front()->cancel();
        return;
    }
    if (!waiters_.empty() && defaultSizes()) {
        for (const auto& act : std::exchange(waiters_, {}))
            act();
        pause_->start();
        return;
    }
    if (worker_.isBusy() || study.isBusy())
        return;
    const std::vector<Job> list = jobs();
    const auto next = std::ranges::find_if(list, [this](const Job& job) { return !results_.contains(job.key); });
    if (!asked && next == list.end() && !study.hasWork())
        return;
    if (!defaultSizes())
        findSizes();
    else if (!errands_.empty() && !concealed_)
        runErrand();
    else if (!study.takeTurn() && next != list.end())
        measure(*next);
}

void Measurements::findSizes() {
    begin({}, tr("Choosing sizes…"));
    const Replay& replay = document_.replay();
    worker_.run([this, kernel = document_.program()->kernel, given = replay.givenSizes](
                    const std::stop_token& stop) { return bench_.defaultSizes(*kernel, given, {.stop = stop}); },
                [this, key = sizesKey(), estimated = replay.estimatedSizes](const Result<Values>& found) {
                    // If the original does not run, measuring it will say why.
                    sizes_[key] = found ? *found : estimated;
                    emit sizesFound();
                    finish();
                });
}

void Measurements::measure(const Job& job) {
    const QByteArray library = libraryKey(*job.stage.variant, job.device.host);
    MeasureOptions options = optionsFor(job.stage.variant->program, job.device.id);
    options.library = job.device.kind == Device::Kind::Cpu && !job.device.emulated && !libraries_.contains(library);

    const auto report = [this, job](Phase phase) {
        if (running_ == job.key)
            begin(job.key, phaseText(phase).arg(job.stage.label, shortName(job.device)));
    };
    running_ = job.key;
    report(Phase::Building);
    worker_.run(
        [this, job, options, report, conditions = conditions(job.device.id)](const std::stop_token& stop) {
            const auto onPhase = [&](Phase phase) { postTo(this, [report, phase] { report(phase); }); };
            Result<Measurement> result = bench_.measure(job.stage.variant->program, options, {stop, onPhase});
            // The user has not asked for the library, so its absence is not worth a note.
            if (result)
                std::erase_if(result->notes,
                              [&](const Message& note) { return note.text() == result->whyNoLibrary.text(); });
            return findingOf(std::move(result), *job.stage.variant, job.device, options, conditions);
        },
        [this, key = job.key, device = job.device, library, asked = options.library](Finding finding) {
            if (Result<Measurement>& result = finding.result; result && result->timing) {
                // A time that is on show stays.
                if (const QSet<QByteArray> same = sameCode_.value(finding.code); !same.isEmpty())
                    copyTimes(**results_.value(*same.begin()), *result);
                if (asked)
                    libraries_[library] = *result;
            }
            keep(key, finding);
            noteLink(key, device, finding.result);
            finish();
        });
}

Measurements::Finding Measurements::findingOf(Result<Measurement> result, const Variant& variant, const Device& device,
                                              const MeasureOptions& options, const QByteArray& conditions) {
    const auto digest = attempt([&] { return result ? digestOfCode(variant.program, device, options) : QByteArray(); });
    return {std::move(result), (digest ? *digest : variant.work) + variant.kernelWork + conditions};
}

void Measurements::keep(const QByteArray& key, const Finding& finding) {
    if (results_.contains(key))
        for (QSet<QByteArray>& keys : sameCode_)
            keys.remove(key);
    results_[key] = std::make_shared<const Result<Measurement>>(finding.result);
    if (!finding.result || !finding.result->timing)
        return;
    QSet<QByteArray>& same = sameCode_[finding.code];
    for (const QByteArray& other : std::as_const(same)) {
        Measurement twin = **results_.value(other);
        copyTimes(*finding.result, twin);
        results_[other] = std::make_shared<const Result<Measurement>>(std::move(twin));
    }
    same.insert(key);
}

void Measurements::keepProfile(const QByteArray& key, const Finding& finding) {
    keep(key, finding);
    profiled_.insert(key);
    emit figuresChanged();
}

std::shared_ptr<const Result<Measurement>> Measurements::profile(const Stage& stage, const std::string& device) const {
    const QByteArray key = keyOf(stage.variant->work, device);
    return profiled_.contains(key) && !concealed_ ? results_.value(key) : nullptr;
}

void Measurements::begin(const QByteArray& key, const QString& doing) {
    running_ = key;
    doing_ = doing;
    emit statusChanged();
}

void Measurements::finish() {
    begin({}, {});
    emit figuresChanged();
    advance();
}

} // namespace loopscope::views
