#include "tune/suggest_reasons.h"

#include "cache/figures.h"

#include <algorithm>
#include <cmath>

namespace loopscope::tune::suggesting {
namespace {

class Reasoner {
public:
    Reasoner(const Proposal& proposal, const Estimates& before, const Estimates& after, const Setting& setting)
        : proposal_(proposal), allBefore_(before), allAfter_(after), before_(before.at(proposal.statement)),
          after_(after.at(proposal.statement)), setting_(setting) {}

    Message reason() const {
        return message("%1 The model expects %2 times the speed%3.", change(),
                       ratioText(cyclesOf(allBefore_) / cyclesOf(allAfter_)), effect());
    }

private:
    Message change() const {
        const std::string& loop = proposal_.loop;
        const std::string& array = proposal_.array;
        switch (proposal_.idea) {
        case Idea::Reorder: return order();
        case Idea::Vectorize: return message("%1 runs %2 iterations at once, in vectors.", loop, after_.lanes);
        case Idea::Jam: return jam();
        case Idea::Tile:
            return message("A tile touches up to %1, and uses that again while it is in a cache.",
                           sizeInBytes(footprintOf(loop).whole.bytes));
        case Idea::Stage:
            return message("An iteration of %3 uses up to %1 of %2 again and again; in a buffer they lie side by side.",
                           sizeInBytes(bytesIn(footprintOf(loop).iteration, array)), array, loop);
        case Idea::RegisterTile:
            return message("A block of %1 (%2) stays in registers while it is summed.", array,
                           sizeInBytes(bytesIn(footprintOf(loop).iteration, array)));
        case Idea::Fuse:
            return message("Both loops use %1, and fused they use it while it is still in a cache.", array);
        case Idea::Parallel:
            return message("The iterations of %1 are independent, so %2 threads can share them.", loop,
                           setting_.threads);
        case Idea::Product:
            return message(
                "The sum along %1 has %2 products of narrow numbers, for which the processor has instructions.", loop,
                countText(after_.runs));
        case Idea::Constant: break;
        }
        return message("Only if %1 is the same from call to call: up to %2 are then packed just once.", array,
                       sizeInBytes(bytesIn(after_.loops.front().whole, array)));
    }

    const LoopFootprint& footprintOf(const std::string& loop) const {
        return *std::ranges::find(after_.loops, loop, &LoopFootprint::loop);
    }

    Message order() const {
        if (!setting_.isCpu())
            return message("With %1 further out, each launch has %2 work-items, not %3.", proposal_.loop,
                           countText(std::round(after_.workers)), countText(std::round(before_.workers)));
        const AccessStride* was = nullptr;
        const AccessStride* now = nullptr;
        const auto moveOf = [](const AccessStride* access) {
            return std::abs(strideAlong(*access, access->innermost().loop));
        };
        for (const AccessStride& access : before_.accesses) {
            const auto same = std::ranges::find(after_.accesses, access.array, &AccessStride::array);
            if (same != after_.accesses.end() && moveOf(&*same) < moveOf(&access) &&
                moveOf(&access) > access.cellBytes && (was == nullptr || moveOf(&access) > moveOf(was))) {
                was = &access;
                now = &*same;
            }
        }
        if (was != nullptr)
            return message("With %1 innermost, the stride of %2 changes from %3 to %4.", proposal_.loop, was->text,
                           strideText(was->innermost()), strideText(now->innermost()));
        if (after_.lanes != 1)
            return message("Once it is innermost, %1 can run %2 iterations at once, in vectors.", proposal_.loop,
                           after_.lanes);
        if (after_.waiting < before_.waiting)
            return message("With %1 innermost, no iteration waits for the result of the last.", proposal_.loop);
        return message("With %1 innermost, data is used again sooner.", proposal_.loop);
    }

    Message jam() const {
        if (after_.waiting < before_.waiting)
            return message("Each iteration of %1 waits for the result of the last; copies of %2 fill those gaps.",
                           before_.loops.back().loop, proposal_.loop);
        for (const AccessStride& access : before_.accesses)
            if (strideAlong(access, proposal_.loop) == 0 && access.innermost().bytes != 0)
                return message("%1 is the same for all of %2, so the copies share it in a register.", access.text,
                               proposal_.loop);
        return message("The copies of %1 share the upkeep of the loops inside.", proposal_.loop);
    }

    /// The count that falls by the largest factor, if one falls much.
    Message effect() const {
        Message best;
        double most = 1.2;
        const auto consider = [&](const auto& count, const auto& phrase) {
            double was = 0;
            double now = 0;
            for (const auto& [statement, estimate] : allBefore_) {
                was += count(estimate);
                now += count(allAfter_.at(statement));
            }
            if (now >= 1 && was > most * now) {
                most = was / now;
                best = phrase(countText(std::round(was)), countText(std::round(now)));
            }
        };
        // A routine's accesses are not modelled.
        if (proposal_.idea == Idea::Product || proposal_.idea == Idea::Constant)
            return best;
        consider([](const Estimate& each) { return each.transfers; },
                 [](const std::string& was, const std::string& now) {
                     return message(", with about %1 loads and stores in place of %2", now, was);
                 });
        for (std::size_t level = 0; level < setting_.caches.size(); ++level)
            consider([&](const Estimate& each) { return level < each.misses.size() ? each.misses[level] : 0; },
                     [&](const std::string& was, const std::string& now) {
                         return message(", with about %1 %2 misses in place of %3", now, setting_.caches[level].name,
                                        was);
                     });
        return best;
    }

    const Proposal& proposal_;
    const Estimates& allBefore_;
    const Estimates& allAfter_;
    const Estimate& before_;
    const Estimate& after_;
    const Setting& setting_;
};

} // namespace

Message reasonFor(const Proposal& proposal, const Estimates& before, const Estimates& after, const Setting& setting) {
    return Reasoner(proposal, before, after, setting).reason();
}

} // namespace loopscope::tune::suggesting
