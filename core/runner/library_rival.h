// oneDNN as the kernel's rival: it gets a time only once its result has been held against the original's.
#pragma once

#include "runner/judge.h"
#include "runner/onednn.h"

namespace loopscope::runner {

class LibraryRival {
public:
    /// The library works on the attempt's own arrays, so it finds the same in the caches as the kernel does.
    LibraryRival(const Job& job, Worker& worker, Judge& judge, const Attempt& attempt, Standard& standard);

    /// Sets it up and checks it. Gives what times one run, or null if it gets no line.
    std::function<double()> prepare();
    /// Where the kernel has no time to alternate with.
    std::optional<Timing> timeAlone();
    /// Adds the line with its notes, or without a timing the reason why there is none.
    void addTo(Measurement& measurement, const std::optional<Timing>& timing) const;

private:
    LibraryCall prepareOn(const Arrays& arrays) const;
    double timed(const std::function<void()>& work) const;
    double runOnce(const LibraryCall& call, const Arrays& arrays, const Arrays& inputs) const;
    void check();
    bool isRightOnReducedRange() const;

    const Job& job_;
    Worker& worker_;
    Judge& judge_;
    const Attempt& attempt_;
    Standard& standard_;
    LibraryCall call_;
    Message whyNot_;
};

/// Where the library was asked for in vain, adds the reason to the notes.
void noteWhyNoLibrary(const Job& job, Measurement& measurement);

} // namespace loopscope::runner
