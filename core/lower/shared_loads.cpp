#include "lower/shared_loads.h"

#include <algorithm>
#include <utility>

namespace loopscope {
namespace {

bool isStraight(const Code& code) {
    const auto* action = code.as<Do>();
    return action != nullptr ? action->stmt.isAssignment()
                             : code.as<Declare>() != nullptr && std::ranges::all_of(code.body, isStraight);
}

class Sharer {
public:
    explicit Sharer(const Launch::Dispatch& dispatch) {
        for (const Launch::Parameter& parameter : dispatch.parameters)
            if (parameter.kind == Launch::Parameter::Kind::Buffer && !parameter.written && bytesOf(parameter.type) != 2)
                buffers_.insert(parameter.name);
    }

    Block share(Block block) {
        Block result;
        for (auto code = block.begin(); code != block.end();) {
            const auto end = std::find_if_not(code, block.end(), isStraight);
            if (end != code) {
                append(result, withinStretch({code, end}));
                code = end;
                continue;
            }
            code->body = share(std::move(code->body));
            code->otherwise = share(std::move(code->otherwise));
            result.push_back(std::move(*code++));
        }
        return result;
    }

private:
    using Counts = std::vector<std::pair<Expr, int>>;

    /// Only loads that are sure to happen may move to the front.
    void count(const Expr& expr, Counts& counts) const {
        if (expr->op == Op::Element && buffers_.contains(expr->text) && std::ranges::all_of(expr->operands, isIndex)) {
            const auto known = std::ranges::find(counts, expr, &Counts::value_type::first);
            ++(known != counts.end() ? *known : counts.emplace_back(expr, 0)).second;
            return;
        }
        const bool branches = expr->op == Op::Select || expr->op == Op::And || expr->op == Op::Or;
        for (std::size_t at = 0; at < (branches ? 1 : expr->operands.size()); ++at)
            count(expr[at], counts);
    }

    Block withinStretch(Block stretch) {
        Counts counts;
        forEachCode(std::as_const(stretch), [&](const Code& code) {
            if (const auto* action = code.as<Do>())
                count(action->stmt.value, counts);
        });
        std::erase_if(counts, [](const auto& each) { return each.second == 1; });
        std::vector<Expr> copies;
        copies.reserve(counts.size());
        for (const auto& [load, times] : counts)
            copies.emplace_back(ExprNode{.op = Op::Element,
                                         .type = load->type,
                                         .text = counterOf(load->text) + "_read@load" + std::to_string(++loads_),
                                         .lanes = load->lanes});
        stretch = mapExprs(std::move(stretch), [&](const Expr& whole) {
            return rewrite(whole, [&](const Expr& expr) {
                const auto found = expr->op == Op::Element ? std::ranges::find(counts, expr, &Counts::value_type::first)
                                                           : counts.end();
                return found == counts.end() ? expr : copies[found - counts.begin()];
            });
        });
        for (std::size_t at = counts.size(); at-- > 0;) {
            const Expr& copy = copies[at];
            stretch.insert(stretch.begin(), assign(copy, counts[at].first));
            stretch = declaring({{copy->text, copy->type, {}, copy->lanes}}, std::move(stretch));
        }
        return stretch;
    }

    std::set<std::string> buffers_; ///< Without those of 16 bits, whose cells may be halves that no variable can hold.
    int loads_ = 0;
};

} // namespace

void shareLoads(DeviceCode& code) {
    for (DeviceCode::EntryPoint& entry : code.entryPoints)
        entry.body = Sharer(entry.dispatch).share(std::move(entry.body));
}

} // namespace loopscope
