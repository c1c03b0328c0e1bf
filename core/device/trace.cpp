#include "device/trace.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

namespace loopscope {
namespace {

using Json = nlohmann::ordered_json;
using Kind = Timeline::Event::Kind;

const char* categoryOf(Kind kind) {
    static constexpr std::array names{"upload", "conversion", "kernel", "download"};
    return names.at(static_cast<std::size_t>(kind));
}

Json label(const char* what, std::size_t process, std::size_t thread, const std::string& name) {
    return {{"ph", "M"}, {"name", what}, {"pid", process}, {"tid", thread}, {"args", {{"name", name}}}};
}

Json factsOf(const Timeline::Event& event, const Measurement& measured) {
    Json facts = Json::object();
    const auto dispatch = std::ranges::find(measured.dispatches, event.name, &DispatchTime::name);
    if ((event.kind == Kind::Kernel || event.kind == Kind::Conversion) && dispatch != measured.dispatches.end())
        facts = {{"memory_bytes", dispatch->bytes}, {"calls_in_run", dispatch->calls}};
    return facts;
}

/// Viewers drop slices that overlap on one track, so a kind of event gets as many tracks as it needs.
void addEvents(const Measurement& measured, std::size_t process, std::size_t& threads, Json& events) {
    struct Track {
        Kind kind;
        std::size_t thread;
        std::int64_t busyUntil;
    };
    std::vector<Track> tracks;
    for (const Timeline::Event& event : measured.timeline->events) {
        const std::int64_t start = std::llround(1e9 * event.start);
        const std::int64_t length = std::llround(1e9 * event.seconds);
        auto track = std::ranges::find_if(
            tracks, [&](const Track& each) { return each.kind == event.kind && each.busyUntil <= start; });
        if (track == tracks.end()) {
            track = tracks.insert(track, {event.kind, ++threads, 0});
            events.push_back(label("thread_name", process, track->thread, categoryOf(event.kind)));
        }
        track->busyUntil = start + length;
        events.push_back({{"ph", "X"},
                          {"name", event.name},
                          {"cat", categoryOf(event.kind)},
                          {"pid", process},
                          {"tid", track->thread},
                          {"ts", static_cast<double>(start) / 1000},
                          {"dur", static_cast<double>(length) / 1000},
                          {"args", factsOf(event, measured)}});
    }
}

} // namespace

std::string chromeTrace(const std::vector<TracedRun>& runs) {
    Json events = Json::array();
    Json described = Json::array();
    std::size_t ids = 0; // Processes and threads share them.
    for (const auto& [name, measured] : runs) {
        if (measured == nullptr || !measured->timeline)
            continue;
        const Device& device = measured->device;
        const std::size_t process = ++ids;
        events.push_back(label("process_name", process, process,
                               name + " on " + device.name + (device.software ? " (software device)" : "")));
        addEvents(*measured, process, ids, events);
        described.push_back({{"pid", process},
                             {"name", name},
                             {"device", device.name},
                             {"driver", device.driver},
                             {"sizes", measured->sizes},
                             {"omitted_events", measured->timeline->omitted}});
    }
    const Json trace{
        {"traceEvents", std::move(events)}, {"displayTimeUnit", "ns"}, {"otherData", {{"runs", std::move(described)}}}};
    return trace.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::optional<double> profilingOverhead(const Timeline& timeline) {
    const Timing& with = timeline.profiled;
    const Timing& without = timeline.unprofiled;
    // The spread of an unsteady series understates its noise, so there the slower has to be slower in every run.
    const bool apart = (with.steady && without.steady) || with.min > without.median || without.min > with.median;
    if (without.median <= 0 || !apart || isTie(with, without))
        return {};
    return with.median / without.median - 1;
}

std::optional<double> bandwidthOf(const DispatchTime& dispatch) {
    if (!dispatch.trafficBytes || dispatch.seconds <= 0)
        return {};
    return static_cast<double>(*dispatch.trafficBytes) / dispatch.seconds;
}

std::optional<double> shareOf(const DispatchTime& dispatch, const Measurement& measured) {
    double sum = 0;
    for (const DispatchTime& each : measured.dispatches)
        sum += each.converts ? 0 : each.seconds;
    return dispatch.converts || !measured.timing || sum <= 0 ? std::nullopt : std::optional(dispatch.seconds / sum);
}

std::optional<std::int64_t> workItemsOf(const DispatchTime& dispatch) {
    const std::int64_t items = dispatch.groups * dispatch.groupSize[0] * dispatch.groupSize[1] * dispatch.groupSize[2];
    return items > 0 ? std::optional(items) : std::nullopt;
}

std::optional<double> groupsPerUnit(const DispatchTime& dispatch, const Device& device) {
    if (dispatch.groups <= 0 || device.computeUnits <= 0)
        return {};
    return static_cast<double>(dispatch.groups) / device.computeUnits;
}

} // namespace loopscope
