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

bool belongsToLoop(const Directive& directive) {
    static const std::set<std::string> hints{"unroll", "nounroll", "ivdep", "simd", "vector", "loop", "novector"};
    if (directive.word(0) != "pragma")
        return false;
    if (directive.word(1) == "omp" || directive.word(1) == "acc")
        return std::ranges::any_of(directive.tokens, [](const Token& token) {
            return token.text == "for" || token.text == "simd" || token.text == "loop" || token.text == "taskloop" ||
                   token.text == "parallel" || token.text == "kernels" || token.text == "unroll";
        });
    return hints.contains(directive.word(1)) || hints.contains(directive.word(2));
}

/// Moves the start back over the pragmas of the first loop, and over an `#ifdef` that holds nothing else.
std::size_t startWithPragmas(const FileTokens& file, std::size_t begin) {
    auto before = file.between(0, begin);
    while (before.size() >= 4 && before.last(4).front().text == "_Pragma") {
        begin = before.last(4).front().begin;
        before = before.first(before.size() - 4);
    }
    const std::size_t floor = before.empty() ? 0 : before.back().end;
    int open = 0;
    bool sawPragma = false;
    for (auto directive = file.directives.rbegin(); directive != file.directives.rend(); ++directive) {
        if (directive->begin() >= begin)
            continue;
        const std::string word = directive->word(0);
        const bool isConditional = word == "endif" || (open > 0 && (word.starts_with("if") || word.starts_with("el")));
        if (directive->begin() < floor || !(isConditional || belongsToLoop(*directive)))
            break;
        open += (word == "endif") - word.starts_with("if");
        sawPragma = sawPragma || !isConditional;
        if (open == 0 && std::exchange(sawPragma, false))
            begin = directive->begin();
    }
    return begin;
}

/// The nest's text must be removable: whole conditionals only, and no directive that later code relies on.
void checkDirectives(const Unit& unit, const Span& text) {
    std::vector<const Directive*> open;
    const auto refuseCut = [&](const Directive& directive) {
        refuse(unit.spanAt(directive.begin()),
               message("This #%1 is only partly inside the loop nest. Mark the nest with "
                       "#pragma scop and #pragma endscop.",
                       directive.word(0)));
    };
    for (const Directive& directive : unit.tokens().directives) {
        if (directive.begin() < text.begin || directive.begin() >= text.end)
            continue;
        const std::string word = directive.word(0);
        if (word.starts_with("if"))
            open.push_back(&directive);
        else if ((word == "endif" || word.starts_with("el")) && open.empty())
            refuseCut(directive);
        else if (word == "endif")
            open.pop_back();
        else if (!directive.skipped && (word == "define" || word == "undef" || word == "include"))
            refuse(unit.spanAt(directive.begin()), message("Move this #%1 out of the loop nest.", word));
    }
    if (!open.empty())
        refuseCut(*open.back());
}

/// Without its `omp for`, every thread of a parallel region around the nest would run all of it.
void checkThreads(const Unit& unit, const Span& text) {
    for (const Directive& directive : unit.tokens().directives) {
        if (directive.begin() < text.begin || directive.begin() >= text.end || directive.word(0) != "pragma" ||
            directive.word(1) != "omp")
            continue;
        if (std::ranges::count(directive.tokens, "parallel", &Token::text) > 0)
            return;
        if (const std::string word = directive.word(2);
            word != "simd" && word != "unroll" && word != "tile" && word != "target")
            refuse(
                unit.spanAt(directive.begin()),
                message(
                    "#pragma omp %1 belongs to a parallel region around the loop nest, and new loops cannot keep it. "
                    "Use #pragma omp parallel for, or remove it.",
                    word));
    }
}

/// Takes in the rest of each conditional that opens inside the text, if no code is left in it.
std::size_t endWithConditionals(const FileTokens& file, const Span& text) {
    const auto after = file.between(text.end);
    std::size_t end = text.end;
    int open = 0;
    for (const Directive& directive : file.directives) {
        if (directive.begin() < text.begin)
            continue;
        if (directive.begin() >= text.end && (open <= 0 || (!after.empty() && directive.begin() > after.front().begin)))
            break;
        open += directive.word(0).starts_with("if") - (directive.word(0) == "endif");
        end = std::max(end, directive.end());
    }
    return end;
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

Span textOf(const Region& region, const Unit& unit) {
    const Node& block = *region.path.back();
    const Span first = region.statements().front().span;
    const Span last = region.statements().back().span;
    if (first.file != unit.mainFile() || last.file != unit.mainFile())
        refuse(first, message("The loop nest lies in an included file. Open that file instead."));
    Span text = unit.widened(first);
    text.end = unit.wholeStatement(last).end;
    const bool sharesMacro = unit.widened(unit.spanAt(block.span.begin)).begin >= text.begin ||
                             (region.first > 0 && unit.widened(block[region.first - 1].span).end > text.begin) ||
                             (region.end < block.children.size() && block[region.end].kind != Kind::Empty &&
                              block[region.end].span.begin < text.end);
    if (sharesMacro)
        refuse(first, message("The loop nest is part of a larger macro, so its text cannot be replaced."));
    text.begin = startWithPragmas(unit.tokens(), text.begin);
    // The emitter tells by the character before the nest whether it stands in braces, so a comment must not mislead it.
    const FileTokens& file = unit.tokens();
    const Token& previous = file.between(0, text.begin).back();
    const auto endsStatement = [](char sign) { return sign == ';' || sign == '{' || sign == '}'; };
    if (!endsStatement(previous.text.back()) &&
        endsStatement(file.text[file.text.find_last_not_of(" \t\n", text.begin - 1)]))
        text.begin = previous.end;
    text.end = endWithConditionals(unit.tokens(), text);
    checkDirectives(unit, text);
    checkThreads(unit, text);
    return text;
}

} // namespace loopscope::frontend
