// Runs the original nest to learn what a variant must give, and how far rounding alone can move that.
#pragma once

#include "runner/compiler.h"
#include "runner/test_data.h"

namespace loopscope::runner {

/// One set of inputs for the original and a variant.
struct Trial {
    const Problem& problem;
    DataKind kind;
    Placement placement; ///< Aligned at the timed size, and only there.
    Arrays inputs;

    Trial(const Job& job, const Problem& sizes, DataKind dataKind, Placement where);
    bool timed() const { return placement == Placement::Aligned; }
};

/// What a match with the original's output would prove.
enum class Evidence {
    Unchanged, ///< Nothing: the original left its arrays as they were.
    NotFinite, ///< Nothing: most of what it wrote is infinite or NaN.
    Partial,   ///< Some of what it wrote is.
    Full,
};

/// A value for each cell of the arrays that the kernel writes.
class Cells {
public:
    struct Summary {
        double seconds = 0; ///< Processor time.
        Evidence evidence = Evidence::Full;
    };

    /// Maps a file from the Store, or, if it is empty, makes it large enough first.
    Cells(int file, const Arrays& inputs);

    Summary& summary() const { return *reinterpret_cast<Summary*>(mapping_.data()); }
    /// The cells of one argument.
    template <class T>
    T* of(std::size_t argument) const {
        return reinterpret_cast<T*>(mapping_.data() + offsets_[argument]);
    }

private:
    std::vector<std::size_t> offsets_;
    Mapping mapping_;
};

/// A trial with what the original makes of it.
struct Standard {
    Trial trial;
    Cells output;
    std::optional<Cells> noise;
};

class Original {
public:
    /// These differ only after `precision`.
    enum class Version {
        Narrowed,  ///< What a variant must give: Job::roundedSource, or else the original on rounded inputs.
        Source,    ///< The user's own nest.
        Unrounded, ///< Job::roundedSource with its roundings left out, which must give the same as that.
    };

    Original(const Job& job, Worker& worker, Version version = Version::Narrowed);

    /// The original's output. It is computed once and kept, unless it is quick to compute.
    Cells output(const Trial& trial);
    /// For each floating-point cell, how far it moves when every operation rounds up, down or towards zero. This
    /// grows with the type's precision, the length of sums and cancellation, and is zero where all is exact.
    Cells noise(const Trial& trial, const Cells& output);
    /// Its arrays after one run, which is not remembered.
    Arrays arraysAfter(const Trial& trial);
    /// The processor time of one run, without a copy of its output.
    double time(const Trial& trial);

private:
    double run(const Trial& trial, const Arrays& arrays, int rounding);
    Cells remember(const std::string& what, const Trial& trial, const std::function<void(const Cells&)>& compute);

    const Job& job_;
    Worker& worker_;
    std::string source_;
    bool roundsInputs_;
    Entry* entry_;
};

} // namespace loopscope::runner
