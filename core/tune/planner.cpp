#include "tune/planner.h"

#include "device/work.h"
#include "ir/canceled.h"
#include "ir/letters.h"
#include "ir/opencl_origin.h"

#include <algorithm>
#include <sstream>

namespace loopscope::tune {
namespace {

/// Equal for kernels that solve the same problem. An OpenCL kernel's work tells nothing: it depends on its tiling.
std::vector<double> problemOf(const Kernel& kernel, const Values& sizes) {
    std::vector<double> figures;
    for (const Variable* variable : kernel.arguments())
        for (const Expr& extent : variable->extents)
            figures.push_back(static_cast<double>(evaluate(extent, sizes)));
    if (!kernel.openCl)
        figures.push_back(workOf(kernel, sizes, device::countFlops(kernel, sizes)));
    return figures;
}

/// A lifted kernel's source has the -D macros written in.
std::string textAsWritten(const Kernel& kernel) {
    return kernel.openCl ? kernel.openCl->source.substr(kernel.openCl->fileBegin) : kernel.source.text;
}

} // namespace

double workOf(const Kernel& kernel, const Values& sizes, std::optional<double> flops) {
    if (isUnlifted(kernel))
        return 0;
    return flops.value_or(0) > 0 ? *flops : device::estimateIterations(kernel, sizes);
}

Planner::Planner(const SweepRequest& request, const Instruments& instruments, std::stop_token stop, Sweep& sweep)
    : request_(request), space_(request.space), instruments_(instruments), stop_(std::move(stop)), sweep_(sweep) {}

void Planner::layOut() {
    requireSense();
    for (const Device& device : request_.devices)
        sweep_.profiles.push_back(instruments_.profileOf ? *instruments_.profileOf(device, request_.options) : nullptr);
    const Program& first = firstProgram();
    completeSizes(*first.kernel);
    chooseFactors(first);
    layOutSeries();
}

bool Planner::has(Factor::Kind kind) const {
    return std::ranges::count(space_.factors, kind, &Factor::kind) > 0;
}

void Planner::requireSense() const {
    requireFewPoints(space_, request_.devices.size());
    for (const Device& device : request_.devices)
        if (has(Factor::Kind::Threads) && device.kind != Device::Kind::Cpu)
            fail(Failure::Kind::Input, message("Threads can be swept only on the CPU; %1 chooses its own.", device.id));
}

Result<Planner::ProgramPtr> Planner::programAt(const Point& point, Repairs repairs) {
    const std::vector<std::string> defines = space_.definesAt(point);
    std::vector<std::string> key = defines;
    const auto remembered = [&](const auto& make) {
        if (!programs_.contains(key))
            programs_.emplace(key, attempt([&] { return std::make_shared<const Program>(make()); }));
        return programs_.at(key);
    };
    Result<ProgramPtr> program = remembered([&] { return programOf(*request_.read(defines)); });
    for (const Step& step : space_.stepsAt(point)) {
        key.push_back(step.text());
        program = remembered([&] { return *applyStep(**program, step, repairs); });
    }
    return program;
}

const Program& Planner::firstProgram() {
    const std::vector<Point> points = space_.points();
    for (const Point& point : points) {
        if (stop_.stop_requested())
            failCanceled();
        if (const Result<ProgramPtr> program = programAt(point))
            return **program;
    }
    std::erase_if(programs_, [](const auto& known) { return !known.second; });
    fail(programAt(points.front(), Repairs::Search).failure());
}

/// Open sizes suit the largest point that can run at all, and stay the same for the others.
void Planner::completeSizes(const Kernel& kernel) {
    const std::vector<Point> points = space_.points();
    for (const Device& device : request_.devices) {
        std::optional<Result<Values>> sizes;
        std::set<Values> tried;
        for (auto point = points.rbegin(); point != points.rend() && !(sizes && *sizes); ++point) {
            Values given = space_.sizesAt(*point);
            given.insert(request_.options.sizes.begin(), request_.options.sizes.end());
            if (tried.insert(given).second)
                sizes = instruments_.completeSizes(kernel, given, device);
        }
        sweep_.sizes.push_back(**sizes);
    }
}

Values Planner::sizesAt(const Point& point, std::size_t device, const Kernel& kernel) const {
    Values sizes = space_.sizesAt(point);
    for (const auto& [name, value] : sweep_.sizes[device])
        if (kernel.find(name) != nullptr)
            sizes.emplace(name, value);
    return sizes;
}

/// Whether some two points that differ only in this macro solve different problems.
bool Planner::macroSetsProblem(std::size_t factor) {
    std::map<Point, std::vector<double>> problems;
    std::set<std::vector<std::string>> seen;
    for (Point point : space_.points()) {
        if (stop_.stop_requested() || seen.contains(space_.definesAt(point)))
            continue;
        const auto problem = attempt([&] {
            const Kernel& kernel = *(*programAt(point))->kernel;
            return problemOf(kernel, sizesAt(point, 0, kernel));
        });
        if (!problem)
            continue;
        seen.insert(space_.definesAt(point));
        point[factor] = 0;
        if (problems.emplace(point, *problem).first->second != *problem)
            return true;
    }
    return false;
}

bool Planner::setsProblem(std::size_t at) {
    const Factor& factor = space_.factors[at];
    if (factor.kind == Factor::Kind::StepNumber)
        return space_.steps[factor.place.step].description->parameters[factor.place.argument].kind ==
               Parameter::Kind::SizeValues;
    if (factor.kind != Factor::Kind::Macro || !macroSetsProblem(at))
        return factor.kind == Factor::Kind::Size;
    sweep_.notes.push_back(message("%1 changes the problem, so it is treated as a size.", factor.name));
    return true;
}

/// A sweep of a macro that has no effect would recommend noise.
void Planner::checkMacro(const std::string& name, const std::string& source) {
    std::string spaced = source;
    std::ranges::replace_if(spaced, std::not_fn(isWordLetter), ' ');
    std::istringstream words(spaced);
    std::set<std::string> before;
    for (std::string last, word; words >> word; last = word)
        if (word == name)
            before.insert(last);
    if (before.empty())
        sweep_.addNote(message("The file itself does not mention %1.", name));
    if (before.contains("define") && !before.contains("ifndef") && !before.contains("ifdef") &&
        !before.contains("defined"))
        fail(Failure::Kind::Input, message("The file defines %1 itself, so every point would be the same. Put "
                                           "\"#ifndef %1\" and \"#endif\" around that line.",
                                           name));
}

/// The sweep chooses among variants of the code; if there are none, among thread counts; or else among sizes.
void Planner::chooseFactors(const Program& first) {
    enum class Choice { Code, Threads, Problem };
    std::vector<Choice> choices;
    for (std::size_t at = 0; at < space_.factors.size(); ++at) {
        const Factor& factor = space_.factors[at];
        const Choice other = factor.kind == Factor::Kind::Threads ? Choice::Threads : Choice::Code;
        choices.push_back(setsProblem(at) ? Choice::Problem : other);
        if (factor.kind == Factor::Kind::Macro)
            checkMacro(factor.name, textAsWritten(*first.kernel));
    }
    for (const Choice choice : choices)
        sweep_.chosen.push_back(choice == std::ranges::min(choices));
    sweep_.problemVaries = std::ranges::count(choices, Choice::Problem) > 0;
    sweep_.byRate = !choices.empty() && std::ranges::min(choices) == Choice::Problem;
    if (has(Factor::Kind::Threads) &&
        std::ranges::none_of(loopsOf(first.body), [](const Placed& each) { return each.node->loop->parallel; }))
        sweep_.notes.push_back(message("No loop is `parallel`, so the number of threads changes nothing."));
}

void Planner::layOutSeries() {
    std::map<Point, std::vector<Point>> groups;
    for (const Point& point : space_.points()) {
        Point setting = point;
        for (std::size_t at = 0; at < setting.size(); ++at)
            setting[at] = sweep_.chosen[at] ? 0 : setting[at];
        groups[setting].push_back(point);
    }
    for (std::size_t device = 0; device < request_.devices.size(); ++device)
        for (const auto& [setting, points] : groups) {
            Series series{.device = device};
            for (const Point& point : points) {
                series.trials.push_back(sweep_.trials.size());
                sweep_.trials.push_back({.point = point, .series = sweep_.series.size()});
            }
            sweep_.series.push_back(std::move(series));
        }
}

} // namespace loopscope::tune
