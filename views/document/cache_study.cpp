#include "document/cache_study.h"

#include "device/device_profile.h"
#include "document/document.h"
#include "document/figure_text.h"
#include "explain/product_words.h"
#include "ir/opencl_origin.h"

namespace loopscope::views {

CacheStudy::CacheStudy(Document& document) : document_(document), announced_(caches()) {
    connect(&document, &Document::wasReset, this, [this] { entries_.clear(); });
    connect(&document, &Document::edited, this, [this] {
        worker_.cancel();
        followCaches();
    });
}

const CacheHierarchy& CacheStudy::caches() const {
    const auto& profile = document_.draft().running.profile;
    return !typed_.empty() ? typed_ : (profile && !profile->caches.empty() ? profile->caches : ownCaches_);
}

void CacheStudy::follow(const Device* cpu) {
    const std::string before = machine();
    remoteCpu_ = cpu != nullptr && cpu->isRemote() ? std::optional(*cpu) : std::nullopt;
    ownCaches_ = cachesOf(remoteCpu_ ? remoteCpu_->host : Host());
    // Phones seldom tell their caches.
    if (const auto own = remoteCpu_ ? ownProfile(*remoteCpu_) : Result(std::shared_ptr<const DeviceProfile>());
        own && *own && !(*own)->caches.empty())
        ownCaches_ = (*own)->caches;
    if (machine() != before)
        announced_.reset();
    followCaches();
}

bool CacheStudy::matchesMachine() const {
    return caches() == ownCaches_ &&
           options().vectorBytes == (remoteCpu_ ? remoteCpu_->vectorBytes : hostVectorBytes());
}

void CacheStudy::setTypedCaches(const CacheHierarchy& caches) {
    typed_ = caches;
    followCaches();
}

void CacheStudy::followCaches() {
    if (std::exchange(announced_, caches()) == caches())
        return;
    worker_.cancel();
    emit cachesChanged();
    emit changed();
    emit turnWanted();
}

SimulationOptions CacheStudy::options() const {
    const auto& profile = document_.draft().running.profile;
    const auto bytes = profile && profile->kind == Device::Kind::Cpu ? profile->vectorBytes : std::nullopt;
    return {.vectorBytes = bytes.value_or(remoteCpu_ ? remoteCpu_->vectorBytes : hostVectorBytes()),
            .dots = remoteCpu_ ? remoteCpu_->dots : hostDotSupport(),
            .effort = 15'000'000};
}

QByteArray CacheStudy::keyOf(const Stage& stage) const {
    return stage.variant->work + '\0' + sizesText(document_.sizes()).toUtf8() + '\0' +
           QByteArray::fromStdString(cachesText(caches())) + '\0' + QByteArray::number(options().vectorBytes);
}

std::shared_ptr<const Result<Evidence>> CacheStudy::evidence(const Stage& stage) const {
    const Entry* entry = entries_.object(keyOf(stage));
    return entry != nullptr ? entry->evidence : nullptr;
}

std::shared_ptr<const Result<std::vector<Conflict>>> CacheStudy::conflicts(const Stage& stage) const {
    const Entry* entry = entries_.object(keyOf(stage));
    return entry != nullptr ? entry->conflicts : nullptr;
}

std::optional<Why> CacheStudy::why(int row) const {
    const std::vector<Stage>& stages = document_.replay().stages;
    if (std::cmp_greater_equal(row, stages.size()) || !stages[row].enabled)
        return std::nullopt;
    const auto own = evidence(stages[row]);
    const Stage* before = stageBefore(stages, row);
    const auto earlier = before != nullptr ? evidence(*before) : own;
    if (!own || !*own || !earlier || !*earlier)
        return std::nullopt;
    if (before == nullptr)
        return whyOf(**own);
    const Measurements& measurements = document_.measurements();
    const Device* cpu = matchesMachine() ? measurements.leadingCpu() : nullptr;
    const Figure was = cpu != nullptr ? measurements.figure(*before, *cpu) : Figure();
    const Figure is = cpu != nullptr ? measurements.figure(stages[row], *cpu) : Figure();
    // The model follows the instructions, so a fallback's time can neither bear it out nor belie it.
    const auto timeOf = [](const Figure& figure) {
        return figure.stale || figure.timing() == nullptr || tookFallback(*figure.measurement()) ? nullptr
                                                                                                 : figure.timing();
    };
    return whyOf(**earlier, **own, timeOf(was), timeOf(is));
}

void CacheStudy::keep(const QByteArray& key, const Result<Evidence>& evidence) {
    entries_.insert(key, new Entry{std::make_shared<const Result<Evidence>>(evidence)});
    emit changed();
    emit turnWanted();
}

const Roofs* CacheStudy::roofs(const std::string& device, Type type, int threads) const {
    const auto found = roofs_.find({device, type, threads});
    return found != roofs_.end() ? &found->second : nullptr;
}

void CacheStudy::keep(const Roofs& roofs) {
    roofs_[{roofs.device.id, roofs.type, roofs.threads}] = roofs;
    emit changed();
}

void CacheStudy::setThorough(bool thorough) {
    if (std::exchange(thorough_, thorough) != thorough)
        emit turnWanted();
}

std::optional<Stage> CacheStudy::nextJob() const {
    const std::vector<Stage>& stages = document_.replay().stages;
    if (stages.empty() || document_.isReplaying() || document_.sourceFailure() || isUnlifted(*document_.kernel()))
        return std::nullopt;
    const Stage& shown = stages[document_.shownRow()];
    const auto own = evidence(shown);
    if (!own)
        return shown;
    if (const Stage* before = stageBefore(stages, document_.shownRow()); before != nullptr && !evidence(*before))
        return *before;
    if (!thorough_)
        return std::nullopt;
    if (*own && !conflicts(shown))
        return shown;
    const auto lacking = std::ranges::find_if(stages, [this](const Stage& each) { return !evidence(each); });
    return lacking != stages.end() ? std::optional(*lacking) : std::nullopt;
}

bool CacheStudy::takeTurn() {
    const std::optional<Stage> stage = isBusy() ? std::nullopt : nextJob();
    if (!stage)
        return isBusy();
    worker_.run(
        [variant = stage->variant, known = evidence(*stage), sizes = document_.sizes(), caches = caches(),
         options = options()](const std::stop_token& stop) {
            SimulationOptions stoppable = options;
            stoppable.stop = stop;
            if (!known)
                return Entry{
                    std::make_shared<const Result<Evidence>>(evidenceOf(variant->program, sizes, caches, stoppable))};
            return Entry{known, std::make_shared<const Result<std::vector<Conflict>>>(
                                    conflictsOf(variant->program, sizes, (*known)->simulation, stoppable))};
        },
        [this, key = keyOf(*stage)](const Entry& entry) {
            entries_.insert(key, new Entry(entry));
            emit changed();
            emit turnWanted();
        });
    return true;
}

} // namespace loopscope::views
