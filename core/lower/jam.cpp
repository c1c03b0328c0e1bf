// Unroll and jam: the copies of a loop's body are merged item by item.
//
// The legality check has accepted both the merged order and the plain one, so any two iterations may follow either.
// That lets copies that do not line up simply run one after the other.

#include "lower/passes.h"

#include <algorithm>
#include <cstdlib>

namespace loopscope {
namespace {

class Merger {
public:
    explicit Merger(NameSupply& names) : names_(names) {}

    /// The copies have one shape. Neighbouring items without loops stay together.
    Block merge(const std::vector<Block>& copies) {
        const Block& shape = copies.front();
        Block merged;
        for (auto item = shape.begin(); item != shape.end();) {
            const auto loop = std::find_if(item, shape.end(), holdsLoop);
            Block across;
            for (const Block& copy : copies) {
                merged.insert(merged.end(), copy.begin() + (item - shape.begin()),
                              copy.begin() + (loop - shape.begin()));
                if (loop != shape.end())
                    across.push_back(copy[loop - shape.begin()]);
            }
            if (across.empty())
                break;
            append(merged, across.front().as<For>() != nullptr  ? loops(across)
                           : across.front().as<If>() != nullptr ? branches(across)
                                                                : declarations(across));
            item = loop + 1;
        }
        return merged;
    }

private:
    Block mergeParts(const Block& across, Block Code::* part) {
        std::vector<Block> parts;
        for (const Code& code : across)
            parts.push_back(code.*part);
        return merge(parts);
    }

    Block declarations(Block across) {
        std::vector<Declare> renamed;
        for (Code& code : across) {
            Declare& declaration = renamed.emplace_back(*code.as<Declare>());
            declaration.name = names_.fresh(declaration.name);
            code.body = renameMemory(std::move(code.body), code.as<Declare>()->name, declaration.name);
        }
        return declaring(renamed, mergeParts(across, &Code::body));
    }

    Block branches(const Block& across) {
        std::vector<Expr> conditions;
        for (const Code& code : across)
            conditions.push_back(code.as<If>()->condition);
        const bool agree = std::ranges::count(conditions, conditions.front()) == std::ssize(conditions);
        return {Code{If{allOf(conditions), across.front().as<If>()->choosesFullTile}, mergeParts(across, &Code::body),
                     agree ? mergeParts(across, &Code::otherwise) : across}};
    }

    /// The copies share the range that all of them have, and run the rest of their own before and after.
    Block loops(const Block& across) {
        For common = *across.front().as<For>();
        const auto later = common.step > 0 ? maximum : minimum;
        const auto earlier = common.step > 0 ? minimum : maximum;
        bool sameBegin = true;
        bool sameEnd = true;
        for (const Code& code : across) {
            const For& own = *code.as<For>();
            sameBegin = sameBegin && own.begin == across.front().as<For>()->begin;
            sameEnd = sameEnd && own.end == across.front().as<For>()->end;
            common.reductions.insert(own.reductions.begin(), own.reductions.end());
            common.begin = sameBegin ? common.begin : later(common.begin, own.begin);
            common.end = sameEnd ? common.end : earlier(common.end, own.end);
        }
        common.neverEmpty = common.neverEmpty && sameBegin && sameEnd;
        if (!(sameBegin && sameEnd) && (std::abs(common.step) != 1 || common.axis))
            return across;
        Block before;
        Block after;
        for (const Code& code : across) {
            const For& own = *code.as<For>();
            if (own.begin != common.begin)
                before.push_back(
                    {For{own.counter, own.begin, earlier(common.begin, own.end), own.step, own.loop}, code.body});
            if (own.end != common.end)
                after.push_back(
                    {For{own.counter, later(common.begin, common.end), own.end, own.step, own.loop}, code.body});
        }
        before.push_back({common, mergeParts(across, &Code::body), {}, across.front().comment});
        append(before, std::move(after));
        return before;
    }

    NameSupply& names_;
};

} // namespace

Block jamLoops(Block block, const PassContext& context) {
    Block result;
    for (Code& code : block) {
        For* loop = code.as<For>();
        if (loop != nullptr && loop->jam != 1 && std::ranges::none_of(code.body, holdsLoop)) {
            loop->unroll = loop->unroll == Loop::wholly ? Loop::wholly : loop->unroll * loop->jam;
            loop->jam = 1;
        }
        // Outer loops come first, while the copies of the inner ones still line up.
        Block parts;
        if (loop != nullptr && loop->jam != 1) {
            std::vector<Block> copies;
            copies.reserve(loop->jam);
            for (std::int64_t index = 0; index < loop->jam; ++index)
                copies.push_back(substitute(code.body, {{loop->counter, named(loop->counter) + index * loop->step}},
                                            context.kernel.indexType));
            For groups = overGroups(*loop, loop->jam);
            groups.unroll = loop->unroll;
            parts = {{groups, Merger(context.names).merge(copies)},
                     {overRest(*loop, loop->jam), code.body, {}, "remainder"}};
        } else {
            parts.push_back(std::move(code));
        }
        for (Code& part : parts) {
            part.body = jamLoops(std::move(part.body), context);
            part.otherwise = jamLoops(std::move(part.otherwise), context);
        }
        append(result, std::move(parts));
    }
    return result;
}

} // namespace loopscope
