#include "cache/simulator/access_code.h"

#include "cache/simulator/routine_accesses.h"
#include "cache/sites.h"
#include "ir/expr_text.h"
#include "ir/result.h"
#include "lower/storage.h"

#include <algorithm>
#include <fmt/format.h>

namespace loopscope::cache {
namespace {

constexpr std::int64_t mostBytes = std::int64_t{1} << 56;

DepthSet steeringOf(const std::vector<Piece>& pieces) {
    DepthSet depths = 0;
    for (const Piece& piece : pieces)
        depths |= piece.condition.depths() | piece.begin.depths() | piece.limit.depths() | steeringOf(piece.body) |
                  steeringOf(piece.otherwise);
    return depths;
}

/// Counts the updates of each cell that outlives an iteration and stays the same.
void findUpdates(const Block& block, const std::string& counter, std::set<std::string> own,
                 std::map<std::string, int>& updates) {
    for (const Code& code : block) {
        if (const auto* declared = code.as<Declare>()) {
            own.insert(declared->name);
            findUpdates(code.body, counter, own, updates);
        } else if (const auto* action = code.as<Do>(); action != nullptr && action->stmt.isAssignment()) {
            const Expr& target = action->stmt.target;
            bool readsItself = false;
            visit(action->stmt.value, [&](const Expr& part) { readsItself = readsItself || part == target; });
            if (readsItself && isFloating(target->type) && !own.contains(target->text) && !mentions(target, counter))
                ++updates[toText(target)];
        }
    }
}

int chainIn(const Block& body, const std::string& counter) {
    std::map<std::string, int> updates;
    findUpdates(body, counter, {}, updates);
    int longest = 0;
    for (const auto& [cell, count] : updates)
        longest = std::max(longest, count);
    return longest;
}

class Translator {
public:
    Translator(const Program& program, const Values& sizes, int alignment)
        : program_(program), names_{.sizes = sizes}, alignment_(alignment) {}

    AccessCode translate(const HostCode& lowered) && {
        for (const Variable* argument : program_.kernel->arguments())
            if (!argument->extents.empty() && std::ranges::count(lowered.copies, argument->name, &Declare::source) == 0)
                place({argument->name, argument->declaredType(), argument->extents, 1, false, argument->name}, false);
        for (const Declare& copy : lowered.copies)
            place(copy, false);
        for (const Declare& constant : lowered.constants)
            place(constant, false);
        add(lowered.nest, code_.body);
        if (!scattered_.empty())
            code_.notes.push_back(message("Subscripts of %1 depend on data, and are taken to be random.",
                                          fmt::to_string(fmt::join(scattered_, ", "))));
        if (assumesBothArms_)
            code_.notes.push_back(message("Accesses under a condition on data are taken to happen always."));
        return std::move(code_);
    }

private:
    using Pieces = std::vector<Piece>;

    void place(const Declare& declared, bool isBuffer) {
        if (declared.extents.empty() || memoryOf_.contains(declared.name))
            return;
        const std::string& source = declared.source.empty() ? declared.name : declared.source;
        Memory memory{.array = source,
                      .isBuffer = isBuffer,
                      .address = code_.bytes,
                      .cellBytes = bytesOf(declared.type) * declared.lanes};
        std::int64_t bytes = memory.cellBytes;
        for (const Expr& extent : declared.extents) {
            memory.shape.push_back(std::max<std::int64_t>(1, evaluate(extent, names_.sizes)));
            if (memory.shape.back() > (mostBytes - code_.bytes) / bytes)
                fail(Failure::Kind::Input, message("At these sizes, %1 is too large for any memory.", source));
            bytes *= memory.shape.back();
        }
        code_.bytes += (bytes + alignment_ - 1) / alignment_ * alignment_;
        memoryOf_[declared.name] = static_cast<int>(code_.memories.size());
        code_.memories.push_back(std::move(memory));
    }

    int count() const { return static_cast<int>(code_.references.size()); }

    void add(const Block& block, Pieces& pieces) {
        for (const Code& code : block) {
            if (const auto* loop = code.as<For>()) {
                addLoop(*loop, code.body, pieces);
            } else if (const auto* test = code.as<If>()) {
                addBranch(
                    test->condition, pieces, [&](Pieces& arm) { add(code.body, arm); },
                    [&](Pieces& arm) { add(code.otherwise, arm); });
            } else if (const auto* declared = code.as<Declare>()) {
                place(*declared, counterOf(declared->name) != declared->source);
                add(code.body, pieces);
            } else if (const auto* action = code.as<Do>()) {
                add(action->stmt, pieces);
            } else if (const auto* call = code.as<Invoke>()) {
                const auto cellBytes = [&](const std::string& name) {
                    return code_.memories[memoryOf_.at(name)].cellBytes;
                };
                add(accessesOfRoutine(*call, cellBytes), pieces);
            }
        }
    }

    void addLoop(const For& loop, const Block& body, Pieces& pieces) {
        if (std::ssize(names_.loops) == mostDepth)
            fail(Failure::Kind::Input, message("More than %1 nested loops cannot be simulated.", mostDepth));
        Piece piece{.kind = Piece::Kind::Loop,
                    .first = count(),
                    .depth = static_cast<int>(names_.loops.size()),
                    .begin = Formula::of(loop.begin, names_).value(),
                    .limit = Formula::of(loop.end, names_).value(),
                    .step = loop.step};
        names_.loops.push_back(loop.counter);
        add(body, piece.body);
        names_.loops.pop_back();
        piece.end = count();
        piece.chain = chainIn(body, loop.counter);
        piece.steers = (steeringOf(piece.body) >> piece.depth & 1) != 0;
        piece.isFlat = std::ranges::count(piece.body, Piece::Kind::Access, &Piece::kind) == std::ssize(piece.body);
        for (int reference = piece.first; reference < piece.end; ++reference) {
            const auto slope = code_.references[reference].address.slopeIn(piece.depth);
            piece.strides.push_back(slope ? std::optional(*slope * loop.step) : std::nullopt);
            piece.isFlat = piece.isFlat && slope;
        }
        if (piece.isFlat)
            markRepeats(piece);
        if (piece.end > piece.first)
            pieces.push_back(std::move(piece));
    }

    /// Addresses without parts are the same if they are at the origin and move alike.
    void markRepeats(const Piece& loop) {
        std::set<std::vector<std::int64_t>> seen;
        for (Reference& reference : std::span(code_.references).subspan(loop.first, loop.end - loop.first)) {
            std::vector<std::int64_t> key{reference.bytes, reference.address.at({})};
            for (int depth = 0; depth <= loop.depth; ++depth)
                key.push_back(reference.address.slopeIn(depth).value_or(std::numeric_limits<std::int64_t>::min() +
                                                                        std::ssize(seen)));
            reference.repeats = !seen.insert(key).second && !reference.writes;
        }
    }

    void addBranch(const Expr& condition, Pieces& pieces, const std::function<void(Pieces&)>& then,
                   const std::function<void(Pieces&)>& otherwise) {
        const std::optional<Formula> known = Formula::of(condition, names_);
        if (!known) {
            addReads(condition, pieces);
            const int before = count();
            then(pieces);
            otherwise(pieces);
            assumesBothArms_ = assumesBothArms_ || count() > before;
        } else if (known->depths() == 0) {
            (known->at({}) != 0 ? then : otherwise)(pieces);
        } else {
            Piece piece{.kind = Piece::Kind::Branch, .first = count(), .condition = *known};
            then(piece.body);
            otherwise(piece.otherwise);
            piece.end = count();
            if (piece.end > piece.first)
                pieces.push_back(std::move(piece));
        }
    }

    void add(const Stmt& stmt, Pieces& pieces) {
        if (stmt.isAssignment()) {
            addReads(stmt.value, pieces);
            // `A[P[i]] += x` reads P once.
            if (!stmt.compound)
                for (const Expr& subscript : stmt.target->operands)
                    addReads(subscript, pieces);
            addAccess(stmt.target, true, pieces);
            return;
        }
        const auto adding = [this](const std::vector<Stmt>& all) {
            return [this, &all](Pieces& arm) {
                for (const Stmt& each : all)
                    add(each, arm);
            };
        };
        addBranch(stmt.condition, pieces, adding(stmt.then), adding(stmt.otherwise));
    }

    void addReads(const Expr& expr, Pieces& pieces) {
        const auto reading = [&](std::size_t operand) {
            return [this, &expr, operand](Pieces& arm) {
                if (operand < expr->operands.size())
                    addReads(expr[operand], arm);
            };
        };
        if (expr->op == Op::Select || expr->op == Op::And)
            return addBranch(expr[0], pieces, reading(1), reading(2));
        if (expr->op == Op::Or)
            return addBranch(expr[0], pieces, reading(2), reading(1));
        for (const Expr& operand : expr->operands)
            addReads(operand, pieces);
        if (expr->op == Op::Element)
            addAccess(expr, false, pieces);
    }

    void addAccess(const Expr& cell, bool writes, Pieces& pieces) {
        const auto memory = memoryOf_.find(cell->text);
        if (memory == memoryOf_.end() || cell->operands.empty())
            return;
        pieces.push_back({.first = count(), .end = count() + 1});
        code_.references.push_back({addressOf(cell), bytesOf(cell->type) * cell->lanes, memory->second, writes});
    }

    Formula addressOf(const Expr& cell) {
        const Memory& memory = code_.memories[memoryOf_.at(cell->text)];
        Formula address(memory.address);
        std::int64_t pitch = memory.cellBytes;
        for (std::size_t axis = cell->operands.size(); axis-- > 0;) {
            std::optional<Formula> subscript = Formula::of(cell[axis], names_);
            if (!subscript) {
                scattered_.insert(memory.array);
                std::vector<Formula> inputs;
                addOrigins(cell[axis], inputs);
                const int lanes = axis + 1 == cell->operands.size() ? cell->lanes : 1;
                subscript = Formula::scattered(std::move(inputs), memory.shape[axis] - lanes + 1);
            }
            address.add(*subscript, pitch);
            pitch *= memory.shape[axis];
        }
        return address;
    }

    /// What a value from data changes with: the cells that it is read from, and counters.
    void addOrigins(const Expr& value, std::vector<Formula>& inputs) {
        if (std::optional<Formula> known = Formula::of(value, names_)) {
            inputs.push_back(std::move(*known));
        } else if (value->op == Op::Element && memoryOf_.contains(value->text) && !value->operands.empty()) {
            inputs.push_back(addressOf(value));
        } else if (value->op == Op::Element) {
            // A scalar that the nest writes may be new in every iteration.
            for (const std::string& loop : names_.loops)
                inputs.push_back(Formula::of(named(loop), names_).value());
        } else {
            for (const Expr& operand : value->operands)
                addOrigins(operand, inputs);
        }
    }

    const Program& program_;
    Names names_;
    int alignment_;
    AccessCode code_;
    std::map<std::string, int> memoryOf_;
    std::set<std::string> scattered_;
    bool assumesBothArms_ = false;
};

} // namespace

AccessCode accessCodeOf(const Program& program, const Values& sizes, int vectorBytes, int alignment,
                        const DotSupport& dots) {
    const Values complete = completeSizes(program, sizes);
    for (const Expr& condition : conditionsOnSizes(program))
        if (evaluate(condition, complete) == 0)
            fail(Failure::Kind::Input,
                 message("The generated code needs %1, which these sizes do not meet.", toText(condition)));
    const VectorUnit vectors = vectorBytes > 0 ? cpuVectors(vectorBytes, dots) : VectorUnit{.mostLanes = 1};
    return Translator(program, complete, alignment).translate(lowerWithPrecision(program, vectors));
}

double accessesIn(const Piece& loop, Counters& counters) {
    const std::int64_t trips = loop.trips(counters);
    const std::int64_t begin = loop.begin.at(counters);
    const auto inTrip = [&](std::int64_t trip) {
        counters[loop.depth] = begin + (trip * loop.step);
        return accessesIn(loop.body, counters);
    };
    if (trips == 0 || !loop.steers)
        return trips == 0 ? 0 : static_cast<double>(trips) * inTrip(0);
    // The last one is often a partial tile. Simpson's rule covers the others.
    const double last = inTrip(trips - 1);
    const std::int64_t others = trips - 1;
    const double ends = (others > 0 ? inTrip(0) : 0) + (others > 1 ? inTrip(others - 1) : 0);
    if (others < 3)
        return last + ends;
    return last + (ends / 2) + (static_cast<double>(others - 1) * (ends + (4 * inTrip((others - 1) / 2))) / 6);
}

double accessesIn(std::span<const Piece> pieces, Counters& counters) {
    double total = 0;
    for (const Piece& piece : pieces)
        total += piece.kind == Piece::Kind::Access ? 1
                 : piece.kind == Piece::Kind::Loop ? accessesIn(piece, counters)
                                                   : accessesIn(piece.taken(counters), counters);
    return total;
}

} // namespace loopscope::cache
