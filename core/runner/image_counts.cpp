#include "runner/image_counts.h"

#include "ir/result.h"

#include <algorithm>

namespace loopscope::runner {

void requireImageCounts(const Launch::Dispatch& dispatch, std::int64_t mostRead, std::int64_t mostWritten) {
    const auto count = [&](bool written) {
        return std::ranges::count_if(dispatch.parameters, [&](const Launch::Parameter& each) {
            return each.kind == Launch::Parameter::Kind::Image && each.written == written;
        });
    };
    const auto refuse = [](const Message& why) {
        fail({.kind = Failure::Kind::Device, .message = why, .cause = Failure::Cause::Limit});
    };
    if (const auto read = count(false); mostRead > 0 && read > mostRead)
        refuse(message("%1 reads %2 images, but the device allows %3. Keep some arrays in buffers.", dispatch.kernel,
                       read, mostRead));
    if (const auto written = count(true); mostWritten > 0 && written > mostWritten)
        refuse(message("%1 writes %2 images, but the device allows %3. Keep some arrays in buffers.", dispatch.kernel,
                       written, mostWritten));
}

} // namespace loopscope::runner
