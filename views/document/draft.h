// All that the user decides, as one value. Undo swaps whole drafts, and everything on screen follows from one.
#pragma once

#include "document/history.h"
#include "saved/document.h"

#include <QString>

namespace loopscope::views {

/// A program that has passed the legality check.
struct Variant {
    Program program;
    /// Unique to this object.
    std::uint64_t serial = 0;
    /// The same for variants that do the same work, even if their files differ outside the nest.
    QByteArray work;
    /// Likewise for its kernel.
    QByteArray kernelWork;
};
using VariantPtr = std::shared_ptr<const Variant>;

/// The state after one entry of the history, or the original, or the pinned state.
struct Stage {
    static constexpr int originalId = 0;
    static constexpr int pinnedId = -1;

    int id = originalId;
    QString label;
    bool enabled = true; ///< If not, the variant is that of the stage before.
    VariantPtr variant;
};

using saved::RunOptions;

struct Draft {
    std::string source;
    ReadOptions reading;
    History history;
    /// Rows count from the original, so row 1 is the first entry.
    int viewedRow = 0;
    Values sizes; ///< Those that the user has set.
    RunOptions running;
    std::optional<saved::Pin> pin;
    /// What the pin makes. One that comes from a file is unset until the first replay ends.
    std::optional<Stage> pinned;
    /// An export takes these on their devices, and the history on all others.
    std::vector<DeviceSchedule> deviceSchedules;
};

} // namespace loopscope::views
