// From a draft to the program after each of its steps. Programs are kept for each prefix of the schedule, so an edit
// costs only the steps from there on. All of this runs on worker threads.
#pragma once

#include "document/draft.h"

#include <QCache>

#include <atomic>
#include <mutex>
#include <stop_token>

namespace loopscope::views {

struct Replay {
    std::string source; ///< As the draft had it. A bare nest's kernel has a longer text.
    ReadOptions reading;
    /// By row, up to the first step that does not apply.
    std::vector<Stage> stages;
    std::optional<Failure> stepFailure; ///< That of row `stages.size()`.
    Values boundSizes;                  ///< By a step, or by the shape of a loaded array.
    Values givenSizes;                  ///< Those, and the user's.
    Values estimatedSizes;
    /// Only for a draft whose pin has no stage yet.
    std::optional<Result<VariantPtr>> pinned;
};

class ProgramCache {
public:
    /// Fails if the source cannot be read.
    Result<Replay> replay(const std::string& path, const Draft& draft, const std::stop_token& stop);
    /// Does not search for repairs.
    Result<VariantPtr> after(const VariantPtr& variant, const Step& step);
    void clear();

private:
    Result<VariantPtr> original(const std::string& path, const std::string& source, const ReadOptions& reading);
    Result<VariantPtr> pinned(const std::string& path, const saved::Pin& pin);
    Result<VariantPtr> remembered(const QByteArray& key, const std::function<VariantPtr()>& make);

    std::mutex mutex_;
    QCache<QByteArray, Result<VariantPtr>> variants_{2000};
    std::atomic<std::uint64_t> serial_ = 0;
};

/// Those of `values` that are sizes of the kernel.
Values sizesIn(const Kernel& kernel, const Values& values);

} // namespace loopscope::views
