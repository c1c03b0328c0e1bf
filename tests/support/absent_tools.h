// While it lives, the programs that a test starts find no C compiler, or no driver.
#pragma once

#include <QByteArray>

#include <map>
#include <optional>

namespace loopscope::test {

class AbsentTools {
public:
    /// Any of "compiler", "opencl" and "vulkan", between blanks.
    explicit AbsentTools(const QByteArray& tools) {
        if (tools.contains("compiler")) {
            set("PATH", "/nonexistent");
            set("LOOPSCOPE_CC", "");
        }
        if (tools.contains("opencl"))
            set("OCL_ICD_VENDORS", "/nonexistent");
        if (tools.contains("vulkan"))
            set("VK_ICD_FILENAMES", "/nonexistent.json");
    }
    ~AbsentTools() {
        for (const auto& [name, value] : before_)
            value ? qputenv(name, *value) : qunsetenv(name);
    }
    AbsentTools(const AbsentTools&) = delete;
    AbsentTools& operator=(const AbsentTools&) = delete;

private:
    void set(const char* name, const QByteArray& value) {
        before_[name] = qEnvironmentVariableIsSet(name) ? std::optional(qgetenv(name)) : std::nullopt;
        qputenv(name, value);
    }

    std::map<const char*, std::optional<QByteArray>> before_;
};

} // namespace loopscope::test
