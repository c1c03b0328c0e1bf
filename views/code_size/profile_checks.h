// Keeps each stage checked against the chosen profile, and sizes the code that a device gave no measurement of. No
// driver is used, so it need not wait for the measurements.
#pragma once

#include "device/bench.h"
#include "document/draft.h"
#include "document/worker.h"

#include <QHash>

namespace loopscope::views {

class Document;

class ProfileChecks : public QObject {
    Q_OBJECT
public:
    explicit ProfileChecks(Document& document);

    /// For the chosen profile alone, or for a device on which the stage has failed. Null until it is known.
    const Result<SizeCheck>* of(const Stage& stage, const Device& device = {}) const;

signals:
    void changed();

private:
    QByteArray keyOf(const Stage& stage, const Device& device) const;
    std::optional<std::pair<Stage, Device>> nextCheck() const;
    void advance();

    Document& document_;
    QHash<QByteArray, std::shared_ptr<const Result<SizeCheck>>> results_;
    QByteArray running_;
    Bench bench_; ///< Used only on the worker's thread.
    Worker worker_;
};

} // namespace loopscope::views
