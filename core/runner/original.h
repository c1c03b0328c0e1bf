// Runs the original nest to learn what a variant must give, and how far rounding alone can move that.
#pragma once

#include "runner/compiler.h"
#include "runner/need.h"

namespace loopscope::runner {

/// One set of inputs for the original and a variant.
struct Trial {
    const Problem& problem;
    DataKind kind;
    Placement placement; ///< Aligned at the timed size, and only there.
    std::shared_ptr<const Arrays> storage;
    const Arrays& inputs;

    /// With a worker, it shares the inputs of any other such trial that has the same.
    Trial(const Job& job, const Problem& sizes, DataKind dataKind, Placement where, Worker* worker = nullptr);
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
        std::size_t roundings = 0; ///< For noise: how many directions of rounding it covers.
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

/// With that compiler, or the usual one if it is empty.
Descriptor buildOriginal(const Job& job, OriginalVersion version, const std::string& compiler, Worker& worker);

class Original {
public:
    Original(const Job& job, Worker& worker, OriginalVersion version = OriginalVersion::Narrowed);

    /// The original's output. It is computed once and kept, unless it is quick to compute.
    Cells output(const Trial& trial);
    /// For each floating-point cell, how far it moves when every operation rounds up, down or towards zero. This
    /// grows with the type's precision, the length of sums and cancellation, and is zero where all is exact.
    /// Each direction costs a run, so this gives only what is known so far: at first, zeros.
    Cells noise(const Trial& trial);
    /// Adds the next direction. False if there is none left.
    bool widenNoise(const Trial& trial, const Cells& output, const Cells& noise);
    /// Equal only for trials that have the same inputs and original.
    std::string describe(const Trial& trial) const;
    /// Its arrays after one run, which is not remembered.
    Arrays arraysAfter(const Trial& trial);
    /// The processor time of one run, without a copy of its output.
    double time(const Trial& trial);
    /// Runs it on a copy of the inputs, and hands that and the seconds to `use`.
    void run(const Trial& trial, Direction direction, const std::function<void(Arrays&, double)>& use);

private:
    /// These two turn the inputs into the outputs, and give the seconds.
    double runHere(const Arrays& arrays, Direction direction);
    double fetchFromClient(const Trial& trial, const Arrays& arrays, Direction direction);

    const Job& job_;
    Worker& worker_;
    OriginalVersion version_;
    std::string source_;
    bool roundsInputs_;
    Entry* entry_ = nullptr; ///< Null if the client runs it.
};

} // namespace loopscope::runner
