// Tunes each kernel, and then times the winner in one race with the compilers and oneDNN. Run it on a quiet machine.

#include "frontend/frontend.h"
#include "frontend/text_file.h"
#include "transform/schedule.h"
#include "tune/search.h"
#include "tune_options.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

using namespace loopscope;

namespace {

constexpr double raceSeconds = 3;

struct Rival {
    std::string title;
    std::string compiler;
    std::vector<std::string> flags;
};

/// One kernel's result. A time is unset where there is none.
struct Row {
    std::vector<std::optional<double>> rivals;
    std::optional<double> library;
    double tuned = 0;
    std::vector<std::string> steps;
    std::vector<std::string> flags; ///< Empty for the usual ones.
    Values sizes;
    std::vector<std::string> remarks;

    std::optional<double> speedUp() const {
        std::optional<double> least;
        for (const std::optional<double>& seconds : rivals)
            if (seconds)
                least = std::min(least.value_or(INFINITY), *seconds / tuned);
        return least;
    }
    std::optional<double> libraryRatio() const { return library ? std::optional(*library / tuned) : std::nullopt; }
};

/// Those that are installed, as a race of a tiny kernel shows.
std::vector<Rival> findRivals(Bench& bench) {
    const std::vector<std::string> plain{"-O3", "-march=native", "-ffp-contract=fast"};
    std::vector<std::string> polly = plain;
    polly.insert(polly.end(), {"-mllvm", "-polly"});
    const auto probe = std::make_shared<Program>(
        programOf(*readKernel("probe.c", "void f(int n, float A[n]) { for (int i = 0; i < n; i++) A[i] += 1; }")));
    const auto works = [&](const Rival& rival) {
        const MeasureOptions options{.sizes = {{"n", 64}}, .budgetSeconds = 0, .brief = true};
        return static_cast<bool>(bench.race({{probe, rival.flags, rival.compiler}}, options)->front());
    };
    std::vector<Rival> rivals;
    for (Rival rival : {Rival{"gcc", "gcc", plain}, {"clang", "clang", plain}, {"Polly", "clang", polly}}) {
        // Debian's packages with a version in their name bring no plain `clang`.
        const std::string name = rival.compiler;
        bool found = works(rival);
        for (int version = 22; !found && name == "clang" && version >= 14; --version) {
            rival.compiler = fmt::format("{}-{}", name, version);
            found = works(rival);
        }
        if (found)
            rivals.push_back(rival);
        else
            fmt::print("{} was not found, and is left out.\n", rival.title);
    }
    return rivals;
}

std::shared_ptr<const Kernel> readRestricted(const TuneOptions::File& file, ReadOptions options) {
    options.function = file.function;
    auto kernel = std::make_shared<Kernel>(**readKernel(file.path, readTextFile(file.path)->text, options));
    for (Variable& variable : kernel->variables)
        variable.isRestrict = variable.isRestrict || variable.role == Variable::Role::Array;
    return kernel;
}

/// The given ones, then the file's own, and then the defaults.
Values sizesOf(const Kernel& kernel, Values given, Bench& bench) {
    bool isComplete = true;
    for (const Variable& variable : kernel.variables) {
        if (variable.role != Variable::Role::Size)
            continue;
        if (variable.suggestedValue)
            given.emplace(variable.name, std::llround(*variable.suggestedValue));
        isComplete = isComplete && given.contains(variable.name);
    }
    return isComplete ? given : *bench.defaultSizes(kernel, given);
}

Row tuneAndRace(const TuneOptions::File& file, const TuneOptions& options, const std::vector<Rival>& rivals) {
    Bench bench; // A new one frees what the last kernel's has kept.
    tune::SearchRequest request{.kernel = readRestricted(file, options.reading),
                                .start = {.steps = *parseSchedule(options.reassociate ? "allow reassociate" : "")},
                                .budgetSeconds = options.budgetSeconds,
                                .caches = machineCaches()};
    request.options = {.sizes = sizesOf(*request.kernel, file.sizes, bench), .threads = options.threads};
    const tune::Search search = *tune::search(request, bench);

    Row row{.sizes = request.options.sizes};
    if (search.best)
        row.steps = search.candidates[*search.best].steps;
    if (!search.finalists.empty() && search.finalists.front().compilerFlags != request.options.compilerFlags)
        row.flags = search.finalists.front().compilerFlags;
    const auto original = std::make_shared<Program>(programOf(request.kernel));
    const std::vector<Step> steps = *parseSchedule(fmt::to_string(fmt::join(row.steps, "\n")));
    std::vector<Contestant> contestants{{std::make_shared<Program>(*applySteps(*original, steps)), row.flags}};
    for (const Rival& rival : rivals)
        contestants.push_back({original, rival.flags, rival.compiler});

    MeasureOptions racing = request.options;
    racing.budgetSeconds = raceSeconds;
    racing.library = racing.brief = true;
    const std::vector<Result<Measurement>> results = *bench.race(contestants, racing);
    const Measurement& tuned = *results.front();
    if (!tuned.verified)
        fail(Failure::Kind::Device, tuned.mismatch);
    row.tuned = tuned.timing->median;
    if (tuned.library)
        row.library = tuned.library->timing.median;
    for (std::size_t at = 0; at < rivals.size(); ++at) {
        const Result<Measurement>& result = results[at + 1];
        const bool isTimed = result && result->timing;
        row.rivals.push_back(isTimed ? std::optional(result->timing->median) : std::nullopt);
        if (!isTimed)
            row.remarks.push_back(rivals[at].title + ": " +
                                  (result ? result->mismatch.text() : result.failure().text()));
    }
    return row;
}

std::string sizesText(const Values& sizes) {
    std::vector<std::string> each;
    for (const auto& [name, value] : sizes)
        each.push_back(fmt::format("{}={}", name, value));
    return fmt::to_string(fmt::join(each, ","));
}

void save(const Row& row, const Device& device, const std::filesystem::path& path) {
    std::string text = fmt::format("# {}: tuned at {}\n# On {}, with vectors of {} bits\n", path.stem().string(),
                                   sizesText(row.sizes), device.name, 8 * device.vectorBytes);
    if (!row.flags.empty())
        text += fmt::format("# Built with {}\n", fmt::join(row.flags, " "));
    for (const std::string& step : row.steps)
        text += step + "\n";
    *writeTextFile(path, {text});
}

std::string millisecondsText(std::optional<double> seconds) {
    return !seconds        ? "-"
           : *seconds >= 1 ? fmt::format("{:.0f}", 1e3 * *seconds)
                           : fmt::format("{:.4g}", 1e3 * *seconds);
}

std::string ratioText(std::optional<double> ratio) {
    return ratio ? fmt::format("{:.2f}", *ratio) : "-";
}

void printLine(const std::string& kernel, const std::vector<std::string>& figures, const std::string& rest) {
    fmt::print("{:<22}{:>11}  {}\n", kernel, fmt::join(figures, ""), rest);
    std::fflush(stdout);
}

void printRow(const std::string& name, const Row& row) {
    std::vector<std::string> figures(row.rivals.size());
    std::ranges::transform(row.rivals, figures.begin(), millisecondsText);
    figures.insert(figures.end(), {millisecondsText(row.library), millisecondsText(row.tuned), ratioText(row.speedUp()),
                                   ratioText(row.libraryRatio())});
    std::string rest = sizesText(row.sizes) + "  ";
    rest += row.steps.empty() ? "the original" : fmt::to_string(fmt::join(row.steps, "; "));
    if (!row.flags.empty())
        rest += fmt::format("  [{}]", fmt::join(row.flags, " "));
    printLine(name, figures, rest);
    for (const std::string& remark : row.remarks)
        fmt::print("    {}\n", remark);
}

void printSummary(const std::vector<Row>& rows, std::size_t timeColumns) {
    std::vector<std::string> means(timeColumns);
    std::vector<std::string> worsts(timeColumns);
    std::vector<int> counts;
    for (const auto ratioOf : {&Row::speedUp, &Row::libraryRatio}) {
        double logarithms = 0;
        int count = 0;
        std::optional<double> worst;
        for (const Row& row : rows) {
            if (const std::optional<double> ratio = (row.*ratioOf)()) {
                logarithms += std::log(*ratio);
                ++count;
                worst = std::min(worst.value_or(INFINITY), *ratio);
            }
        }
        means.push_back(ratioText(worst ? std::optional(std::exp(logarithms / count)) : std::nullopt));
        worsts.push_back(ratioText(worst));
        counts.push_back(count);
    }
    printLine("geometric mean", means, fmt::format("of {} kernels", fmt::join(counts, " and ")));
    printLine("worst", worsts, "");
}

/// False if a kernel has no row.
bool run(const TuneOptions& options) {
    if (std::error_code error; !options.saveFolder.empty())
        if (std::filesystem::create_directories(options.saveFolder, error); error)
            fail(Failure::Kind::Input,
                 message("The folder %1 cannot be made: %2.", options.saveFolder, error.message()));
    Bench bench;
    const std::vector<Rival> rivals = options.withCompilers ? findRivals(bench) : std::vector<Rival>();
    fmt::print("{}; {} s of tuning a kernel; threads for Loopscope and oneDNN: {}{}\n", bench.device("cpu")->name,
               options.budgetSeconds, options.threads, options.reassociate ? "; with `allow reassociate`" : "");
    fmt::print("Times in ms. A ratio is Loopscope's speed over that of the best compiler, or of oneDNN.\n");
    std::vector<std::string> titles(rivals.size());
    std::ranges::transform(rivals, titles.begin(), &Rival::title);
    titles.insert(titles.end(), {"oneDNN", "Loopscope", "vs best", "vs oneDNN"});
    printLine("kernel", titles, "sizes and schedule");

    std::vector<Row> rows;
    std::map<std::string, int> uses;
    for (const TuneOptions::File& file : options.files) {
        std::string name = file.function.empty() ? std::filesystem::path(file.path).stem().string() : file.function;
        if (const int use = ++uses[name]; use > 1)
            name += fmt::format(".{}", use);
        const Result<Row> row = attempt([&] { return tuneAndRace(file, options, rivals); });
        if (!row) {
            printLine(name, {}, "failed: " + row.failure().text());
            continue;
        }
        printRow(name, rows.emplace_back(*row));
        if (!options.saveFolder.empty())
            save(*row, *bench.device("cpu"), std::filesystem::path(options.saveFolder) / (name + ".sched"));
    }
    printSummary(rows, rivals.size() + 2);
    return rows.size() == options.files.size();
}

} // namespace

int main(int count, char** words) {
    const Result<bool> complete = attempt([&] { return run(parseTuneOptions({words + 1, words + count})); });
    if (!complete)
        fmt::print(stderr, "{}\n", complete.failure().text());
    return !complete ? 2 : *complete ? 0 : 1;
}
