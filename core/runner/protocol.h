// What travels on a runner's standard streams. A frame is the line "loopscope VERSION LENGTH" and then that many bytes
// of CBOR. Each request but Cancel and Supply gets any number of phases, pulses and needs, and then exactly one other
// reply. The client answers each Need with a Supply.
#pragma once

#include "runner/need.h"
#include "runner/race.h"

namespace loopscope::runner {

/// Goes up with every change to a structure that travels.
constexpr int protocolVersion = 5;

struct ListDevices {
    std::string backend; ///< "cpu", "opencl", or empty for all.
};
/// Ends the request in flight, if there still is one, with Kind::Canceled.
struct Cancel {};

/// See `serve`.
struct Pulse {};
constexpr double pulseSeconds = 0.5;

using Request = std::variant<ListDevices, Job, Cancel, Race, Order, Supply>;
using Reply = std::variant<Phase, std::vector<Device>, Report, Failure, std::vector<Outcome>, Pulse, Need, Supply>;

Bytes frameOf(const Request& request);
/// False if the other end has gone.
bool sendRequest(int descriptor, const Request& request);
bool sendReply(int descriptor, const Reply& reply);

/// Collects frames from a stream. Anything else on it, or another version, fails with Kind::Device.
class FrameReader {
public:
    explicit FrameReader(int descriptor) : descriptor_(descriptor) {}

    /// From now on, a longer frame fails as soon as its first line has come.
    void limitTo(std::size_t bytes) { mostBytes_ = bytes; }
    /// Whether part of a frame has come.
    bool isAmidFrame() const { return !buffer_.empty(); }

    /// Reads once, and so blocks unless `poll` has found the stream ready. False at its end.
    bool fill();
    /// The next frame, if all of it has come.
    std::optional<Request> nextRequest();
    std::optional<Reply> nextReply();

private:
    template <class Content>
    std::optional<Content> next();

    int descriptor_;
    std::size_t mostBytes_ = SIZE_MAX;
    std::string buffer_;
};

} // namespace loopscope::runner
