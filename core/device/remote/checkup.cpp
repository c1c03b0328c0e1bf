#include "device/remote/checkup.h"

#include "device/compute_api.h"
#include "device/jobs.h"
#include "device/missing_tools.h"
#include "device/remote/shell.h"
#include "device/remote/trouble.h"
#include "device/site.h"
#include "frontend/frontend.h"

#include <algorithm>

namespace loopscope {
namespace {

using namespace device;
using Stage = Checkup::Stage;
using State = Checkup::State;

constexpr const char* trialSource = "void trial(int n, const float *x, float *y) {\n"
                                    "    for (int i = 0; i < n; i++)\n"
                                    "        y[i] += 2 * x[i];\n"
                                    "}\n";

class Examiner {
public:
    Examiner(const RemoteMachine& machine, const std::stop_token& stop,
             const std::function<void(const Checkup&)>& onChange)
        : machine_(machine), progress_{.stop = stop}, onChange_(onChange) {}

    Checkup run() {
        constexpr std::array stages{&Examiner::reach, &Examiner::startRunner, &Examiner::compareVersions,
                                    &Examiner::findDrivers, &Examiner::runTrials};
        for (const auto stage : stages) {
            entry_ = entry_ == nullptr ? checkup_.entries.data() : entry_ + 1;
            entry_->state = State::Running;
            worst_ = State::Passed;
            tell();
            if (const auto done = attempt([&] { return (this->*stage)(), true; }); !done)
                record(done.failure(), State::Failed);
            entry_->state = worst_;
            tell();
            if (entry_->state == State::Failed)
                break;
        }
        return checkup_;
    }

private:
    void tell() const {
        if (onChange_)
            onChange_(checkup_);
    }

    void say(Message finding) { entry_->findings.push_back(std::move(finding)); }

    void record(const Trouble& trouble, State state) {
        worst_ = std::max(worst_, state);
        say(trouble.problem);
        if (!trouble.remedy.empty())
            entry_->remedies.push_back(trouble.remedy);
    }

    void record(const Failure& failure, State state) {
        record(troubleOf(failure), state);
        entry_->detail += failure.detail;
    }

    void reach() {
        shell_.emplace(machine_, progress_.stop);
        say(message("%1 answers, and runs %2.", machine_.address, shell_->platform().text()));
        if (!shell_->banner().empty()) {
            say(message("Its login prints text, which Loopscope skips."));
            entry_->detail = shell_->banner().substr(0, 2000);
        }
    }

    void startRunner() {
        if (const Platform platform = shell_->platform(); needsBuild(machine_, platform)) {
            shell_.reset();
            say(message("Building a runner for %1, which takes a minute or two…", platform.text()));
            tell();
            const auto built = attempt([&] { return buildRunner(machine_, platform, progress_.stop), true; });
            entry_->findings.clear();
            if (!built)
                fail(built.failure());
            say(message("A runner was built for %1.", platform.text()));
            shell_.emplace(machine_, progress_.stop);
        }
        RemoteShell::Started started = std::move(*shell_).startRunner();
        say(started.copiedBytes > 0 ? message("%1 were copied to %2.",
                                              runner::bytesText(static_cast<double>(started.copiedBytes)), started.path)
                                    : message("%1 is there.", started.path));
        site_.emplace(machine_, std::move(started.child));
    }

    void compareVersions() {
        // A cross-compiler that does not run is the next stage's matter.
        if (const auto host = attempt([&] { return site_->host(progress_); });
            !host && (host.failure().cause == Failure::Cause::Link || host.failure().kind == Failure::Kind::Canceled))
            fail(host.failure());
        say(message("Both sides speak protocol %1.", runner::protocolVersion));
    }

    void findDrivers() {
        checkup_.devices = site_->devices(progress_);
        for (const Device& device : checkup_.devices)
            say(message("%1: %2, with %3", device.id, device.name, device.driver));
        for (const Failure& failure : site_->driverFailures(progress_))
            record(failure, State::Warning);
        for (const Device::Kind kind : deviceKinds())
            if (const MissingTool tool = toolFor(kind, machine_.name);
                std::ranges::count(checkup_.devices, kind, &Device::kind) == 0)
                record(Trouble{tool.lack, tool.remedy}, checkup_.devices.empty() ? State::Failed : State::Warning);
        if (site_->host(progress_).emulated)
            record(Trouble{message("The runner is emulated, so it checks results and gives no times.")},
                   State::Warning);
    }

    Measurement trialOn(const Device& device) {
        static const Program program = programOf(*readKernel("trial.c", trialSource, {}));
        std::vector<Message> notes;
        runner::Job job = jobFor(program, device, {.sizes = {{"n", 4096}}, .budgetSeconds = 0.05}, notes, nullptr);
        site_->adapt(job, device, notes, progress_);
        return site_->perform(job, progress_).measurement;
    }

    void runTrials() {
        // Every trial builds the original for the CPU, so a fault there is no driver's.
        std::string cpuFault;
        for (const Device& device : checkup_.devices) {
            const Result<Measurement> result = attempt([&] { return trialOn(device); });
            if (!result && progress_.stop.stop_requested())
                fail(result.failure());
            if (result && result->verified) {
                say(message("%1 gives the right result.", device.id));
                checkup_.working.push_back(device.id);
            } else if (const Message fault = result ? result->mismatch : result.failure().message;
                       fault.text() == cpuFault) {
                say(message("%1: %2", device.id, fault));
            } else {
                const bool isCpu = device.kind == Device::Kind::Cpu;
                cpuFault = isCpu ? fault.text() : cpuFault;
                record(Trouble{message("%1: %2", device.id, fault),
                               isCpu ? message("Check that the C compiler is the one for %1, and has its C library.",
                                               machine_.name)
                                     : message("Update the driver of %1.", device.name)},
                       State::Failed);
                entry_->detail += result ? "" : result.failure().detail;
            }
            tell();
        }
    }

    const RemoteMachine& machine_;
    Progress progress_;
    const std::function<void(const Checkup&)>& onChange_;
    Checkup checkup_;
    Checkup::Entry* entry_ = nullptr;
    State worst_ = State::Passed; ///< Of the running stage so far.
    std::optional<RemoteShell> shell_;
    std::optional<Site> site_;
};

} // namespace

bool Checkup::isOver(Stage stage) const {
    const State state = entries.at(static_cast<std::size_t>(stage)).state;
    return state == State::Passed || state == State::Warning;
}

Message titleOf(Stage stage) {
    switch (stage) {
    case Stage::Reach: return message("Reach");
    case Stage::Runner: return message("Runner");
    case Stage::Version: return message("Version");
    case Stage::Drivers: return message("Drivers");
    case Stage::Trial: break;
    }
    return message("Trial kernel");
}

Checkup checkMachine(const RemoteMachine& machine, const std::stop_token& stop,
                     const std::function<void(const Checkup&)>& onChange) {
    return Examiner(machine, stop, onChange).run();
}

} // namespace loopscope
