#include "analysis/homes.h"

#include "analysis/dataflow.h"

#include <algorithm>

namespace loopscope {
namespace {

/// Leaves that values connect, and how many loops hold each of their live ranges within one iteration.
struct Web {
    std::vector<const LeafModel*> leaves;
    std::size_t depth = 0;
};

void connect(std::vector<Web>& webs, const LeafModel* a, const LeafModel* b, std::size_t depth) {
    const auto webOf = [&](const LeafModel* leaf) {
        return std::ranges::find_if(webs, [&](const Web& web) { return std::ranges::count(web.leaves, leaf) > 0; });
    };
    const auto [first, second] = std::minmax({webOf(a), webOf(b)});
    first->depth = std::min({first->depth, second->depth, depth});
    if (first != second) {
        std::ranges::copy(second->leaves, std::back_inserter(first->leaves));
        webs.erase(second);
    }
}

std::vector<Web> websOf(const Program& program, const std::vector<LeafModel>& leaves, const Variable& temporary,
                        const HomeOptions& options) {
    std::vector<const LeafModel*> users;
    std::vector<Web> webs;
    for (const LeafModel& leaf : leaves) {
        if (leaf.uses(temporary.name)) {
            users.push_back(&leaf);
            webs.push_back({{&leaf}, leaf.loops().size()});
        }
    }
    const auto flow = flowOf(program.kernel, temporary.name);
    const auto bytes = constantBytes(temporary.type, temporary.extents);
    if (!flow->exact || (options.privateBytes && (!bytes || *bytes > *options.privateBytes))) {
        for (const LeafModel* user : users)
            connect(webs, users.front(), user, 0);
        return webs;
    }
    for (const ArrayFlow::Edge& edge : flow->edges) {
        for (const LeafModel* writer : users) {
            for (const LeafModel* reader : users) {
                if (writer->leaf().statement != edge.write.statement || reader->leaf().statement != edge.read.statement)
                    continue;
                const poly::Set pairs = edge.pairs & writer->runs(0) & reader->runs(1);
                if (poly::isEmpty(pairs))
                    continue;
                std::size_t depth = 0;
                while (depth < sharedDepth(*writer, *reader) &&
                       poly::implies(pairs, binary(Op::Eq, writer->counter(depth, 0), reader->counter(depth, 1))))
                    ++depth;
                connect(webs, writer, reader, depth);
            }
        }
    }
    return webs;
}

} // namespace

std::vector<Home> homesOf(const Program& program, const std::vector<LeafModel>& leaves, const HomeOptions& options) {
    std::vector<Home> homes;
    for (const Variable& variable : program.kernel->variables) {
        if (variable.role != Variable::Role::Temporary)
            continue;
        for (const Web& web : websOf(program, leaves, *program.find(variable.name), options)) {
            const Loop* loop = web.depth == 0 ? nullptr : web.leaves.front()->loops()[web.depth - 1];
            auto home = std::ranges::find_if(
                homes, [&](const Home& each) { return each.temporary == variable.name && each.loop == loop; });
            if (home == homes.end())
                home = homes.insert(home, {variable.name, loop, web.depth});
            for (const LeafModel* leaf : web.leaves)
                home->leaves.push_back(leaf->node());
        }
    }
    return homes;
}

std::optional<std::int64_t> constantBytes(Type type, const std::vector<Expr>& extents) {
    Expr bytes = integer(bytesOf(type));
    for (const Expr& extent : extents)
        bytes = bytes * simplify(extent);
    return constantOf(bytes);
}

} // namespace loopscope
