#include "frontend/region.h"

#include "frontend/library.h"
#include "frontend/unit.h"

#include <algorithm>

namespace loopscope::frontend {
namespace {

using Kind = Node::Kind;

/// `do { … } while (0)` is no loop.
bool repeats(const Node& node) {
    return node.isLoop() && !(node.kind == Kind::DoWhile && bare(node[1]).kind == Kind::Integer);
}

int depthOf(const Node& node, int calls = 0) {
    int depth = node.helper != nullptr && calls < 3 ? depthOf(node.helper->body, calls + 1) : 0;
    for (const Node& child : node.children)
        depth = std::max(depth, depthOf(child, calls));
    return depth + repeats(node);
}

bool holdsLoop(const Node& node) {
    return repeats(node) || std::ranges::any_of(node.children, holdsLoop);
}

bool callsUnknown(const Node& node) {
    return unknownCallIn(node) != nullptr;
}

/// Whether a statement without loops can be part of a nest.
bool isPlain(const Node& statement) {
    bool plain = !callsUnknown(statement) && jumpOutOf(statement, true) == nullptr && depthOf(statement) == 0;
    walk(statement, [&](const Node& each) {
        plain = plain && each.kind != Kind::Unsupported && each.kind != Kind::Switch && each.kind != Kind::Case &&
                each.kind != Kind::DeclareType && each.type.spelling.find("volatile") == std::string::npos;
    });
    return plain;
}

std::size_t indexIn(const Node& parent, const Node* child) {
    return child - parent.children.data();
}

class RegionFinder {
public:
    RegionFinder(const Unit& unit, const Function& function, std::vector<Region>& regions)
        : unit_(unit), function_(function), regions_(regions), changed_(changedIn(function.body)) {}

    void find() {
        const std::size_t before = regions_.size();
        std::optional<std::size_t> opening;
        for (const Directive& directive : unit_.tokens().directives) {
            if (directive.skipped || directive.word(0) != "pragma" || directive.begin() < function_.span.begin ||
                directive.begin() > function_.span.end)
                continue;
            if (directive.word(1) == "scop")
                opening = directive.begin();
            else if (directive.word(1) == "endscop" && opening)
                addMarked({&function_.body}, *std::exchange(opening, std::nullopt), directive.begin());
        }
        if (opening)
            addMarked({&function_.body}, *opening, std::string::npos);
        if (regions_.size() == before)
            search({&function_.body});
    }

private:
    void addMarked(std::vector<const Node*> path, std::size_t begin, std::size_t end) {
        const Node& parent = *path.back();
        Region region{.function = &function_, .path = path, .marked = true};
        for (const Node& child : parent.children) {
            if (child.span.begin < begin && begin < child.span.end) {
                path.push_back(&child);
                return addMarked(std::move(path), begin, end);
            }
            region.first += child.span.begin < begin;
            region.end += child.span.begin < end && child.kind != Kind::Return;
        }
        region.end = std::max(region.first, region.end);
        if (parent.kind != Kind::Block || std::ranges::none_of(region.statements(), holdsLoop)) {
            region.path = {&function_.body};
            region.first = region.end = 0;
            region.obstacle = {.message = message("#pragma scop must stand in a block, before a loop."),
                               .location = unit_.spanAt(begin).location()};
        }
        regions_.push_back(std::move(region));
    }

    /// A timing loop, a loop until convergence, or a block with input and output: not a nest, but it may hold one.
    static bool onlySurrounds(const Node& statement) {
        if (callsUnknown(statement) || statement.kind == Kind::Switch || statement.kind == Kind::Case ||
            statement.kind == Kind::Unsupported)
            return true;
        if (!statement.isLoop())
            return jumpOutOf(statement, true) != nullptr;
        if (statement.kind != Kind::For) {
            bool testsData = statement.kind == Kind::DoWhile;
            walk(statement[0], [&](const Node& each) { testsData = testsData || !each.type.isInteger(); });
            return testsData || bare(statement[0]).kind != Kind::Binary || jumpOutOf(statement[1], false) != nullptr;
        }
        // Steps of time, `for (;;)`, and passes that double.
        bool counts = statement[1].kind != Kind::Empty;
        walk(statement[1], [&](const Node& each) {
            counts = counts && !(each.kind == Kind::Variable && each.type.isNumber() && isFloating(each.type.number));
        });
        if (!counts || (statement[2].kind == Kind::Update && statement[2].op != Op::Add && statement[2].op != Op::Sub))
            return true;
        // Rounds that stop early or swap their buffers, where the loops inside do not care which round it is.
        const Variables counters = changedIn(statement[2]);
        bool swaps = false;
        bool usesCounter = false;
        for (const Node& inner : statement[3].children) {
            swaps = swaps || (inner.kind == Kind::Assign && inner.type.levels > 0 && variableOf(inner[1]) != nullptr &&
                              changedIn(statement).contains(variableOf(inner[1])));
            if (holdsLoop(inner))
                for (const Declaration* variable : mentionedIn(inner))
                    usesCounter = usesCounter || counters.contains(variable);
        }
        return !usesCounter && (swaps || jumpOutOf(statement[3], false) != nullptr);
    }

    void search(const std::vector<const Node*>& path) {
        const Node& parent = *path.back();
        Region run{.function = &function_, .path = path};
        for (std::size_t index = 0; index < parent.children.size(); ++index) {
            const Node& statement = parent[index];
            if (parent.kind == Kind::Block && (holdsLoop(statement) ? !onlySurrounds(statement) : isPlain(statement))) {
                run.end = index + 1;
                continue;
            }
            const std::size_t before = regions_.size();
            std::vector<const Node*> inner = path;
            inner.push_back(&statement);
            if (holdsLoop(statement))
                search(inner);
            if (parent.kind == Kind::Block && holdsLoop(statement) && regions_.size() == before) {
                // With no nest inside, it is read itself, which at least tells what is in the way.
                if (!callsUnknown(statement)) {
                    run.end = index + 1;
                    continue;
                }
                regions_.push_back({.function = &function_, .path = path, .first = index, .end = index + 1});
            }
            addRun(run);
            run.first = run.end = index + 1;
        }
        addRun(run);
    }

    /// Declarations that later code needs cut a run in two. Constants and branches before its first loop stay as
    /// they are written.
    void addRun(Region run) {
        const auto statements = run.statements();
        const auto firstLoop = std::ranges::find_if(statements, holdsLoop);
        if (firstLoop == statements.end())
            return;
        for (auto statement = statements.end(); statement-- != statements.begin();) {
            const auto staysOutside = [&](const Node& declare) {
                const Declaration* variable = declare.variable;
                return variable != nullptr &&
                       (!variable->isAutomatic() || run.isMentionedOutside(variable) ||
                        (statement < firstLoop && !changed_.contains(variable) &&
                         (variable->initialiser.kind != Kind::Empty || !variable->type.holdsNumbers())));
            };
            const bool isPreparation = statement < firstLoop && statement->kind == Kind::If;
            if (!isPreparation &&
                (statement->kind != Kind::Declarations || std::ranges::none_of(statement->children, staysOutside)))
                continue;
            Region before = run;
            before.end = indexIn(*run.path.back(), &*statement);
            run.first = before.end + 1;
            addRun(before);
            addRun(run);
            return;
        }
        regions_.push_back(std::move(run));
    }

    const Unit& unit_;
    const Function& function_;
    std::vector<Region>& regions_;
    const Variables changed_;
};

/// The number of assignments from arrays.
int readsIn(const Node& code) {
    int reads = 0;
    walkWithHelpers(code, [&](const Node& each) {
        if (each.isAssignment() || each.kind == Kind::Declare)
            reads += contains(each.children.back(), Kind::Subscript) ||
                     (each.kind == Kind::Update && each[0].kind == Kind::Subscript);
    });
    return reads;
}

/// Deep loops that compute come before those that only fill, check or print arrays.
auto promiseOf(const Region& region) {
    const Node code = region.code();
    int ownDepth = 0;
    for (const Node& statement : code.children)
        ownDepth = std::max(ownDepth, depthOf(statement, 3));
    // A loop that only repeats a call is not the nest; the function that it calls is.
    const bool repeatsCall = region.depth() > ownDepth && !contains(code, Kind::Subscript);
    return std::tuple(region.marked, region.computes() && !repeatsCall, region.depth(), region.function->name != "main",
                      readsIn(code));
}

} // namespace

Region Region::loopsOnly() const {
    Region region = *this;
    while (region.first < region.end && !holdsLoop(region.statements().front()))
        ++region.first;
    while (region.first < region.end && !holdsLoop(region.statements().back()))
        --region.end;
    return region;
}

std::vector<Region> Region::deepestLoops() const {
    std::vector<Region> found;
    const int deepest = depth();
    for (std::size_t index = first; index < end; ++index)
        if (const Region one{function, path, index, index + 1}; one.depth() == deepest && one.computes())
            found.push_back(one);
    return found;
}

std::optional<Region> Region::loopAround() const {
    for (Region outer{function, path}; outer.path.size() > 1;) {
        const Node* node = outer.path.back();
        outer.path.pop_back();
        outer.first = indexIn(*outer.path.back(), node);
        outer.end = outer.first + 1;
        if (repeats(*node))
            return outer;
    }
    return std::nullopt;
}

int Region::depth() const {
    int deepest = 0;
    for (const Node& statement : statements())
        deepest = std::max(deepest, depthOf(statement));
    return deepest;
}

bool Region::computes() const {
    const Node all = code();
    return readsIn(all) > 0 && !callsUnknown(all);
}

bool Region::isReadAfter(const Declaration* variable) const {
    if (contains(function->body, Kind::Goto) || escapingIn(function->body).contains(variable))
        return isMentionedOutside(variable) || firstUse(statements(), variable) == FirstUse::Read;
    bool mayBeSkipped = false;
    for (std::size_t level = path.size(); level-- > 0;) {
        const Node& parent = *path[level];
        const std::span<const Node> children = parent.children;
        const std::size_t next = level + 1 == path.size() ? end : indexIn(parent, path[level + 1]) + 1;
        if (parent.isLoop()) {
            const auto reads = [&](const Node& part) { return firstUse(part, variable) == FirstUse::Read; };
            if (std::ranges::any_of(children.subspan(parent.kind == Kind::For ? 1 : 0), reads))
                return true;
        } else if (parent.kind == Kind::Block) {
            const FirstUse use = firstUse(children.subspan(next), variable);
            if (use == FirstUse::Read || (use == FirstUse::Overwritten && !mayBeSkipped))
                return use == FirstUse::Read;
            mayBeSkipped = mayBeSkipped || jumpOutOf(parent, true) != nullptr;
        }
    }
    return false;
}

bool Region::isMentionedOutside(const Declaration* variable) const {
    const auto countIn = [&](const Node& node) {
        int count = 0;
        walk(node, [&](const Node& each) { count += each.kind == Kind::Variable && each.variable == variable; });
        return count;
    };
    int outside = countIn(function->body);
    for (const Node& statement : statements())
        outside -= countIn(statement);
    return outside > 0;
}

bool Region::repeatsWithin(const Declaration* variable) const {
    return contains(function->body, Kind::Goto) || std::ranges::any_of(path, [&](const Node* around) {
               return around->isLoop() && variable->span.begin < around->span.begin;
           });
}

std::vector<const Node*> Region::declarationsInScope() const {
    std::vector<const Node*> found;
    for (std::size_t level = 0; level < path.size(); ++level) {
        const std::size_t count = level + 1 == path.size() ? first : indexIn(*path[level], path[level + 1]);
        for (const Node& earlier : std::span(path[level]->children).first(count))
            if (earlier.kind == Kind::Declarations)
                found.push_back(&earlier);
    }
    return found;
}

std::vector<Region> findRegions(const Unit& unit, const Syntax& syntax) {
    std::vector<Region> regions;
    for (const Function& function : syntax.functions)
        if (function.span.file == unit.mainFile() && function.body.kind == Kind::Block)
            RegionFinder(unit, function, regions).find();
    std::multimap<decltype(promiseOf(regions[0])), Region*, std::greater<>> ranking;
    std::ranges::stable_sort(regions, {}, [](const Region& region) { return region.function->span.begin; });
    for (Region& region : regions)
        ranking.emplace(promiseOf(region), &region);
    std::vector<Region> ranked;
    for (const auto& [promise, region] : ranking)
        ranked.push_back(std::move(*region));
    return ranked;
}

} // namespace loopscope::frontend
