// What the cache model knows of the document's stages, and the caches that it takes. A simulation would disturb a
// timing, so Measurements gives it its turns.
#pragma once

#include "cache/conflicts.h"
#include "document/draft.h"
#include "document/worker.h"
#include "explain/roofs.h"
#include "explain/why.h"

#include <QCache>

namespace loopscope::views {

class Document;

class CacheStudy : public QObject {
    Q_OBJECT
public:
    explicit CacheStudy(Document& document);

    /// The typed ones, or else the chosen profile's, or else those of the followed processor. Empty if none are known.
    const CacheHierarchy& caches() const;
    /// See Measurements::leadingCpu.
    void follow(const Device* cpu);
    /// The connected machine whose processor is followed; empty for this one.
    std::string machine() const { return remoteCpu_ ? remoteCpu_->host.name : std::string(); }
    /// Whether the model is that of the followed processor, so that its times can be held against it.
    bool matchesMachine() const;
    /// An empty hierarchy takes the typed ones away.
    void setTypedCaches(const CacheHierarchy& caches);
    SimulationOptions options() const;

    /// Each is null until it has been found. Conflicts are sought for the shown stage alone, and only if thorough.
    std::shared_ptr<const Result<Evidence>> evidence(const Stage& stage) const;
    std::shared_ptr<const Result<std::vector<Conflict>>> conflicts(const Stage& stage) const;
    /// Nothing until all that it needs is known, nor for a disabled step.
    std::optional<Why> why(int row) const;
    /// Names a stage with the present sizes and caches.
    QByteArray keyOf(const Stage& stage) const;
    /// In place of what was known.
    void keep(const QByteArray& key, const Result<Evidence>& evidence);

    /// Null unless they have been measured.
    const Roofs* roofs(const std::string& device, Type type, int threads) const;
    void keep(const Roofs& roofs);

    /// Otherwise only the shown stage and the one before are simulated.
    void setThorough(bool thorough);
    bool isThorough() const { return thorough_; }
    bool hasWork() const { return nextJob().has_value(); }
    bool isBusy() const { return worker_.isBusy(); }
    /// False if there is nothing to do.
    bool takeTurn();

signals:
    void cachesChanged();
    void changed();
    /// It wants a turn, or has ended one.
    void turnWanted();

private:
    struct Entry {
        std::shared_ptr<const Result<Evidence>> evidence;
        std::shared_ptr<const Result<std::vector<Conflict>>> conflicts;
    };
    /// The stage that lacks its evidence, or else its conflicts.
    std::optional<Stage> nextJob() const;
    void followCaches();

    Document& document_;
    std::optional<Device> remoteCpu_;
    CacheHierarchy ownCaches_ = machineCaches();
    CacheHierarchy typed_;
    std::optional<CacheHierarchy> announced_; ///< Unset until the views have heard of this machine's.
    bool thorough_ = false;
    QCache<QByteArray, Entry> entries_{1000};
    std::map<std::tuple<std::string, Type, int>, Roofs> roofs_;
    Worker worker_;
};

} // namespace loopscope::views
