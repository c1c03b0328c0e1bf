// Buffer or image? Measures a program both ways, start-up included, and says what follows from the figures.
#pragma once

#include "device/bench.h"

#include <array>

namespace loopscope {

enum class StorageCost {
    Kernel,
    Conversion,
    Call, ///< The two together.
    ColdStart,
    CachedStart,
};
inline constexpr std::array storageCosts{StorageCost::Kernel, StorageCost::Conversion, StorageCost::Call,
                                         StorageCost::ColdStart, StorageCost::CachedStart};

/// "Cold start"
Message titleOf(StorageCost cost);
/// Nothing where it was not measured.
std::optional<Timing> costOf(const Result<Measurement>& result, StorageCost cost);

struct StorageVerdict {
    /// What is faster in the long run, or else to start. Unset for a tie, and where there are no times to go by.
    std::optional<Storage> winner;
    bool tie = false;
    /// The number of calls from which the winner has made up for its slower start.
    std::optional<std::int64_t> breakEvenCalls;
    std::vector<Message> sentences;
};

struct StorageComparison {
    struct Mode {
        std::vector<std::string> steps; ///< Those that were added to the program.
        Program program;
        Result<Measurement> result;
    };
    std::vector<std::string> arrays;
    Mode buffers;
    Mode images;
    /// Why other arrays were left out.
    std::vector<Message> notes;

    const Mode& mode(Storage storage) const { return storage == Storage::Image ? images : buffers; }
    /// Whether both have this cost.
    bool compares(StorageCost cost) const;
    /// Nothing if they are within noise of each other, or cannot be compared.
    std::optional<Storage> cheaperIn(StorageCost cost) const;
    /// Whether their noise is so wide that it could hide a large difference.
    bool isTooNoisy(StorageCost cost) const;
    StorageVerdict verdict() const;
};

/// Called before each measurement, with the mode that is next and the figures so far.
using StorageProgress = std::function<void(Storage next, const StorageComparison& soFar)>;

/// With no `arrays`, all the caller's that an image can hold. A mode that fails on the device is part of the answer.
Result<StorageComparison> compareStorage(Bench& bench, const Program& program, const std::vector<std::string>& arrays,
                                         MeasureOptions options, const Progress& progress = {},
                                         const StorageProgress& onMode = {});

} // namespace loopscope
