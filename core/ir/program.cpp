#include "ir/program.h"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace loopscope {
namespace {

Leaf leafOf(const Kernel& kernel, int index) {
    const Statement& statement = kernel.statements[index];
    Leaf leaf{.statement = index};
    Substitution counters;
    const auto require = [&](const Expr& condition) {
        std::ranges::copy(conjunctsOf(condition), std::back_inserter(leaf.domain));
    };
    for (const int loopIndex : statement.loops) {
        const SourceLoop& loop = kernel.loops[loopIndex];
        const Expr counter = named(loop.name);
        leaf.counters.push_back(counter);
        counters[loop.name] = counter;
        require(binary(loop.step > 0 ? Op::Ge : Op::Le, counter, loop.begin));
        require(loop.condition);
        require(compare(Op::Eq, remainder(counter - loop.begin, std::abs(loop.step)), integer(0)));
    }
    std::ranges::for_each(statement.conditions, require);
    // Generated counters all have the index type, so a value that uses one converts it to its type in the source.
    leaf.body = mapExprs(statement.body, [&](const Expr& expr) {
        return rewrite(expr, [&](const Expr& node) {
            return node->op == Op::Name ? substitute(node, counters, kernel.indexType) : node;
        });
    });
    return leaf;
}

void collect(const std::vector<Node>& body, std::vector<const Loop*>& around, std::vector<Placed>& found) {
    for (const Node& node : body) {
        found.push_back({&node, around});
        if (node.loop) {
            around.push_back(&*node.loop);
            collect(node.body, around, found);
            around.pop_back();
        }
    }
}

} // namespace

const Variable* Program::find(const std::string& variable) const {
    const auto found = reshaped.find(variable);
    return found != reshaped.end() ? &found->second : kernel->find(variable);
}

std::map<std::string, Type> Program::loweredPrecisions() const {
    std::map<std::string, Type> lowered = precisions;
    std::erase_if(lowered, [&](const auto& each) { return kernel->find(each.first)->storedAs == each.second; });
    return lowered;
}

bool Program::reordersSums() const {
    return reassociates || std::ranges::any_of(leavesOf(body), [](const Placed& placed) {
               const Stmt& stmt = placed.node->leaf.body;
               return stmt.isAssignment() && isFloating(stmt.target->type) &&
                      std::ranges::any_of(placed.around, [](const Loop* loop) {
                          return loop->product && loop->product->role == ProductMark::Role::Depth;
                      });
           });
}

Program programOf(std::shared_ptr<const Kernel> kernel) {
    Program program{.kernel = std::move(kernel)};
    program.note = program.kernel->note;
    for (const Variable& variable : program.kernel->variables)
        if (variable.storedAs)
            program.precisions[variable.name] = *variable.storedAs;
    for (std::size_t index = 0; index < program.kernel->statements.size(); ++index) {
        std::vector<Node>* body = &program.body;
        for (const int loopIndex : program.kernel->statements[index].loops) {
            const SourceLoop& loop = program.kernel->loops[loopIndex];
            if (program.usedNames.insert(loop.name).second)
                body->push_back({.loop = Loop{.name = loop.name,
                                              .step = loop.step,
                                              .phase = std::abs(loop.step) == 1 ? integer(0) : loop.begin,
                                              .origins = {loopIndex}}});
            body = &body->back().body;
        }
        body->push_back({.leaf = leafOf(*program.kernel, static_cast<int>(index))});
    }
    return program;
}

std::vector<Placed> nodesOf(const std::vector<Node>& body) {
    std::vector<const Loop*> around;
    std::vector<Placed> found;
    collect(body, around, found);
    return found;
}

std::vector<Placed> loopsOf(const std::vector<Node>& body) {
    std::vector<Placed> found = nodesOf(body);
    std::erase_if(found, [](const Placed& each) { return !each.node->loop || each.node->peeled; });
    return found;
}

std::vector<Placed> leavesOf(const std::vector<Node>& body) {
    std::vector<Placed> found = nodesOf(body);
    std::erase_if(found, [](const Placed& each) { return each.node->loop.has_value(); });
    return found;
}

std::optional<Placed> findLoop(const std::vector<Node>& body, const std::string& name) {
    for (const Placed& each : loopsOf(body))
        if (each.node->loop->name == name)
            return each;
    return std::nullopt;
}

Node* loopNode(std::vector<Node>& body, const std::string& name) {
    Node* found = nullptr;
    forEachNode(body, [&](Node& node) {
        if (node.loop && !node.peeled && node.loop->name == name)
            found = &node;
    });
    return found;
}

void forEachNode(std::vector<Node>& body, const std::function<void(Node&)>& visitor) {
    for (Node& node : body) {
        visitor(node);
        forEachNode(node.body, visitor);
    }
}

bool isSunkInto(const Node& node, const std::string& loop) {
    return !node.loop &&
           std::ranges::none_of(node.leaf.counters, [&](const Expr& counter) { return mentions(counter, loop); });
}

bool uses(const std::vector<Node>& body, const std::string& array) {
    bool found = false;
    for (const Placed& placed : leavesOf(body))
        visit(placed.node->leaf.body,
              [&](const Expr& expr) { found = found || (expr->op == Op::Element && expr->text == array); });
    return found;
}

void rewriteElements(Leaf& leaf, const std::string& array, const std::function<Expr(const Expr&)>& change) {
    leaf.body = mapExprs(leaf.body, [&](const Expr& whole) {
        return rewrite(whole, [&](const Expr& expr) {
            return expr->op == Op::Element && expr->text == array ? change(expr) : expr;
        });
    });
}

void substitute(Node& node, const Substitution& substitution, Type indexType) {
    const auto change = [&](const Expr& expr) { return substitute(expr, substitution, indexType); };
    if (node.loop) {
        node.loop->phase = change(node.loop->phase);
        for (Node& inner : node.body)
            substitute(inner, substitution, indexType);
        return;
    }
    Leaf& leaf = node.leaf;
    std::ranges::transform(leaf.counters, leaf.counters.begin(), change);
    std::ranges::transform(leaf.domain, leaf.domain.begin(), change);
    leaf.domain = conjunctsOf(allOf(leaf.domain));
    leaf.body = mapExprs(leaf.body, change);
}

std::vector<std::string> marksOf(const Loop& loop) {
    std::vector<std::string> marks;
    const auto add = [&](const std::string& step, int number) {
        if (number != 1)
            marks.push_back(number > 1 ? step + " " + std::to_string(number) : step);
    };
    if (loop.parallel)
        marks.emplace_back("parallel");
    if (loop.axis)
        marks.push_back("bind " + loop.axis->name());
    if (loop.product) {
        constexpr std::array roles{" rows", " columns", " depth"};
        marks.push_back((loop.product->isAmx() ? "amx" : "dot") +
                        std::string(roles.at(static_cast<std::size_t>(loop.product->role))));
    }
    add("vectorize", loop.lanes);
    add("jam", loop.jam);
    add("unroll", loop.unroll);
    for (const Staging& staging : loop.stagings)
        marks.push_back("stage " + staging.array);
    for (const Prefetch& prefetch : loop.prefetches)
        marks.push_back("prefetch " + prefetch.array);
    return marks;
}

} // namespace loopscope
