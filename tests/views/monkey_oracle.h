// Says what a draft's figures have to be. It asks the engine afresh, and uses none of the document's replay, keys or
// marks of staleness. A time cannot be worked out again, so it is held to what its measurement tells of itself (device,
// sizes, threads, pacing, operations and source bytes), and to the conditions under which it was first seen.
#pragma once

#include "cache/footprint.h"
#include "cache/misses.h"
#include "cache/strides.h"
#include "document/measurements.h"

namespace loopscope::test {

class Oracle {
public:
    static constexpr int pinnedRow = -1;

    /// All answers are for this document as it is now.
    void follow(views::Document& document);

    /// Null if the source cannot be read, or a step up to that row does not apply.
    const Program* programAt(int row);
    /// The viewed row, or the last one that applies.
    int shownRow();
    /// What tells this program from others.
    static QString identityOf(const Program& program);
    /// The options that a time rests on, but for the threads, which a sweep can vary.
    QString options() const;
    /// With those, the threads and the sizes.
    QString conditions() const;

    /// Why the figure is not one of that row on that device; empty if it is.
    QString objectionTo(const views::Figure& figure, int row, const Device& device);
    /// Likewise for the sizes that the document works with.
    QString objectionToSizes();

    // Of the shown row, which must have a program.
    const Result<std::vector<LoopFootprint>>& footprints();
    const Result<std::vector<AccessStride>>& strides();
    const Result<Simulation>& simulation();

private:
    using Made = std::shared_ptr<const Program>;
    Made original(const std::string& source, const ReadOptions& reading);
    Made after(const Made& program, const Step& step);
    QString objectionTo(const Measurement& measured, const Program& program, const Device& device);
    template <class Value>
    using Memo = std::optional<std::pair<QString, Value>>;
    template <class Value, class Make>
    const Value& modelled(Memo<Value>& memo, Make make);

    views::Document* document_ = nullptr;
    std::map<std::string, Made> originals_;
    std::map<std::pair<Made, std::string>, Made> successors_;
    /// Each result that has passed, with its conditions.
    std::map<std::shared_ptr<const Result<Measurement>>, QString> passed_;
    /// Likewise by the digits of its time, which programs with the same code share.
    std::map<std::tuple<double, double, double>, QString> times_;
    Memo<Result<std::vector<LoopFootprint>>> footprints_;
    Memo<Result<std::vector<AccessStride>>> strides_;
    Memo<Result<Simulation>> simulation_;
};

} // namespace loopscope::test
