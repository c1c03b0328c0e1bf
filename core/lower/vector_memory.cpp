// An array that is only ever reached in whole, aligned vectors of one width becomes an array of those vectors. Drivers
// then keep a tile in vector registers: PoCL takes `vload16` of a private array apart, and ran four times slower.

#include "lower/grid.h"

#include <algorithm>

namespace loopscope {
namespace {

class Inspector {
public:
    explicit Inspector(const std::string& array) : array_(array) {}

    /// The width of all accesses, or 1 if they differ or any may start inside a vector.
    int lanesIn(const Block& block) {
        inspect(block);
        return std::max(lanes_, 1);
    }

private:
    void inspect(const Block& block) {
        for (const Code& code : block) {
            if (const auto* loop = code.as<For>())
                loops_.push_back(loop);
            if (const auto* action = code.as<Do>())
                visit(action->stmt, [&](const Expr& expr) {
                    if (expr->op != Op::Element || expr->text != array_)
                        return;
                    const bool fits =
                        (lanes_ == 0 || lanes_ == expr->lanes) && isMultiple(expr->operands.back(), expr->lanes);
                    lanes_ = fits ? expr->lanes : 1;
                });
            inspect(code.body);
            inspect(code.otherwise);
            if (code.as<For>() != nullptr)
                loops_.pop_back();
        }
    }

    bool isMultiple(const Expr& index, int factor) const {
        if (!isIndex(index))
            return false;
        const LinearForm form(index);
        return form.constant % factor == 0 && std::ranges::all_of(form.terms, [&](const LinearForm::Term& term) {
                   const auto loop = std::find_if(loops_.rbegin(), loops_.rend(),
                                                  [&](const For* each) { return term.atom == named(each->counter); });
                   return term.coefficient % factor == 0 ||
                          (loop != loops_.rend() && (*loop)->step % factor == 0 && isMultiple((*loop)->begin, factor));
               });
    }

    const std::string& array_;
    std::vector<const For*> loops_;
    int lanes_ = 0;
};

void useVectors(Declare& declaration, Block& body) {
    if (declaration.lanes > 1 || declaration.extents.empty())
        return;
    const int lanes = Inspector(declaration.name).lanesIn(body);
    const std::optional<std::int64_t> width = constantOf(simplify(declaration.extents.back()));
    if (lanes == 1 || !width || *width % lanes != 0)
        return;
    declaration.lanes = lanes;
    declaration.extents.back() = integer(*width / lanes);
    body = mapExprs(std::move(body), [&](const Expr& whole) {
        return rewrite(whole, [&](const Expr& expr) {
            if (expr->op != Op::Element || expr->text != declaration.name)
                return expr;
            std::vector<Expr> subscripts = expr->operands;
            subscripts.back() = quotient(subscripts.back(), lanes);
            return withOperands(expr, subscripts);
        });
    });
}

} // namespace

void useVectorMemory(Block& block) {
    forEachCode(block, [](Code& code) {
        if (auto* declaration = code.as<Declare>())
            useVectors(*declaration, code.body);
    });
}

} // namespace loopscope
