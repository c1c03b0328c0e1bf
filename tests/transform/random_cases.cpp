#include "transform/random_cases.h"

#include <fmt/format.h>

namespace loopscope::test {

// Each random draw is a statement of its own or part of a braced list, so that every compiler makes the same cases.

std::string RandomCase::kernel() {
    std::string body;
    if (chance(15)) {
        body += "float T[64];\nfor (int z = 0; z < 64; z++) T[z] = V[z];\n";
        temporaries_.emplace_back("T");
    }
    body += loop(0);
    if (chance(35))
        body += loop(0);
    if (!storesForCaller_)
        body += "for (int i = 0; i < n; i++) V[i] = 1;\n";
    return fmt::format("#include <math.h>\nvoid kernel({}) {{\n{}}}\n", randomParameters, body);
}

std::string RandomCase::loop(int depth) {
    const std::string counter(1, "ijk"[depth]);
    std::vector<std::string> begins{"0", "0", "0", "0", "1", "2", "-2"};
    std::vector<std::string> ends{"n", "m", "n", "m", "n - 1", "m - 2", "5", "3", "n / 2", "(n < m ? n : m)"};
    if (depth > 0) {
        begins.push_back(oneOf(counters_));
        ends.push_back(oneOf(counters_) + " + 1");
    }
    const std::string begin = oneOf(begins);
    const std::string end = oneOf(ends);
    const std::string stride = oneOf({"1", "1", "1", "1", "1", "1", "2", "3"});
    const std::string header =
        chance(12) ? fmt::format("for (int {0} = {2} - 1; {0} >= {1}; {0} -= {3})", counter, begin, end, stride)
                   : fmt::format("for (int {0} = {1}; {0} < {2}; {0} += {3})", counter, begin, end, stride);
    const std::size_t temporaries = temporaries_.size();
    counters_.push_back(counter);
    const std::string body = items(depth + 1);
    counters_.pop_back();
    temporaries_.resize(temporaries);
    return header + " {\n" + body + "}\n";
}

std::string RandomCase::items(int depth) {
    std::string text;
    const int count = statements_ > 3 ? 1 : 1 + below(10) / 6 + below(10) / 8;
    for (int item = 0; item < count; ++item) {
        if (chance(12)) {
            const std::string name = "t" + std::to_string(declared_++);
            text += fmt::format("float {} = {};\n", name, value(1));
            temporaries_.push_back(name);
        }
        if (chance(8))
            text += fmt::format("if ({})\n", condition());
        text += depth < 3 && statements_ < 4 && chance(depth == 1 ? 65 : 30) ? loop(depth) : statement();
    }
    return text;
}

std::string RandomCase::statement() {
    ++statements_;
    const int kind = below(100);
    if (kind < 4) {
        storesForCaller_ = true;
        const std::string array = oneOf({"U", "H"});
        const std::string target = cell(array);
        const std::string operand = cell(array == "U" ? oneOf({"P", "H"}) : "H");
        const std::string order = oneOf({"<", ">="});
        return chance(50) ? fmt::format("{0} = {1} {2} {0} ? {1} : {0};\n", target, operand, order)
                          : fmt::format("{{ if ({0} {2} {1}) {0} = {1}; }}\n", target, operand, order);
    }
    if (kind < 14) {
        const std::string target = cell(oneOf({"U", "U", "H"}));
        storesForCaller_ = true;
        const std::string op = oneOf({"+=", "+=", "-=", "^=", "*="});
        return fmt::format("{} {} {};\n", target, op, oneOf({cell("P"), cell("H"), oneOf(counters_) + " + 7"}));
    }
    const auto assignment = [&] {
        std::vector<std::string> arrays{"A", "A", "A", "B", "V", "W"};
        arrays.insert(arrays.end(), temporaries_.begin(), temporaries_.end());
        const std::string target = cell(oneOf(arrays));
        storesForCaller_ = storesForCaller_ || (target[0] != 't' && target[0] != 'T');
        const std::string op = oneOf({"=", "=", "+="});
        return fmt::format("{} {} 0.25f * ({});\n", target, op, value(1));
    };
    if (kind >= 26)
        return assignment();
    const std::string test = cell(oneOf({"B", "V"}));
    const std::string then = assignment();
    return fmt::format("{{ if ({} > 0.1f) {}{} }}\n", test, then, chance(40) ? "else " + assignment() : "");
}

std::string RandomCase::subscript(std::size_t preferred) {
    const std::string counter = chance(70) ? counters_[preferred % counters_.size()] : oneOf(counters_);
    const int kind = below(100);
    if (kind < 60)
        return counter + " + 8";
    if (kind < 80)
        return counter + " + " + number(6, 10);
    return oneOf({"8", counter + " + " + oneOf(counters_) + " + 8", "2 * " + counter + " + 8", "40 - " + counter,
                  counter + " / 2 + 8", counter + " % 3 + 8", "P[" + counter + " + 8]"});
}

std::string RandomCase::cell(const std::string& array) {
    if (array[0] == 't')
        return array;
    if (array != "A" && array != "B")
        return fmt::format("{}[{}]", array, subscript(below(3)));
    const std::string row = subscript(0);
    return fmt::format("{}[{}][{}]", array, row, subscript(counters_.size() - 1));
}

std::string RandomCase::value(int depth) {
    const int kind = below(100);
    if (depth >= 0 && kind < 60) {
        const std::string left = value(depth - 1);
        const std::string op = oneOf({"+", "-", "+"});
        return fmt::format("({} {} {})", left, op, value(depth - 1));
    }
    if (depth >= 0 && kind < 68) {
        const std::string test = oneOf({condition(), cell("V") + " < 0"});
        const std::string then = value(depth - 1);
        return fmt::format("({} ? {} : {})", test, then, value(depth - 1));
    }
    if (kind > 94)
        return oneOf({oneOf(counters_), "fabsf(" + cell("B") + ")", cell("H")});
    std::vector<std::string> arrays{"A", "B", "B", "B", "V", "W"};
    arrays.insert(arrays.end(), temporaries_.begin(), temporaries_.end());
    arrays.insert(arrays.end(), temporaries_.begin(), temporaries_.end());
    return cell(oneOf(arrays));
}

std::string RandomCase::condition() {
    const std::string counter = oneOf(counters_);
    return oneOf(
        {counter + " % 2 == 0", counter + " > 2", counter + " != 3", counter + " + " + oneOf(counters_) + " < m"});
}

std::string RandomCase::step(const Program& program) {
    const std::vector<Placed> loops = loopsOf(program.body);
    const std::size_t chosen = below(static_cast<int>(loops.size()));
    const Placed& placed = loops[chosen];
    const std::string& loop = placed.node->loop->name;
    const std::string outer =
        placed.around.empty() ? loop : placed.around[below(static_cast<int>(placed.around.size()))]->name;
    std::string next = loop;
    for (std::size_t index = loops.size(); --index > chosen;)
        if (loops[index].around == placed.around)
            next = loops[index].node->loop->name;
    std::vector<std::string> arrays;
    for (const Variable& variable : program.kernel->variables)
        if (variable.isMemory() && uses(placed.node->body, variable.name))
            arrays.push_back(variable.name);
    const std::string array = arrays.empty() ? "A" : oneOf(arrays);
    const std::string small = number(2, 4);
    const std::string size = oneOf({"1", "2", "3", "4", "4", "5", "8", "8"});
    const std::string lanes = oneOf({"2", "4", "4", "8", ""});
    const std::string order = oneOf({"1 0", "0 1"});
    const std::string option = oneOf({"", "pad 3", "block 0 4", "block 1 " + small});
    return oneOf({"unroll " + loop + " " + small,
                  "unroll " + loop,
                  "jam " + loop + " " + small,
                  "strip " + loop + " " + size,
                  "strip " + loop + " 8",
                  fmt::format("tile {}={} {}={}", outer, small, loop, size),
                  fmt::format("reorder {} {}", loop, outer),
                  fmt::format("reorder {} {}", loop, outer),
                  fmt::format("fuse {} {}", loop, next),
                  fmt::format("fuse {} {}", next, loop),
                  "split " + loop,
                  fmt::format("split {} after S{}", loop, below(3)),
                  "vectorize " + loop + " " + lanes,
                  "vectorize " + loop + " 4",
                  "parallel " + loop,
                  fmt::format("stage {} at {}", array, loop),
                  fmt::format("stage {} at {} {}", array, placed.around.empty() ? "top" : outer,
                              oneOf({"", "", "transpose", "pad 1"})),
                  fmt::format("prefetch {} at {} {}", array, loop, small),
                  fmt::format("peel {} {}", loop, oneOf({"first 1", "last 1", "first 2", "last 3"})),
                  fmt::format("sink S{} into {} {}", below(3), loop, oneOf({"", "", "first", "last"})),
                  fmt::format("shift {} {}", loop, number(-2, 3)),
                  fmt::format("skew {} {} {}", loop, outer, number(-1, 2)),
                  "reverse " + loop,
                  fmt::format("expand {} {}", array, loop),
                  "contract " + array,
                  "layout " + array + (array == "A" || array == "B" ? " " + order : " 0") + " " + option,
                  chance(20) ? "specialize n=9" : "unroll " + loop + " 2"});
}

std::string RandomCase::gridStep(const Program& program) {
    if (chance(25))
        return step(program);
    const std::vector<Placed> loops = loopsOf(program.body);
    const Placed& placed = loops[below(static_cast<int>(loops.size()))];
    const std::string& loop = placed.node->loop->name;
    const std::string outer = placed.around.empty() ? loop : placed.around.back()->name;
    const std::string axis = oneOf({"x", "x", "y", "z"});
    const std::string level = oneOf({"group", placed.around.empty() ? "group" : "item", "item"});
    const std::string array = oneOf({"A", "B", "B", "V", "W", "U"});
    const std::string size = oneOf({"2", "3", "4", "4", "8"});
    const std::string bind = fmt::format("bind {} {}.{}", loop, level, axis);
    return oneOf(
        {bind, bind, bind, bind, bind, bind, fmt::format("bind {},{} {}.{}", outer, loop, level, axis),
         "storage " + array + " image", "strip " + loop + " " + size, fmt::format("tile {}=3 {}={}", outer, loop, size),
         fmt::format("stage {} at {}", array, outer), fmt::format("stage {} at {}", array, outer),
         fmt::format("stage {} at {} transpose", array, loop), fmt::format("reorder {} {}", loop, outer),
         oneOf({"vectorize " + loop + " 4", "jam " + loop + " 2", "unroll " + loop + " 2", "unroll " + loop})});
}

} // namespace loopscope::test
