// A program as short pseudo-code, with the names that steps use.

#include "emit/emit.h"
#include "ir/expr_text.h"
#include "lower/lower.h"

namespace loopscope {
namespace {

class OutlinePrinter {
public:
    explicit OutlinePrinter(const Program& program) : program_(program) {
        for (const Staging& staging : program.stagings)
            line("stage " + staging.array, {});
        for (const auto& layout : program.layouts) {
            const Variable& copy = *program.find(layout.first);
            line("layout " + toText(element(copy.name, copy.type, copy.extents)), {});
        }
    }

    Listing listing;

    void printBlock(const Block& block, const std::string& indent, const std::string& around) {
        for (const Code& code : block) {
            if (const auto* loop = code.as<For>()) {
                names_[loop->counter] = loop->loop;
                line(indent + header(*loop), {loop->loop, true});
                printBlock(code.body, indent + "  ", loop->loop);
            } else if (const auto* branch = code.as<If>()) {
                line(indent + "if " + print(branch->condition), {around});
                printBlock(code.body, indent + "  ", around);
            } else if (const auto* action = code.as<Do>()) {
                const Stmt stmt = mapExprs(action->stmt, [&](const Expr& expr) { return withProgramNames(expr); });
                line(indent + statementName(action->statement) + ": " + toText(stmt),
                     {around, false, action->statement});
            }
        }
    }

private:
    /// "p[i].x" for `p[i][0]`.
    static Expr withFieldName(const Expr& cell, const Variable& array) {
        const auto axis = cell->operands.begin() + array.fieldAxis;
        const auto field = array.fields.find(constantOf(*axis).value_or(-1));
        if (field == array.fields.end())
            return cell;
        const Expr whole = element(cell->text, cell->type, {cell->operands.begin(), axis});
        return element(toText(whole) + field->second, cell->type, {axis + 1, cell->operands.end()});
    }

    Expr withProgramNames(const Expr& whole) const {
        return rewrite(whole, [&](const Expr& expr) {
            if (const Variable* array = program_.kernel->find(expr->text); array != nullptr && !array->fields.empty())
                return withFieldName(expr, *array);
            return expr->op == Op::Name && names_.contains(expr->text) ? named(names_.at(expr->text)) : expr;
        });
    }

    std::string print(const Expr& expr) const { return toText(withProgramNames(expr)); }

    std::string header(const For& loop) const {
        std::string text =
            "for " + loop.loop + " in " + print(loop.begin) + " .. " + print(loop.end + (loop.step > 0 ? -1 : 1));
        text += loop.step == 1 ? "" : " by " + std::to_string(loop.step);
        const std::vector<std::string> marks = loop.counter == loop.loop
                                                   ? marksOf(*findLoop(program_.body, loop.loop)->node->loop)
                                                   : std::vector<std::string>{"peeled"};
        for (const std::string& mark : marks)
            text += (&mark == marks.data() ? "  [" : ", ") + mark + (&mark == &marks.back() ? "]" : "");
        return text;
    }

    void line(const std::string& text, Listing::Line tag) {
        listing.text += text + "\n";
        listing.lines.push_back(std::move(tag));
    }

    const Program& program_;
    std::map<std::string, std::string> names_; ///< Peeled copies have counters of their own.
};

} // namespace

Result<Listing> emitOutline(const Program& program) {
    return attempt([&] {
        OutlinePrinter printer(program);
        printer.printBlock(lowerOutline(program), "", "");
        return printer.listing;
    });
}

} // namespace loopscope
