#include "runner/device_run.h"

#include "runner/cold_caches.h"
#include "runner/narrow.h"
#include "runner/timing.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace loopscope::runner {
namespace {

using EventKind = Timeline::Event::Kind;

/// Where no guard page can follow a buffer, these bytes do, and must stay as they are.
constexpr std::size_t mostCanaryBytes = 256;
constexpr std::uint8_t canaryByte = 0x7e;
constexpr std::size_t mostRecordedCalls = 10'000;

std::optional<std::int64_t> valueIfKnown(const Expr& expr, const Values& values) {
    if (!expr)
        return {};
    const auto value = attempt([&] { return evaluate(expr, values); });
    return value ? std::optional(*value) : std::nullopt;
}

/// How many calls to queue next. It grows by steps, as later calls may be longer.
std::size_t batchAfter(std::size_t calls, double seconds) {
    constexpr double mostGrowth = 4;
    const double growth = DeviceRun::mostQueuedSeconds / std::max(seconds, DeviceRun::mostQueuedSeconds / mostGrowth);
    return std::clamp<std::size_t>(static_cast<std::size_t>(static_cast<double>(calls) * growth), 1,
                                   DeviceRun::mostQueued);
}

} // namespace

Stamp stampOnHost(const std::function<void()>& command) {
    const auto nanoseconds = [] {
        return std::chrono::steady_clock::now().time_since_epoch() / std::chrono::nanoseconds(1);
    };
    const std::int64_t start = nanoseconds();
    command();
    return {start, nanoseconds(), false};
}

DeviceRun::DeviceRun(const LaunchPlan& plan, Values sizes, const Arrays& inputs, const Arrays& arrays,
                     double tickSeconds, std::int64_t bufferBytes)
    : plan_(plan), values_(std::move(sizes)), inputs_(inputs), arrays_(arrays), tickSeconds_(tickSeconds),
      mostBufferBytes_(bufferBytes > 0 ? bufferBytes : SIZE_MAX) {}

void DeviceRun::setUp(bool inPlace) {
    listMemories(inPlace);
    countCalls();
    const Stopwatch stopwatch;
    for (const Memory& memory : memories_)
        allocate(memory);
    transfers_.allocation = stopwatch.seconds();
    transfers_.upload = upload(Arguments::All);
    for (std::size_t at = 0; at < memories_.size(); ++at)
        if (const std::size_t bytes = memories_[at].canaryBytes(); bytes > 0)
            write(at, memories_[at].bytes, Bytes(bytes, canaryByte));
}

void DeviceRun::listMemories(bool inPlace) {
    for (const Array& array : arrays_) {
        const bool shared = inPlace && array.bytes > 0;
        const std::size_t room = mostBufferBytes_ - std::min(array.bytes, mostBufferBytes_);
        if (array.argument->role == Variable::Role::Array)
            memories_.push_back({array.argument->name, array.argument->type, array.bytes,
                                 array.bytes + (shared ? 0 : std::min(mostCanaryBytes, room)), &array, shared});
    }
    for (const ScratchBuffer& scratch : plan_.scratch) {
        const std::size_t cell = bytesOf(scratch.type);
        const std::size_t bytes = cell * elementsOf(shapeOf({scratch.elements}, values_));
        memories_.push_back({scratch.name, scratch.type, bytes, std::max(bytes, cell)});
    }
    for (const ScratchImage& image : plan_.images) {
        const std::vector<std::int64_t> shape = shapeOf({image.width, image.height}, values_);
        const std::size_t texel = std::size_t{4} * bytesOf(image.type);
        const std::size_t bytes = texel * elementsOf(shape);
        memories_.push_back({.name = image.name,
                             .type = image.type,
                             .bytes = bytes,
                             .paddedBytes = std::max(bytes, texel),
                             .width = std::max<std::int64_t>(1, shape[0]),
                             .height = std::max<std::int64_t>(1, shape[1])});
    }
}

std::size_t DeviceRun::memoryOf(const Launch::Parameter& parameter) const {
    const bool isImage = parameter.kind == Launch::Parameter::Kind::Image;
    const auto found = std::ranges::find_if(
        memories_, [&](const Memory& each) { return each.name == parameter.name && (each.width > 0) == isImage; });
    if (found == memories_.end())
        throw std::logic_error("the launch plan has no memory called " + parameter.name);
    return found - memories_.begin();
}

Bytes DeviceRun::valueOf(const Launch::Parameter& parameter) const {
    if (const auto value = values_.find(parameter.name); value != values_.end()) {
        return withType(parameter.type == Type::Index ? plan_.counterType : parameter.type, [&]<class T>(T) {
            const auto typed = static_cast<T>(value->second);
            Bytes bytes(sizeof typed);
            std::memcpy(bytes.data(), &typed, sizeof typed);
            return bytes;
        });
    }
    for (const Array& array : inputs_) {
        if (array.argument->name != parameter.name)
            continue;
        if (!isNarrow(array.argument->type) || isNarrow(parameter.type))
            return {array.data, array.data + array.bytes};
        // Devices need not take 16-bit values, so generated code asks for a float.
        const auto wide = std::bit_cast<std::array<std::uint8_t, sizeof(float)>>(
            valueOfBits(array.argument->type, array.as<std::uint16_t>()[0]));
        return {wide.begin(), wide.end()};
    }
    throw std::logic_error("the launch plan has no value called " + parameter.name);
}

double DeviceRun::upload(Arguments which) {
    double seconds = 0;
    for (std::size_t at = 0; at < memories_.size(); ++at) {
        const Memory& memory = memories_[at];
        if (memory.array == nullptr || memory.bytes == 0 ||
            ((which == Arguments::Written || memory.inPlace) && !memory.array->argument->written))
            continue;
        const Stamp stamp = write(at, 0, {inputs_[memory.array - arrays_.data()].data, memory.bytes});
        seconds += stamp.seconds();
        if (record_)
            record_->push_back({EventKind::Upload, &memory.name, stamp});
    }
    return seconds;
}

double DeviceRun::download(Arguments which) {
    double seconds = 0;
    for (std::size_t at = 0; at < memories_.size(); ++at) {
        const Memory& memory = memories_[at];
        if (memory.array == nullptr || memory.bytes == 0 ||
            (which == Arguments::Written && !memory.array->argument->written))
            continue;
        const Stamp stamp = read(at, 0, {memory.array->data, memory.bytes});
        // The other arrays come back only to be checked.
        if (memory.array->argument->written)
            seconds += stamp.seconds();
        if (record_)
            record_->push_back({EventKind::Download, &memory.name, stamp});
    }
    return seconds;
}

Message DeviceRun::chillCaches() {
    // No API tells the size of a device's last cache reliably. This is above that of most GPUs.
    const std::size_t bytes = std::min(std::size_t{128} << 20, mostBufferBytes_);
    if (ballast_.empty()) {
        ballast_.assign(bytes, 1);
        allocate(memories_.emplace_back(Memory{.bytes = bytes, .paddedBytes = bytes, .isBallast = true}));
    }
    return message("Before each run, %1 were written to another buffer of the device to empty its caches. No driver "
                   "promises that this does.",
                   bytesText(static_cast<double>(bytes)));
}

void DeviceRun::reset() {
    upload(Arguments::Written);
    if (ballast_.empty())
        return;
    write(memories_.size() - 1, 0, ballast_);
    evictFromCaches({}); // A software device has the processor's caches, and large copies bypass those.
}

double DeviceRun::once() {
    reset();
    launchAll(true);
    return secondsOf(false);
}

const Array* DeviceRun::fetch() {
    transfers_.download = download(Arguments::All);
    for (std::size_t at = 0; at < memories_.size(); ++at) {
        Bytes canary(memories_[at].canaryBytes());
        if (canary.empty())
            continue;
        read(at, memories_[at].bytes, canary);
        if (canary != Bytes(canary.size(), canaryByte))
            return memories_[at].array;
    }
    return nullptr;
}

void DeviceRun::walk(const std::vector<Launch>& launches, const std::function<void(const Call&)>& visit) {
    for (const Launch& each : launches) {
        if (each.dispatch) {
            Call call{*each.dispatch, {}};
            std::ranges::transform(each.dispatch->groups, call.groups.begin(),
                                   [&](const Expr& count) { return count ? evaluate(count, values_) : 1; });
            if (std::ranges::min(call.groups) > 0)
                visit(call);
        }
        if (!each.loop)
            continue;
        const Launch::HostLoop& loop = *each.loop;
        const std::int64_t end = evaluate(loop.end, values_);
        for (auto at = evaluate(loop.begin, values_); loop.step > 0 ? at < end : at > end; at += loop.step) {
            values_[loop.counter] = at;
            walk(each.body, visit);
        }
    }
}

double DeviceRun::launchAll(bool stamped) {
    if (stamped)
        for (DispatchTime& time : times_)
            time.seconds = 0;
    const Stopwatch stopwatch;
    std::size_t batch = lastRunWasShort_ ? mostQueued : 1;
    double batchStart = 0;
    walk(plan_.launches, [&](const Call& call) {
        enqueue(call, stamped);
        queued_.push_back(&call.dispatch);
        if (queued_.size() < batch)
            return;
        collect();
        const double now = stopwatch.seconds();
        batch = batchAfter(batch, now - std::exchange(batchStart, now));
    });
    collect();
    const double seconds = stopwatch.seconds();
    lastRunWasShort_ = seconds < mostQueuedSeconds;
    return seconds;
}

void DeviceRun::collect() {
    if (queued_.empty())
        return;
    const std::vector<Stamp> stamps = finish();
    for (std::size_t at = 0; at < stamps.size(); ++at) {
        DispatchTime& time = times_[timeOf_.at(queued_.at(at))];
        time.seconds += stamps[at].seconds();
        if (record_ && record_->size() < mostRecordedCalls)
            record_->push_back({time.converts ? EventKind::Conversion : EventKind::Kernel, &time.name, stamps[at]});
        else if (record_)
            ++omitted_;
    }
    queued_.clear();
}

DispatchTime DeviceRun::factsOf(const Launch::Dispatch& dispatch) const {
    DispatchTime facts{
        .name = dispatch.kernel, .converts = dispatch.converts, .trafficBytes = 0, .groupSize = dispatch.groupSize};
    // What the driver reports takes the place of this.
    facts.localBytes = dispatch.localBytes;
    std::set<std::size_t> used;
    for (const Launch::Parameter& parameter : dispatch.parameters) {
        using enum Launch::Parameter::Kind;
        if ((parameter.kind == Buffer || parameter.kind == Image) && (parameter.read || parameter.written))
            used.insert(memoryOf(parameter));
    }
    for (const std::size_t memory : used)
        facts.bytes += static_cast<std::int64_t>(memories_[memory].bytes);
    for (const Launch::ItemStride& stride : dispatch.strides)
        facts.strides.push_back({stride.array, stride.written, valueIfKnown(stride.bytes, values_)});
    return facts;
}

/// All that does not change from run to run is worked out here, so that it is no part of any time.
void DeviceRun::countCalls() {
    walk(plan_.launches, [&](const Call& call) {
        const Launch::Dispatch& dispatch = call.dispatch;
        const auto named = std::ranges::find(times_, dispatch.kernel, &DispatchTime::name);
        const std::size_t index = timeOf_[&dispatch] = named - times_.begin();
        if (index == times_.size())
            times_.push_back(factsOf(dispatch));
        DispatchTime& time = times_[index];
        ++time.calls;
        if (dispatch.groupSize[0] > 0)
            time.groups = std::max(time.groups, call.groups[0] * call.groups[1] * call.groups[2]);
        const auto traffic = time.trafficBytes ? valueIfKnown(dispatch.trafficBytes, values_) : std::nullopt;
        time.trafficBytes =
            traffic ? std::optional(*time.trafficBytes + std::max<std::int64_t>(0, *traffic)) : std::nullopt;
        for (std::size_t at = 0; at < std::min(time.strides.size(), dispatch.strides.size()); ++at)
            if (auto& bytes = time.strides[at].bytes;
                bytes && bytes != valueIfKnown(dispatch.strides[at].bytes, values_))
                bytes.reset();
    });
}

double DeviceRun::secondsOf(bool conversions) const {
    double seconds = 0;
    for (const DispatchTime& time : times_)
        seconds += time.converts == conversions ? time.seconds : 0;
    return seconds;
}

std::vector<Message> DeviceRun::prepareTiming(double firstSeconds) {
    std::vector<Message> notes;
    std::int64_t calls = 0;
    for (DispatchTime& time : times_) {
        calls += time.converts ? 0 : time.calls;
        describe(time);
    }
    if (calls > 1)
        notes.push_back(
            message("The time is the sum of %1 dispatches on the device, without the gaps between them.", calls));
    if (firstSeconds < 10 * tickSeconds_ * static_cast<double>(calls))
        notes.push_back(message("The dispatches are too short for the device's clock, so the time is rough."));
    return notes;
}

std::vector<DispatchTime> DeviceRun::dispatches(double) const {
    return times_;
}

std::optional<double> DeviceRun::conversionSeconds() const {
    return std::ranges::any_of(times_, &DispatchTime::converts) ? std::optional(secondsOf(true)) : std::nullopt;
}

std::optional<Timeline> DeviceRun::timeline(double budgetSeconds, bool warm) {
    const auto onHost = [this](bool stamped) {
        return [this, stamped] {
            reset();
            return launchAll(stamped);
        };
    };
    // A small difference between two series takes more runs than one time does. Only long runs come warm.
    const std::vector<Timing> timings = timeInTurn({onHost(true), onHost(false)}, budgetSeconds, warm, warm ? 3 : 15);
    record_.emplace();
    omitted_ = 0;
    upload(Arguments::All);
    launchAll(true);
    download(Arguments::Written);
    Timeline timeline{eventsOfRecord(), omitted_, timings[0], timings[1]};
    record_.reset();
    return timeline;
}

/// Events keep their distances while they are on one clock. Where the clock changes, one follows the other at once.
std::vector<Timeline::Event> DeviceRun::eventsOfRecord() const {
    std::vector<Timeline::Event> events;
    const Stamp* previous = nullptr;
    std::int64_t start = 0;
    for (const auto& [kind, name, stamp] : *record_) {
        if (previous != nullptr)
            start += (previous->onDevice == stamp.onDevice ? std::max(stamp.start, previous->start) : previous->end) -
                     previous->start;
        events.push_back({kind, *name, 1e-9 * static_cast<double>(start), stamp.seconds()});
        previous = &stamp;
    }
    return events;
}

} // namespace loopscope::runner
