// Schedules, their ranges, and what their steps do to a small kernel.
#include "emit/emit.h"
#include "frontend/frontend.h"
#include "fuzz/parsers.h"
#include "transform/schedule.h"
#include "tune/ranges.h"

#include <algorithm>

namespace loopscope::fuzz {
namespace {

using namespace tune;

/// It has the names that the steps' examples use.
constexpr auto kernelSource = R"(
void f(int n, int m, float A[n][8], float B[8][m], float C[n][m]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      for (int k = 0; k < 8; k++)
        C[i][j] += A[i][k] * B[k][j];
  for (int r = 1; r < n; r++)
    for (int c = 1; c < m; c++) {
      float t = C[r - 1][c] + C[r][c - 1];
      C[r][c] = t * t;
    }
})";

const Program& smallProgram() {
    static const Program program = programOf(*readKernel("kernel.c", kernelSource));
    return program;
}

void requireSpellingReadsBack(const std::vector<Step>& steps) {
    const std::string spelling = scheduleText(steps);
    const auto isSame = [](const Step& a, const Step& b) {
        return a.description == b.description && a.arguments == b.arguments && a.forced == b.forced;
    };
    const auto again = parseSchedule(spelling);
    require(again && std::ranges::equal(steps, *again, isSame), "these steps read back: " + spelling);
}

void requireValuesReadBack(const Factor& factor) {
    require(!factor.values.empty() && factor.values.size() <= mostValues, "a range has a sane count of values");
    require(std::ranges::adjacent_find(factor.values, std::greater_equal()) == factor.values.end(), "values rise");
    const auto again = parseFactor(factor.kind, factor.name, valuesText(factor));
    require(again && again->values == factor.values && again->words == factor.words,
            "these values read back: " + valuesText(factor));
}

bool readSchedule(const std::string& input) {
    const auto steps = parseSchedule(input);
    if (isAccepted(steps))
        requireSpellingReadsBack(*steps);
    const auto space = parseRangedSchedule(input);
    if (!hasRange(input))
        require(steps ? space && scheduleText(*steps) == scheduleText(space->steps) : !space,
                "a schedule without ranges means the same to a sweep");
    if (!isAccepted(space))
        return static_cast<bool>(steps);
    Point last;
    for (const Factor& factor : space->factors) {
        requireValuesReadBack(factor);
        last.push_back(factor.values.size() - 1);
    }
    requireSpellingReadsBack(space->stepsAt(last));
    return true;
}

bool readRange(const std::string& input) {
    bool accepted = false;
    for (const Factor::Kind kind : {Factor::Kind::Size, Factor::Kind::Threads, Factor::Kind::Macro}) {
        if (const auto factor = parseFactor(kind, "x", input); isAccepted(factor)) {
            requireValuesReadBack(*factor);
            accepted = true;
        }
    }
    return accepted;
}

bool applySchedule(const std::string& input) {
    // isl's work grows steeply with the loops that steps add.
    constexpr std::size_t mostSteps = 4;
    const auto steps = parseSchedule(input);
    if (!isAccepted(steps) || steps->size() > mostSteps)
        return false;
    const auto program = applySteps(smallProgram(), *steps, Repairs::Skip);
    if (isAccepted(program))
        require(program->steps.size() == steps->size(), "a program lists its steps");
    return program && isAccepted(emitOutline(*program)) && isAccepted(emitCpu(*program));
}

Texts rangeSeeds() {
    return {"{1,2,4}", "{-1..4}", "{8..64..8}", "{1..64*2}", "1 2 4", "｛1，2｝", "{half, 010, MIN(1,2)}"};
}

Texts scheduleSeeds() {
    Texts seeds = filesIn("resources/examples", ".sched");
    for (const StepDescription* description : stepDescriptions())
        seeds.push_back("force " + description->example);
    seeds.emplace_back("tile i={8..32..8} j={4,16} # {\r\nstage B at j_o pad {0,1}；vectorize j_i {1..16*2}");
    return seeds;
}

/// The step, and a copy with each of its numbers at either end of what it may be.
void addWithExtremes(const Step& step, Texts& seeds) {
    seeds.push_back(step.text());
    for (std::size_t at = 0; at < step.arguments.size(); ++at) {
        const Parameter& parameter = step.description->parameters[at];
        for (std::size_t index = 0; index < step.arguments[at].numbers.size(); ++index) {
            for (const std::int64_t extreme : {parameter.least, parameter.most}) {
                Step changed = step;
                changed.arguments[at].numbers[index] = extreme;
                seeds.push_back(changed.text());
            }
        }
    }
}

/// Each step's example and what the menus offer, as far as they fit the kernel.
Texts stepSeeds() {
    Texts seeds{"tile i=4 j=8; stage B at j_o transpose pad 1; reorder k j_i; vectorize j_i 4",
                "layout B 1 0 block 1 4 pad 2; bind i,j group.x", "expand t c; split c after S1; force reverse r"};
    for (const StepDescription* description : stepDescriptions())
        addWithExtremes(parseSchedule(description->example)->at(0), seeds);
    for (const char* loop : {"j", "k", "c"})
        for (const Step& step : stepsFor(smallProgram(), loop))
            addWithExtremes(step, seeds);
    std::erase_if(seeds, [](const std::string& seed) { return !applySchedule(seed); });
    return seeds;
}

} // namespace

std::vector<Parser> scheduleParsers() {
    return {{"schedule", readSchedule, scheduleSeeds},
            {"range", readRange, rangeSeeds},
            {"steps", applySchedule, stepSeeds}};
}

} // namespace loopscope::fuzz
