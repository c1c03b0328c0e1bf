// Turns a program and the user's options into a job for the runner.
#pragma once

#include "device/measurement.h"
#include "emit/emit.h"
#include "runner/job.h"

namespace loopscope::device {

/// The device as a profile, which may be null, narrows it.
Device within(Device device, const DeviceProfile* profile);

/// What code for a compute device has to keep to.
DeviceTarget targetOf(const Device& device);

/// The program in the language of that kind of compute device.
Result<DeviceSource> deviceSourceOf(const Program& program, Device::Kind kind, const DeviceTarget& target);

/// What is said of every program with a forced step.
Message forcedNote();

/// A job that only times the original.
runner::Job jobForOriginal(const Kernel& kernel, const Values& sizes);

/// Adds to `notes` what the user should know about the job. Bad options fail with Kind::Input.
runner::Job jobFor(const Program& program, const Device& device, const MeasureOptions& options,
                   std::vector<Message>& notes, std::vector<Listing::Line>* lines = nullptr);

/// A job that only builds, at sizes that this machine need not be able to run. On the CPU, both give the `lines` of
/// the source.
runner::Job jobForBuild(const Program& program, const Device& device, const MeasureOptions& options,
                        std::vector<Message>& notes, std::vector<Listing::Line>* lines = nullptr);

} // namespace loopscope::device
