#include "ir/result.h"

namespace loopscope {

std::string Failure::text() const {
    std::string place;
    if (location) {
        place = location->file;
        if (location->line > 0)
            place +=
                (place.empty() ? "" : ":") + std::to_string(location->line) + ":" + std::to_string(location->column);
    }
    return (place.empty() ? "" : place + ": ") + message.text();
}

void fail(Failure failure) {
    throw FailureError(std::move(failure));
}

void fail(Failure::Kind kind, Message why) {
    fail({.kind = kind, .message = std::move(why)});
}

Failure currentFailure() {
    try {
        throw;
    } catch (const FailureError& error) {
        return error.failure;
    } catch (const std::exception& error) {
        return {.kind = Failure::Kind::Internal, .message = message("Internal error: %1", error.what())};
    }
}

} // namespace loopscope
