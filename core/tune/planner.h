// What a sweep settles before it measures: each point's program and sizes, and which points compete in a series.
#pragma once

#include "transform/schedule.h"
#include "tune/sweep.h"

namespace loopscope::tune {

/// See Trial::work.
double workOf(const Kernel& kernel, const Values& sizes, std::optional<double> flops);

class Planner {
public:
    using ProgramPtr = std::shared_ptr<const Program>;

    /// The request, the instruments and the sweep must outlive it.
    Planner(const SweepRequest& request, const Instruments& instruments, std::stop_token stop, Sweep& sweep);

    /// Fills the sweep with series of waiting trials. Fails if the request is at fault as a whole.
    void layOut();

    /// Points share the programs of the steps that they have in common.
    Result<ProgramPtr> programAt(const Point& point, Repairs repairs = Repairs::Skip);
    /// Only after layOut.
    Values sizesAt(const Point& point, std::size_t device, const Kernel& kernel) const;

private:
    bool has(Factor::Kind kind) const;
    void requireSense() const;
    const Program& firstProgram();
    void completeSizes(const Kernel& kernel);
    bool macroSetsProblem(std::size_t factor);
    bool setsProblem(std::size_t at);
    void checkMacro(const std::string& name, const std::string& source);
    void chooseFactors(const Program& first);
    void layOutSeries();

    const SweepRequest& request_;
    const Space& space_;
    const Instruments& instruments_;
    std::stop_token stop_;
    Sweep& sweep_;
    std::map<std::vector<std::string>, Result<ProgramPtr>> programs_;
};

} // namespace loopscope::tune
