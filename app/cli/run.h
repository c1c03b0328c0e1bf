// What the commands that measure share: their options, and a measurement as JSON and as text.
#pragma once

#include "device/bench.h"
#include "input.h"
#include "output.h"

#include <nlohmann/json.hpp>

namespace loopscope::cli {

/// For a Bench: says once why nothing seems to happen.
void noteWaiting(const std::string& machine);

/// The seconds that --budget gives one measurement.
double budgetOf(const Options& options);
/// All but the sizes.
MeasureOptions measureOptionsOf(const Options& options, const Kernel& kernel);
/// The sizes that were given, completed to suit the device.
Values sizesFor(const Input& input, const MeasureOptions& measuring, Bench& bench);
/// None unless `asked` is a list of devices, "all" or "MACHINE/all".
std::vector<Device> severalDevices(const std::string& asked, const Kernel& kernel, Bench& bench);
std::vector<Device> oneOrSeveralDevices(const std::string& asked, const Kernel& kernel, Bench& bench);

/// It ran, but there was nothing to hold its output against. That is no failure.
bool isUnchecked(const Measurement& measured);

template <class T>
Json valueOrNull(const std::optional<T>& value) {
    return value ? Json(*value) : Json();
}

Json toJson(const Timing& timing);
Json toJson(const CodeSize& code);
Json toJson(const Measurement& measured, const Program& program, const std::vector<std::string>& notes);

/// "1.20 ms ± 0.5 % (median of 20, fastest 1.18 ms)"
std::string timingText(const Timing& timing);
/// "verified against the original", and so on.
std::string verdictText(const Measurement& measured, const Program& program);
/// The table that `run` prints.
void printMeasurement(const Measurement& measured, const Program& program);
/// For each dispatch: its time, calls, memory and bandwidth, and how it lies on the device.
void printDispatches(const Measurement& measured);
/// Prints all that `run` does of one measurement, and gives its exit status.
ExitStatus report(const Measurement& measured, Input& input, const Options& options);

/// One of several measurements that stand side by side, any of which may fail.
struct Column {
    std::string heading;
    Program program;
    Result<Measurement> result;

    bool succeeded() const { return result && (result->verified || isUnchecked(*result)); }
};

/// Measures, and prints notes and errors under the column's heading. Bad input ends the command.
Column measureColumn(const std::string& heading, const Program& program, const MeasureOptions& measuring, Bench& bench);
/// A measurement's JSON with `error`, or only that and `verified`. `notes` hold for all columns.
Json toJson(const Column& column, std::vector<std::string> notes);
ExitStatus statusOf(const std::vector<Column>& columns);

} // namespace loopscope::cli
