#include "lower/images_access.h"

#include "ir/expr_text.h"
#include "lower/precision.h"
#include "lower/widen.h"

#include <algorithm>
#include <span>

namespace loopscope {
namespace {

std::int64_t channelOfConstant(std::int64_t index) {
    return (index % channels + channels) % channels;
}

/// An expression with the same remainder on division by `channels`, in as few names as can be.
Expr congruent(const Expr& index, const std::vector<For>& loops) {
    const LinearForm form(index);
    Expr sum = integer(form.constant);
    for (const auto& [atom, coefficient] : form.terms) {
        const auto loop = std::ranges::find(loops, atom->text, &For::counter);
        Expr same = atom;
        if (atom->op == Op::Name && loop != loops.end() && (loop->axis || loop->step * coefficient % channels == 0))
            same = congruent(loop->begin, loops);
        else if ((atom->op == Op::Mod && constantOf(atom[1]).value_or(1) % channels == 0) ||
                 ((atom->op == Op::Min || atom->op == Op::Max) && constantOf(congruent(atom[0] - atom[1], loops)) == 0))
            same = congruent(atom[0], loops);
        sum = sum + same * coefficient;
    }
    LinearForm reduced(sum);
    std::erase_if(reduced.terms, [](const LinearForm::Term& term) { return term.coefficient % channels == 0; });
    reduced.constant = channelOfConstant(reduced.constant);
    return reduced.toExpr();
}

class CellChanger {
public:
    CellChanger(const ImageShape& shape, const CellChange& change) : shape_(shape), change_(change) {}

    void run(Block& block) {
        for (Code& code : block) {
            if (const auto* loop = code.as<For>()) {
                around_.loops.push_back(*loop);
                run(code.body);
                around_.loops.pop_back();
            } else if (auto* branch = code.as<If>()) {
                const Expr test = branch->condition;
                branch->condition = value(test);
                for (const bool holds : {true, false}) {
                    around_.conditions.push_back(!isQuasiAffine(test) ? integer(1) : holds ? test : negation(test));
                    run(holds ? code.body : code.otherwise);
                    around_.conditions.pop_back();
                }
            } else if (auto* action = code.as<Do>()) {
                run(action->stmt);
            } else {
                run(code.body);
            }
        }
    }

private:
    bool isCell(const Expr& expr) const { return expr->op == Op::Element && expr->text == shape_.buffer().name; }

    Expr withChangedOperands(const Expr& expr) {
        std::vector<Expr> operands;
        for (const Expr& operand : expr->operands)
            operands.push_back(value(operand));
        return withOperands(expr, std::move(operands));
    }

    /// The cell that the expression only converts between types which all hold a channel's values, if any.
    Expr cellUnder(const Expr& expr) const {
        const bool keepsValue = (expr->op == Op::Cast || expr->op == Op::Convert) && shape_.channel() == Type::F16 &&
                                isFloating(expr->type) && expr->type != Type::BF16;
        return keepsValue ? cellUnder(expr[0]) : isCell(expr) ? expr : Expr();
    }

    Expr value(const Expr& expr) {
        if (const Expr cell = cellUnder(expr))
            return castTo(change_(withChangedOperands(cell), false, around_), expr->type);
        return isIndex(expr) ? expr : withChangedOperands(expr);
    }

    void run(Stmt& stmt) {
        if (!stmt.isAssignment()) {
            stmt.condition = value(stmt.condition);
            for (auto* branch : {&stmt.then, &stmt.otherwise})
                for (Stmt& inner : *branch)
                    run(inner);
            return;
        }
        stmt.value = value(stmt.value);
        stmt.target = withChangedOperands(stmt.target);
        if (isCell(stmt.target)) {
            stmt.target = change_(stmt.target, true, around_);
            stmt.value = castTo(stmt.value, stmt.target->type);
        }
    }

    const ImageShape& shape_;
    const CellChange& change_;
    Surroundings around_;
};

class TexelSharer {
public:
    explicit TexelSharer(const std::string& image) : image_(image) {}

    Block run(Block block) {
        for (Code& code : block) {
            code.body = run(std::move(code.body));
            code.otherwise = run(std::move(code.otherwise));
        }
        const auto isPlain = [](const Code& code) { return code.as<Do>() && code.as<Do>()->stmt.isAssignment(); };
        Block result;
        for (auto first = block.begin(); first != block.end();) {
            const auto end = std::find_if_not(first, block.end(), isPlain);
            append(result, first == end ? Block{std::move(*first)} : shared({first, end}));
            first = first == end ? end + 1 : end;
        }
        return result;
    }

private:
    bool isTexel(const Expr& expr) const {
        return expr->op == Op::Element && expr->text == image_ && std::ranges::all_of(expr->operands, isIndex);
    }

    static std::string keyOf(const Expr& texel) { return toText(texel[0]) + "," + toText(texel[1]); }

    /// A texel under a condition may lie outside the image where that fails.
    void collectCertain(const Expr& expr, std::vector<Expr>& texels) const {
        if (isTexel(expr))
            texels.push_back(expr);
        const bool chooses = expr->op == Op::Select || expr->op == Op::And || expr->op == Op::Or;
        for (std::size_t index = 0; index < (chooses ? 1 : expr->operands.size()); ++index)
            collectCertain(expr[index], texels);
    }

    Block shared(std::span<Code> statements) {
        std::map<std::string, int> reads;
        for (const Code& code : statements)
            visit(code.as<Do>()->stmt.value, [&](const Expr& expr) {
                if (isTexel(expr))
                    ++reads[keyOf(expr)];
            });
        std::map<std::string, Expr> variables;
        Block result;
        Block* innermost = &result;
        for (Code& code : statements) {
            Do& action = *code.as<Do>();
            std::vector<Expr> texels;
            collectCertain(action.stmt.value, texels);
            for (const Expr& texel : texels) {
                if (reads[keyOf(texel)] < 2 || variables.contains(keyOf(texel)))
                    continue;
                const std::string name = "texel@" + image_ + std::to_string(++count_);
                const Expr variable = ExprNode{.op = Op::Element, .type = texel->type, .text = name, .lanes = channels};
                variables[keyOf(texel)] = variable;
                innermost->push_back(
                    {Declare{name, texel->type, {}, channels}, {assign(variable, texel, action.statement)}});
                innermost = &innermost->back().body;
            }
            action.stmt.value = rewrite(action.stmt.value, [&](const Expr& expr) {
                return isTexel(expr) && variables.contains(keyOf(expr)) ? variables.at(keyOf(expr)) : expr;
            });
            innermost->push_back(std::move(code));
        }
        return result;
    }

    const std::string& image_;
    int count_ = 0;
};

} // namespace

std::optional<std::int64_t> Surroundings::channelOf(const Expr& index) const {
    return isIndex(index) ? constantOf(congruent(index, loops)) : std::nullopt;
}

void changeCells(Block& block, const ImageShape& shape, const CellChange& change) {
    CellChanger(shape, change).run(block);
}

Expr readFromImage(const ImageShape& shape, const std::string& image, const Expr& cell, const Surroundings& around) {
    std::vector<Expr> position = cell->operands;
    const Expr first = position.back();
    const std::optional<std::int64_t> firstChannel = around.channelOf(first);
    ExprNode gather{.op = Op::Gather, .type = shape.valueType(), .lanes = cell->lanes};
    for (int lane = 0; lane < cell->lanes; ++lane) {
        Expr channel;
        if (firstChannel) {
            // One spelling for each texel lets its reads be shared.
            const std::int64_t constant = LinearForm(first).constant;
            const std::int64_t lead = channelOfConstant(*firstChannel - constant);
            position.back() = quotient(first - integer(constant + lead), channels) +
                              floorQuotient(integer(constant + lead + lane), channels);
            channel = integer(channelOfConstant(*firstChannel + lane));
        } else {
            const Expr index = lane == 0 ? first : subscriptArithmetic(Op::Add, first, integer(lane));
            position.back() = subscriptArithmetic(Op::Div, index, integer(channels));
            channel = subscriptArithmetic(Op::Mod, index, integer(channels));
        }
        if (cell->lanes == channels && firstChannel == 0)
            return shape.texel(image, position);
        gather.operands.push_back(laneOf(shape.texel(image, position), channel));
    }
    return cell->lanes == 1 ? gather.operands.front() : gather;
}

Block withSharedTexels(Block block, const std::string& image) {
    return TexelSharer(image).run(std::move(block));
}

} // namespace loopscope
