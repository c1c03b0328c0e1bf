#include "runner/narrow_check.h"

#include "ir/result.h"
#include "runner/compare.h"
#include "runner/narrow.h"

#include <algorithm>
#include <cmath>

namespace loopscope::runner {
namespace {

struct Deviation {
    PrecisionError error;
    std::int64_t overflows = 0; ///< Cells that are finite only in the original.
};

/// Cells that neither changed would only water the error down.
template <class T>
Deviation deviationOf(std::span<T> before, std::span<T> got, const T* wanted) {
    Deviation found;
    double count = 0;
    for (std::size_t at = 0; at < got.size(); ++at) {
        const auto right = static_cast<double>(wanted[at]);
        if (!std::isfinite(right) || (got[at] == before[at] && wanted[at] == before[at]))
            continue;
        const bool finite = std::isfinite(got[at]);
        const double distance = finite ? std::abs(static_cast<double>(got[at]) - right) : INFINITY;
        found.overflows += finite ? 0 : 1;
        found.error.largest = std::max(found.error.largest, distance);
        found.error.rootMeanSquare += distance * distance;
        found.error.magnitude += right * right;
        ++count;
    }
    for (double* sum : {&found.error.rootMeanSquare, &found.error.magnitude})
        *sum = std::sqrt(*sum / std::max(count, 1.0));
    return found;
}

} // namespace

NarrowCheck::NarrowCheck(const Job& job, Worker& worker) : job_(job), source_(job, worker, OriginalVersion::Source) {
    if (!job.roundedSource.empty())
        unrounded_.emplace(job, worker, OriginalVersion::Unrounded);
}

void NarrowCheck::confirmRoundedSource(const Trial& trial) {
    if (!unrounded_)
        return;
    const Comparison found = compare(unrounded_->arraysAfter(trial), source_.output(trial), nullptr);
    if (found.likeness != Likeness::Identical)
        fail(Failure::Kind::Internal,
             message("The nest that stands in for the original differs from it by more than its roundings: %1.",
                     found.where));
}

Standard NarrowCheck::standardForErrors() {
    Trial trial(job_, job_.timed, job_.needsTameData ? DataKind::FineDominant : DataKind::Fine, Placement::Aligned);
    Cells output = source_.output(trial);
    return {std::move(trial), std::move(output)};
}

void addErrors(const Standard& standard, const Arrays& arrays, Measurement& result) {
    for (std::size_t at = 0; at < arrays.size(); ++at) {
        const Argument& argument = *arrays[at].argument;
        if (!argument.written)
            continue;
        Deviation found = withType(argument.type, [&]<class T>(T) {
            return deviationOf(standard.trial.inputs[at].as<T>(), arrays[at].as<T>(), standard.output.of<T>(at));
        });
        found.error.array = argument.name;
        result.errors.push_back(found.error);
        if (found.overflows > 0)
            result.notes.push_back(message("%1 of the cells of %2 overflow to infinity or become NaN, where the "
                                           "original's are finite. f16 holds numbers up to 65504.",
                                           found.overflows, argument.name));
    }
}

double narrowEpsilonOf(const Job& job) {
    if (job.roundedSource.empty())
        return 0;
    // A job does not tell the types of casts and declared temporaries.
    double epsilon = job.precisions.empty() ? epsilonOf(Type::BF16) : 0;
    for (const auto& narrowed : job.precisions)
        epsilon = std::max(epsilon, epsilonOf(narrowed.second));
    return epsilon;
}

} // namespace loopscope::runner
