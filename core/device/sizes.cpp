#include "device/sizes.h"

#include "device/guards.h"
#include "device/work.h"
#include "ir/opencl_origin.h"
#include "runner/arrays.h"

#include <sys/resource.h>

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace loopscope::device {
namespace {

constexpr double mostDefaultBytes = 200 << 20;
constexpr double mostDefaultIterations = 2e10;
constexpr double mostCheckBytes = 16 << 20;
constexpr double mostCheckIterations = 4e6;

enum class Purpose {
    Main,    ///< More of it means more work and more data.
    Steps,   ///< It repeats work on the same data, like a count of time steps.
    Minor,   ///< It is usually small, like a lower bound or the width of a filter.
    Offset,  ///< It bounds no loop, and more of it shuts guarded work out, like a padding.
    Limit,   ///< It bounds no loop, and guarded work runs only below it, like the height of a padded image.
    Storage, ///< It bounds no loop and guards nothing, like a leading dimension.
};

using Purposes = std::vector<std::pair<Purpose, std::string>>;

bool bounds(const SourceLoop& loop, const std::string& size) {
    return mentions(loop.begin, size) || mentions(loop.condition, size);
}

bool isInSubscript(const Kernel& kernel, const std::string& name) {
    bool found = false;
    for (const Statement& statement : kernel.statements)
        visit(statement.body,
              [&](const Expr& expr) { found = found || (expr->op == Op::Element && mentions(expr, name)); });
    return found;
}

/// Like `r` in `out[y] += in[y + r]`: it only shifts what is read for one cell.
bool slidesOverInput(const Kernel& kernel, int loop) {
    const std::string& counter = kernel.loops[loop].name;
    bool slides = false;
    bool inTarget = false;
    for (const Statement& statement : kernel.statements) {
        const auto shifts = [&](const Expr& subscript) {
            return mentions(subscript, counter) && std::ranges::any_of(statement.loops, [&](int other) {
                       return other != loop && mentions(subscript, kernel.loops[other].name);
                   });
        };
        visit(statement.body, [&](const Expr& expr) {
            slides = slides || (expr->op == Op::Element && std::ranges::any_of(expr->operands, shifts));
        });
        forEachAssignment(statement.body,
                          [&](const Stmt& each) { inTarget = inTarget || mentions(each.target, counter); });
    }
    return slides && !inTarget;
}

bool isFilterWidth(const Kernel& kernel, const std::string& size) {
    bool found = false;
    for (int loop = 0; loop < std::ssize(kernel.loops); ++loop) {
        if (!bounds(kernel.loops[loop], size))
            continue;
        if (!slidesOverInput(kernel, loop))
            return false;
        found = true;
    }
    return found;
}

Purpose purposeOf(const Kernel& kernel, const Guards& guards, const std::string& size) {
    const auto uses = [&](const std::vector<Expr>& exprs) {
        return std::ranges::any_of(exprs, [&](const Expr& expr) { return mentions(expr, size); });
    };
    const bool inConditions = std::ranges::any_of(kernel.statements, uses, &Statement::conditions);
    if (std::ranges::none_of(kernel.loops, [&](const auto& loop) { return bounds(loop, size); })) {
        const Guards::Effect effect = guards.effectOf(size);
        if (effect == Guards::Effect::Shifts)
            return Purpose::Offset;
        // One that the file sets keeps its proportion to the lengths.
        if (effect == Guards::Effect::Opens)
            return kernel.find(size)->suggestedValue ? Purpose::Main : Purpose::Limit;
        if (!inConditions)
            return Purpose::Storage;
    }
    Values even;
    for (const std::string& name : sizeNamesOf(kernel))
        even[name] = 64;
    const auto iterationsAt = [&](std::int64_t value) {
        even[size] = value;
        return estimateIterations(kernel, even);
    };
    if (isFilterWidth(kernel, size) || iterationsAt(32) > iterationsAt(64))
        return Purpose::Minor;
    const bool reachesData = inConditions || std::ranges::any_of(kernel.variables, uses, &Variable::extents) ||
                             std::ranges::any_of(kernel.loops, [&](const SourceLoop& loop) {
                                 return bounds(loop, size) && isInSubscript(kernel, loop.name);
                             });
    // A short array with a cell for each step, such as a source term, leaves the loop a time loop.
    const bool wrapsSweeps = std::ranges::all_of(kernel.statements, [&](const Statement& statement) {
        bool repeats = statement.loops.size() > 1 && bounds(kernel.loops[statement.loops[0]], size);
        forEachAssignment(statement.body, [&](const Stmt& each) {
            repeats = repeats && !mentions(each.target, kernel.loops[statement.loops[0]].name) &&
                      each.target->operands.size() > 1;
        });
        return repeats && std::ranges::none_of(kernel.variables, [&](const Variable& variable) {
                   return variable.extents.size() > 1 && uses(variable.extents);
               });
    });
    return reachesData && !wrapsSweeps ? Purpose::Main : Purpose::Steps;
}

/// In the order in which their values are settled.
Purposes purposesOf(const Kernel& kernel) {
    const Guards guards(kernel);
    Purposes purposes;
    for (const std::string& size : sizeNamesOf(kernel))
        purposes.emplace_back(purposeOf(kernel, guards, size), size);
    std::ranges::stable_sort(purposes, {}, &Purposes::value_type::first);
    return purposes;
}

std::vector<std::int64_t> roundNumbers() {
    std::vector<std::int64_t> numbers{1, 2, 3, 4, 5, 6, 8};
    for (std::int64_t unit = 1; unit <= 10'000'000; unit *= 10)
        for (const std::int64_t digits : {10, 12, 15, 20, 25, 30, 40, 50, 60, 80})
            numbers.push_back(digits * unit);
    return numbers;
}

std::int64_t greatestOf(Type type) {
    return runner::withType(type, []<class T>(T) {
        return static_cast<std::int64_t>(std::min<long double>(std::numeric_limits<T>::max(), 0x1p62));
    });
}

bool fitTheirTypes(const Kernel& kernel, const Values& sizes) {
    return std::ranges::all_of(
        sizes, [&](const auto& size) { return size.second <= greatestOf(kernel.find(size.first)->type); });
}

Values suggestionsOf(const Kernel& kernel) {
    Values suggested;
    for (const Variable& variable : kernel.variables)
        if (variable.role == Variable::Role::Size && variable.suggestedValue && *variable.suggestedValue > 0)
            suggested[variable.name] = static_cast<std::int64_t>(*variable.suggestedValue);
    return suggested;
}

/// The file's own sizes lie on the ladder. Below them, all are cut off at `main`; beyond them, only the long ones grow,
/// so that three colours or a filter's width stay what they are.
std::vector<SizeRules::Wish> wishesFor(const Purposes& purposes, const Values& suggested, std::int64_t main,
                                       std::int64_t steps) {
    std::int64_t longest = 0;
    for (const auto& [purpose, size] : purposes)
        if (purpose == Purpose::Main && suggested.contains(size))
            longest = std::max(longest, suggested.at(size));
    std::vector<SizeRules::Wish> wishes;
    for (const auto& [purpose, size] : purposes) {
        std::int64_t value = std::array<std::int64_t, 6>{main, steps, 3, 1, main, 1}.at(static_cast<int>(purpose));
        if (const auto own = suggested.find(size); own != suggested.end()) {
            if (purpose != Purpose::Main && purpose != Purpose::Steps)
                value = own->second;
            else if (purpose == Purpose::Steps || main <= longest || 2 * own->second <= longest)
                value = std::min(value, own->second);
        }
        wishes.push_back({size, value});
    }
    return wishes;
}

/// The nearest allowed sizes, with each limit just wide enough for the others. There is a wish for each purpose.
std::optional<Values> withOpenLimits(const Kernel& kernel, const SizeRules& rules, const Purposes& purposes,
                                     const Values& fixed, std::vector<SizeRules::Wish> wishes) {
    std::optional<Values> sizes = rules.nearest(fixed, wishes);
    if (!sizes || std::ranges::count(purposes, Purpose::Limit, &Purposes::value_type::first) == 0)
        return sizes;
    const Guards guards(kernel);
    for (std::size_t at = 0; at < wishes.size(); ++at)
        if (const std::string& size = wishes[at].size; purposes[at].first == Purpose::Limit)
            wishes[at].value = std::min(guards.widestNeedOf(size, *sizes), greatestOf(kernel.find(size)->type));
    return rules.nearest(fixed, wishes);
}

std::vector<Rung> climb(const Kernel& kernel, const SizeRules& rules, const Purposes& purposes, const Values& fixed) {
    std::vector<Rung> ladder;
    const Values suggested = suggestionsOf(kernel);
    Values previous;
    // Gives false once arrays are too large.
    const auto tryRung = [&](std::int64_t main, std::int64_t steps) {
        const std::optional<Values> sizes =
            withOpenLimits(kernel, rules, purposes, fixed, wishesFor(purposes, suggested, main, steps));
        if (!sizes)
            return true;
        const double iterations = std::max(1.0, estimateIterations(kernel, *sizes));
        if (!ladder.empty() && (iterations > mostDefaultIterations || !fitTheirTypes(kernel, *sizes) ||
                                bytesOfArrays(kernel, *sizes) >
                                    std::max(mostDefaultBytes, 2 * bytesOfArrays(kernel, ladder.front().sizes))))
            return false;
        if (ladder.empty() || iterations >= 1.7 * ladder.back().iterations)
            ladder.push_back({*sizes, iterations});
        else if (*sizes == previous && iterations > ladder.back().iterations)
            ladder.back() = {*sizes, iterations}; // They can grow no further, as in arrays of fixed extent.
        previous = *sizes;
        return true;
    };
    constexpr std::int64_t usualSteps = 20;
    const std::vector<std::int64_t> numbers = roundNumbers();
    const auto isFree = [&](Purpose purpose) {
        return std::ranges::any_of(
            purposes, [&](const auto& each) { return each.first == purpose && !fixed.contains(each.second); });
    };
    for (const std::int64_t main : numbers)
        if (!tryRung(main, usualSteps) || !isFree(Purpose::Main))
            break;
    // Where the data cannot grow, more steps make up the time.
    if (isFree(Purpose::Steps) && !ladder.empty() && ladder.back().iterations < 1e8) {
        for (const std::int64_t steps : numbers)
            if (steps > usualSteps && !tryRung(numbers.back(), steps))
                break;
    }
    return ladder;
}

/// Without loops nothing tells what a size is for, so all are one power of two, which the usual tiles divide.
std::vector<Rung> climbEvenly(const Kernel& kernel, const SizeRules& rules, const Values& fixed) {
    std::vector<Rung> ladder;
    for (std::int64_t value = 32; value <= 1 << 24; value *= 2) {
        Values sizes = fixed;
        for (const std::string& name : sizeNamesOf(kernel))
            sizes.emplace(name, value);
        if (!fitTheirTypes(kernel, sizes) ||
            (!ladder.empty() && (sizes == ladder.back().sizes || bytesOfArrays(kernel, sizes) > mostDefaultBytes / 2)))
            break;
        if (!rules.objection(sizes))
            ladder.push_back({sizes, estimateIterations(kernel, sizes)});
        if (!ladder.empty() && ladder.back().iterations > mostDefaultIterations)
            break;
    }
    return ladder;
}

/// For each size, how many of its iterations make up its largest tile, vector or unrolled body.
Values tileSpans(const Program& program) {
    const Kernel& kernel = *program.kernel;
    const std::vector<Placed> loops = loopsOf(program.body);
    Values spans;
    for (const Placed& placed : loops) {
        const Loop& loop = *placed.node->loop;
        const std::int64_t copies =
            std::int64_t{std::max(1, loop.unroll)} * loop.jam * (loop.lanes == Loop::deviceWidth ? 16 : loop.lanes);
        for (const int origin : loop.origins) {
            std::int64_t block = 1; // What one iteration stands for, if this loop counts blocks.
            for (const Placed& other : loops)
                if (loop.blockSize == 0 && std::ranges::count(other.node->loop->origins, origin) > 0)
                    block = std::max(block, other.node->loop->blockSize);
            const std::int64_t span = std::max(loop.blockSize, copies * block) * std::abs(kernel.loops[origin].step);
            for (const std::string& size : sizeNamesOf(kernel))
                if (span > 1 && bounds(kernel.loops[origin], size))
                    spans[size] = std::max(spans[size], span);
        }
    }
    return spans;
}

class CheckChooser {
public:
    CheckChooser(const Program& program, const SizeRules& rules)
        : program_(program), rules_(rules), purposes_(purposesOf(*program.kernel)) {}

    /// `valueOf` takes a size and its place among the sizes. False if those sizes are too large for a check.
    bool add(const std::function<std::int64_t(const std::string&, std::size_t)>& valueOf, bool padded) {
        const Kernel& kernel = *program_.kernel;
        std::vector<SizeRules::Wish> wishes;
        for (const auto& [purpose, size] : purposes_) {
            const std::int64_t value = valueOf(size, wishes.size());
            const bool isSmall = (purpose == Purpose::Minor && !wideMinors) || (purpose == Purpose::Offset && !padded);
            if (purpose == Purpose::Storage)
                wishes.push_back({size, 1, padded ? 3 : 0});
            else
                wishes.push_back({size, isSmall ? 1 + (value - 1) % 5 : value});
        }
        // In some checks most of the guarded work runs, and in the others the limits cut it anywhere.
        const std::optional<Values> sizes =
            padded ? rules_.nearest(program_.fixedSizes, wishes)
                   : withOpenLimits(kernel, rules_, purposes_, program_.fixedSizes, wishes);
        if (!sizes || !fitTheirTypes(kernel, *sizes) || std::ranges::count(checks, *sizes, &Rung::sizes) > 0)
            return true;
        const double iterations = estimateIterations(kernel, *sizes);
        if (iterations > mostCheckIterations)
            return false;
        if (bytesOfArrays(kernel, *sizes) > mostCheckBytes) {
            if (std::ranges::count(bulky, *sizes, &Rung::sizes) == 0)
                bulky.push_back({*sizes, iterations});
            return false;
        }
        checks.push_back({*sizes, iterations});
        return true;
    }

    bool isMinor(const std::string& size) const {
        return std::ranges::count(purposes_, std::pair(Purpose::Minor, size)) > 0;
    }

    std::vector<Rung> checks;
    std::vector<Rung> bulky; ///< Few iterations, but on large arrays.
    bool wideMinors = false; ///< Otherwise they stay small, so that loops have iterations left.

private:
    const Program& program_;
    const SizeRules& rules_;
    Purposes purposes_;
};

/// The runner inherits this process's caps.
double usableMemoryBytes() {
    double bytes = runner::physicalMemoryBytes();
    for (const auto resource : {RLIMIT_AS, RLIMIT_DATA})
        if (rlimit cap{}; getrlimit(resource, &cap) == 0)
            bytes = std::min(bytes, static_cast<double>(cap.rlim_cur));
    return bytes;
}

} // namespace

void requireKnownSizes(const Kernel& kernel, const Values& sizes) {
    const std::vector<std::string> names = sizeNamesOf(kernel);
    for (const auto& [name, value] : sizes) {
        if (names.empty())
            fail(Failure::Kind::Input, message("%1 has no size %2; it has no sizes at all.", kernel.name, name));
        if (std::ranges::count(names, name) == 0)
            fail(Failure::Kind::Input, message("%1 has no size %2. Its sizes are: %3.", kernel.name, name,
                                               fmt::to_string(fmt::join(names, ", "))));
        if (value < 0)
            fail(Failure::Kind::Input, message("The size %1 is %2, but sizes cannot be negative.", name, value));
        if (const Type type = kernel.find(name)->type; value > greatestOf(type))
            fail(Failure::Kind::Input,
                 message("The size %1 is %2, which its type %3 cannot hold.", name, value, std::string(cName(type))));
    }
}

void requireRunnableSizes(const Kernel& kernel, const SizeRules& rules, const Values& sizes, const Host& host) {
    requireKnownSizes(kernel, sizes);
    for (const std::string& name : sizeNamesOf(kernel))
        if (!sizes.contains(name))
            fail(Failure::Kind::Input, message("The size %1 has no value.", name));
    // The inputs, a working copy, the original's output and its noise.
    const double bytes = bytesOfArrays(kernel, sizes);
    if (const double memory = host.name.empty() ? usableMemoryBytes() : host.memoryBytes; 4 * bytes > memory)
        fail(Failure::Kind::Input,
             message("At these sizes the arrays take %1. A measurement needs four times that, "
                     "and %2 has %3 of memory.",
                     runner::bytesText(bytes), host.name.empty() ? message("this machine") : verbatim(host.name),
                     runner::bytesText(memory)));
    for (const Variable& variable : kernel.variables)
        if (runner::elementsOf(runner::shapeOf(variable.extents, sizes)) > greatestOf(kernel.indexType))
            fail(Failure::Kind::Input,
                 message("At these sizes %1 has more elements than an index of type %2 can count.", variable.name,
                         std::string(cName(kernel.indexType))));
    if (const std::optional<Message> objection = rules.objection(sizes))
        fail(Failure::Kind::Input, message("These sizes do not suit %1. %2", kernel.name, *objection));
    constexpr double mostIterations = 1e12;
    if (const double iterations = estimateIterations(kernel, sizes); iterations > mostIterations && !isUnlifted(kernel))
        fail(Failure::Kind::Input,
             message("At these sizes the original runs about %1 iterations, too many to wait for. The most is %2.",
                     fmt::format("{:.0e}", iterations), fmt::format("{:.0e}", mostIterations)));
}

std::vector<Rung> sizeLadder(const Kernel& kernel, const Values& given) {
    requireKnownSizes(kernel, given);
    const SizeRules rules(kernel);
    if (std::vector<Rung> ladder =
            isUnlifted(kernel) ? climbEvenly(kernel, rules, given) : climb(kernel, rules, purposesOf(kernel), given);
        !ladder.empty())
        return ladder;
    // No sizes suit; a measurement at these will say why.
    Values sizes = given;
    for (const std::string& name : sizeNamesOf(kernel))
        sizes.emplace(name, 100);
    return {{sizes, 1}};
}

std::size_t nearestRung(const std::vector<Rung>& ladder, double iterations) {
    const auto distance = [&](const Rung& rung) { return std::abs(std::log(rung.iterations / iterations)); };
    return std::ranges::min_element(ladder, {}, distance) - ladder.begin();
}

Values emulatorSizes(const Kernel& kernel, const Values& given) {
    const std::vector<Rung> ladder = sizeLadder(kernel, given);
    return ladder[nearestRung(ladder, 2e4)].sizes;
}

std::vector<Rung> checkSizes(const Program& program, const SizeRules& rules, const Values& timed) {
    CheckChooser chooser(program, rules);
    using Triple = std::array<std::int64_t, 3>;
    bool padded = false;
    for (const Triple& values : {Triple{1, 1, 1}, {2, 3, 1}, {3, 1, 2}, {7, 5, 11}, {19, 13, 17}, {37, 67, 29}}) {
        chooser.add([&](const std::string&, std::size_t place) { return values.at(place % 3); }, padded);
        padded = !padded;
    }

    const auto spans = tileSpans(program);
    // One short of a tile, exactly one, one over, and two with a remainder that passes the smaller tiles inside.
    for (const int variant : {0, 1, 2, 3}) {
        const auto valueOf = [&](const std::string& size, std::size_t place) -> std::int64_t {
            const auto own = spans.find(size);
            if (own == spans.end())
                return Triple{5, 3, 7}.at(place % 3);
            const std::int64_t span = own->second;
            return variant < 3 ? span - 1 + variant : 2 * span + (span / 2 | 1);
        };
        if (spans.empty() || chooser.add(valueOf, variant % 2 == 0))
            continue;
        for (const auto& alone : spans)
            chooser.add([&](const std::string& size,
                            std::size_t place) { return size == alone.first ? valueOf(size, place) : 3; },
                        false);
    }
    chooser.wideMinors = true;
    for (const auto& minor : spans) {
        const std::int64_t wide = minor.second + 3;
        if (chooser.isMinor(minor.first))
            chooser.add(
                [&](const std::string& size, std::size_t) {
                    return size == minor.first ? wide : chooser.isMinor(size) ? 2 : 2 * wide + 5;
                },
                false);
    }
    if (!chooser.checks.empty())
        return chooser.checks;
    // Arrays of a large fixed extent are slow to fill, whatever the sizes, so three checks have to do.
    std::vector<Rung>& bulky = chooser.bulky;
    std::erase_if(bulky, [&](const Rung& each) {
        return bytesOfArrays(*program.kernel, each.sizes) > bytesOfArrays(*program.kernel, timed);
    });
    std::ranges::stable_sort(bulky, {}, &Rung::iterations);
    if (bulky.size() > 3)
        return {bulky.front(), bulky[bulky.size() / 2], bulky.back()};
    // Sizes that cannot shrink are still run next to guard pages.
    return bulky.empty() ? std::vector<Rung>{{timed, estimateIterations(*program.kernel, timed)}} : bulky;
}

} // namespace loopscope::device
