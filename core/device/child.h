// A program that Loopscope has started and speaks to on its standard streams.
#pragma once

#include "ir/canceled.h"
#include "runner/posix.h"

#include <stop_token>

namespace loopscope::device {

class Child {
public:
    enum class Kind {
        Runner, ///< It shares this program's terminal and standard error.
        Tool,   ///< It has a session of its own, and its standard error is kept.
    };

    /// If it cannot be started, `process` is -1 and `errno` tells why.
    Child(const std::vector<std::string>& command, Kind kind);
    ~Child();
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;

    pid_t process() const { return process_; }
    int stream() const { return stream_.get(); }
    /// The last few thousand bytes that a tool has written to its standard error.
    std::string errors() const;

    /// Adds what comes next on the stream to `text`, and waits a moment for that. False at the stream's end. A stop
    /// fails with Kind::Canceled.
    bool readInto(std::string& text, const std::stop_token& stop) const;

    /// Ends its input and gives it that long to leave. Then it is killed, a tool with all that it has started. Gives
    /// the status from `waitpid`.
    int end(double graceSeconds = 2);

private:
    Kind kind_;
    pid_t process_ = -1;
    int status_ = 0;
    runner::Descriptor stream_;
    runner::Descriptor errors_;
};

struct ToolOutput {
    bool succeeded = false;
    std::string text; ///< Its output and then its errors, or else why it did not start.
};

ToolOutput runTool(const std::vector<std::string>& command, const std::stop_token& stop);

} // namespace loopscope::device
