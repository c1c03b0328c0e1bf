#include "cache/strides.h"

#include "analysis/access.h"
#include "cache/figures.h"
#include "cache/memory.h"
#include "cache/simulator/formula.h"
#include "cache/sites.h"
#include "ir/expr_text.h"
#include "ir/opencl_origin.h"

#include "lower/draft.h"

#include <algorithm>
#include <numeric>

namespace loopscope {
namespace {

using cache::Formula;

AccessStride::Along commonMove(const Formula& address, int depth, const Loop& loop) {
    constexpr int tries = 256;
    std::map<std::int64_t, int> moves;
    cache::Counters counters{};
    for (int trip = 0; trip < tries; ++trip) {
        const std::int64_t before = address.at(counters);
        counters[depth] += std::abs(loop.step);
        if (const std::int64_t move = address.at(counters) - before; move != 0)
            ++moves[loop.step > 0 ? move : -move];
    }
    const auto count = [](const auto& move) { return move.second; };
    return {loop.name, moves.empty() ? 0 : std::ranges::max_element(moves, {}, count)->first, false};
}

class StrideFinder {
public:
    StrideFinder(const Program& program, const Values& sizes, int lineBytes)
        : program_(program), draft_(draftOf(program, {})), sizes_(cache::completeSizes(program, sizes)),
          lineBytes_(lineBytes) {
        addStaging(draft_);
    }

    std::vector<AccessStride> find() && {
        for (const Placed& leaf : leavesOf(draft_.program.body)) {
            const auto isPeeled = [&](const Loop* loop) { return draft_.loops.at(loop->name).peeled; };
            if (leaf.node->leaf.statement < 0 || leaf.around.empty() || std::ranges::any_of(leaf.around, isPeeled))
                continue;
            for (const Access& access : accessesOf(leaf.node->leaf.body))
                if (!access.element->operands.empty())
                    add(leaf, access);
        }
        for (std::size_t at = 0; at < found_.size(); ++at)
            found_[at].lineShare = lineShareOf(at);
        return std::move(found_);
    }

private:
    /// `amx` and `dot` read their operands from dense panels, whatever the subscripts say.
    bool addPacked(const Placed& leaf, const Access& access, const std::string& array) {
        const auto depth = std::ranges::find_if(leaf.around, [](const Loop* loop) {
            return loop->product && loop->product->role == ProductMark::Role::Depth;
        });
        if (depth == leaf.around.end() || !mentions(access.element, (*depth)->name))
            return false;
        const auto narrowed = program_.precisions.find(array);
        const int bytes = bytesOf(narrowed != program_.precisions.end() ? narrowed->second : access.element->type);
        AccessStride& stride = found_.emplace_back(AccessStride{.text = memoryName(array, true) + " (packed)",
                                                                .array = array,
                                                                .isBuffer = true,
                                                                .statement = leaf.node->leaf.statement,
                                                                .reads = true,
                                                                .cellBytes = bytes});
        addresses_.emplace_back();
        for (auto loop = leaf.around.rbegin(); loop != leaf.around.rend(); ++loop)
            stride.loops.push_back({(*loop)->name, mentions(access.element, (*loop)->name) ? bytes : 0});
        return true;
    }

    void add(const Placed& leaf, const Access& access) {
        const Expr& cell = access.element;
        const Draft::Memory* memory = draft_.memory(cell->text);
        if (addPacked(leaf, access, memory != nullptr ? memory->source : cell->text))
            return;
        AccessStride stride{.array = memory != nullptr ? memory->source : cell->text,
                            .isBuffer = memory != nullptr && memory->stagedAt,
                            .statement = leaf.node->leaf.statement};
        stride.text = toText(element(memoryName(stride.array, stride.isBuffer), cell->type, cell->operands));
        const auto narrowed = program_.precisions.find(stride.array);
        stride.cellBytes =
            bytesOf(narrowed != program_.precisions.end() && !stride.isBuffer ? narrowed->second : cell->type);

        auto same = std::ranges::find_if(found_, [&](const AccessStride& each) {
            return each.text == stride.text && each.statement == stride.statement;
        });
        if (same == found_.end()) {
            const std::vector<Expr>& extents =
                memory != nullptr ? memory->declaration.extents : program_.find(cell->text)->extents;
            addresses_.push_back(follow(leaf, cell, extents, stride));
            same = found_.insert(same, std::move(stride));
        }
        (access.isWrite ? same->writes : same->reads) = true;
    }

    /// Fills in the stride's loops, and gives the part of the address that the counters decide.
    Formula follow(const Placed& leaf, const Expr& cell, const std::vector<Expr>& extents, AccessStride& stride) const {
        cache::Names names{.sizes = sizes_};
        for (const Loop* loop : leaf.around)
            names.loops.push_back(loop->name);
        Formula address;
        std::vector<Expr> fromData;
        auto pitch = static_cast<std::uint64_t>(stride.cellBytes);
        for (std::size_t axis = cell->operands.size(); axis-- > 0;) {
            if (const auto subscript = Formula::of(cell[axis], names))
                address.add(*subscript, static_cast<std::int64_t>(pitch));
            else
                fromData.push_back(cell[axis]);
            pitch *= std::max<std::int64_t>(1, evaluate(extents.at(axis), sizes_));
        }
        for (int depth = static_cast<int>(leaf.around.size()); depth-- > 0;) {
            const Loop& loop = *leaf.around[depth];
            if (std::ranges::any_of(fromData, [&](const Expr& each) { return changesWith(each, loop); }))
                stride.loops.push_back({loop.name});
            else if (const auto slope = address.slopeIn(depth))
                stride.loops.push_back({loop.name, *slope * loop.step});
            else
                stride.loops.push_back(commonMove(address, depth, loop));
        }
        return address;
    }

    bool changesWith(const Expr& subscript, const Loop& loop) const {
        bool readsWhatIsWritten = false;
        visit(subscript, [&](const Expr& node) {
            readsWhatIsWritten =
                readsWhatIsWritten || (node->op == Op::Element &&
                                       (draft_.memory(node->text) != nullptr || program_.kernel->writes(node->text)));
        });
        return readsWhatIsWritten || mentions(subscript, loop.name);
    }

    std::optional<double> lineShareOf(std::size_t own) const {
        const AccessStride& stride = found_[own];
        const std::int64_t move = std::abs(stride.innermost().bytes.value_or(0));
        if (move == 0)
            return std::nullopt;
        std::set<std::int64_t> offsets{0};
        for (std::size_t at = 0; at < found_.size(); ++at) {
            const AccessStride& other = found_[at];
            Formula distance = addresses_[at];
            distance.add(addresses_[own], -1);
            if (other.array == stride.array && other.isBuffer == stride.isBuffer &&
                other.innermost().loop == stride.innermost().loop && distance.depths() == 0 &&
                std::abs(distance.at({})) < lineBytes_)
                offsets.insert(((distance.at({}) % move) + move) % move);
        }
        return std::min(1.0, static_cast<double>(offsets.size() * stride.cellBytes) /
                                 static_cast<double>(std::min(move, lineBytes_)));
    }

    const Program& program_;
    Draft draft_;
    Values sizes_;
    std::int64_t lineBytes_;
    std::vector<AccessStride> found_;
    std::vector<Formula> addresses_; ///< One for each of those.
};

} // namespace

Result<std::vector<AccessStride>> stridesOf(const Program& program, const Values& sizes, int lineBytes) {
    return attempt([&] {
        requireLifted(*program.kernel, message("The cache model needs loops."));
        const poly::Budget budget;
        return StrideFinder(program, sizes, lineBytes).find();
    });
}

std::int64_t setsReached(std::int64_t strideBytes, const CacheLevel& cache) {
    const std::int64_t sets = setsOf(cache);
    return std::min(sets, sets * cache.lineBytes / std::gcd(strideBytes, sets * cache.lineBytes));
}

bool crowdsSets(std::int64_t strideBytes, const CacheLevel& cache) {
    return strideBytes != 0 && 4 * setsReached(strideBytes, cache) <= setsOf(cache);
}

Message strideText(const AccessStride::Along& stride) {
    if (!stride.bytes)
        return message("from data");
    if (*stride.bytes == 0)
        return message("same cell");
    const std::string bytes = (*stride.bytes < 0 ? "-" : "") + sizeInBytes(std::abs(*stride.bytes));
    return stride.isConstant ? verbatim(bytes) : message("mostly %1", bytes);
}

} // namespace loopscope
