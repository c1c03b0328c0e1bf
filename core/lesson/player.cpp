#include "lesson/player.h"

#include "saved/file.h"
#include "saved/options.h"
#include "transform/schedule.h"

namespace loopscope::lesson {
namespace {

using Programs = std::map<int, Program>;

std::set<std::pair<DeviceKind, int>> wantedBy(const Page& page, int viewedRow) {
    std::set<std::pair<DeviceKind, int>> wanted;
    const auto want = [&](const Probe& probe) {
        for (const int row : probe.rows)
            wanted.emplace(probe.device.value_or(page.setup.devices.front()), row);
    };
    for (const Text* text : {&page.text, &page.explanation})
        for (const auto& part : *text)
            if (const Probe* probe = std::get_if<Probe>(&part))
                want(*probe);
    if (page.question && page.question->judge)
        want(*page.question->judge);
    for (const DeviceKind device : page.setup.devices)
        wanted.emplace(device, viewedRow);
    return wanted;
}

Programs programsOf(const Page& page, Played& played) {
    const saved::Document& document = played.state.document;
    const std::vector<Step>& steps = played.state.steps;
    Programs programs{{0, programOf(*readKernel(document.sourcePath, document.source, document.reading))}};
    if (document.pin)
        programs.emplace(pinnedRow, *applySteps(programs.at(0), *parseSchedule(document.pin->steps)));
    for (int row = 1; const Step& step : steps) {
        Result<Program> next = applyStep(programs.at(row - 1), step);
        if (!next) {
            if (page.setup.refused && &step == &steps.back() && next.failure().kind == Failure::Kind::Refused)
                played.refusal = next.failure();
            else
                played.faults.push_back(next.failure());
            return programs;
        }
        programs.emplace(row++, *std::move(next));
    }
    if (page.setup.refused)
        played.faults.push_back({.message = message("The last step was meant to be refused, but it applies.")});
    return programs;
}

} // namespace

Result<Played> Player::play(const Page& page, const Progress& progress) {
    return attempt([&] {
        if (devices_.empty())
            devices_ = *bench_.devices({}, progress);
        Played played{.state = *stateOf(page.setup, machine_)};
        Evidence& evidence = played.evidence;
        evidence = {.names = played.state.names, .firstDevice = page.setup.devices.front()};
        for (const Step& step : played.state.steps)
            evidence.steps.push_back(step.text());
        const Programs programs = programsOf(page, played);
        for (const auto& [kind, row] : wantedBy(page, std::min(played.state.row, programs.rbegin()->first))) {
            const Device* device = deviceFor(kind, devices_);
            if (device == nullptr)
                evidence.absent.insert(kind);
            if (device == nullptr || !programs.contains(row))
                continue;
            const auto result = measure(programs.at(row), played.state.document, *device, progress);
            evidence.results[{kind, row}] = result;
            if (!*result && !result->failure().isOverLimit())
                played.faults.push_back(result->failure());
            else if (*result && !(*result)->mismatch.empty() && !programs.at(row).forced)
                played.faults.push_back({.kind = Failure::Kind::Device, .message = (*result)->mismatch});
        }
        return played;
    });
}

std::shared_ptr<const Result<Measurement>> Player::measure(const Program& program, const saved::Document& document,
                                                           const Device& device, const Progress& progress) {
    saved::Document variant = document;
    variant.pin.reset();
    variant.steps.clear();
    for (const std::string& step : program.steps)
        variant.steps += step + '\n';
    auto& result = results_[device.id + '\n' + saved::textOf(variant, "lesson.loopscope")];
    if (result)
        return result;
    const saved::RunOptions running = saved::suitedTo(*program.kernel, document.running);
    Result<Measurement> measured = attempt([&] {
        Values given = program.fixedSizes;
        given.insert(document.sizes.begin(), document.sizes.end());
        return *bench_.measure(program,
                               {.device = device.id,
                                .sizes = *sizesOn(device, *program.kernel, given, bench_, progress),
                                .scalars = running.scalars,
                                .threads = running.threads,
                                .compilerFlags = running.compilerFlags,
                                .budgetSeconds = budgetSeconds_,
                                .pacing = running.pacing,
                                .profile = running.profile},
                               progress);
    });
    if (!measured && measured.failure().kind == Failure::Kind::Canceled)
        fail(measured.failure());
    result = std::make_shared<const Result<Measurement>>(std::move(measured));
    return result;
}

} // namespace loopscope::lesson
