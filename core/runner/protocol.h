// What travels on a runner's standard streams. A frame is the line "loopscope VERSION LENGTH" and then that many bytes
// of CBOR. Each request but Cancel gets any number of phases and then exactly one other reply.
#pragma once

#include "runner/race.h"

namespace loopscope::runner {

/// Goes up with every change to a structure that travels.
constexpr int protocolVersion = 4;

struct ListDevices {
    std::string backend; ///< "cpu", "opencl", or empty for all.
};
/// Ends the request in flight, if there still is one, with Kind::Canceled.
struct Cancel {};

using Request = std::variant<ListDevices, Job, Cancel, Race>;
using Reply = std::variant<Phase, std::vector<Device>, Report, Failure, std::vector<Outcome>>;

/// False if the other end has gone.
bool sendRequest(int descriptor, const Request& request);
bool sendReply(int descriptor, const Reply& reply);

/// Collects frames from a stream. Anything else on it, or another version, fails with Kind::Device.
class FrameReader {
public:
    explicit FrameReader(int descriptor) : descriptor_(descriptor) {}

    /// Reads once, and so blocks unless `poll` has found the stream ready. False at its end.
    bool fill();
    /// The next frame, if all of it has come.
    std::optional<Request> nextRequest();
    std::optional<Reply> nextReply();

private:
    template <class Content>
    std::optional<Content> next();

    int descriptor_;
    std::string buffer_;
};

} // namespace loopscope::runner
