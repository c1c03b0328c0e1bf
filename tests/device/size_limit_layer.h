// Environments for the programs and runners that a test starts while one of these lives.
#pragma once

#include <QCoreApplication>
#include <QTemporaryDir>

#include <map>
#include <optional>

namespace loopscope::test {

/// Empty folders for profiles and caches.
class FreshFolders {
public:
    FreshFolders() {
        set("XDG_CONFIG_HOME", folder_.filePath("config").toUtf8());
        set("XDG_CACHE_HOME", folder_.filePath("cache").toUtf8());
    }
    ~FreshFolders() {
        for (const auto& [name, value] : before_)
            value ? qputenv(name.constData(), *value) : qunsetenv(name.constData());
    }

    void set(const char* name, const QByteArray& value) {
        before_.emplace(name, qEnvironmentVariableIsSet(name) ? std::optional(qgetenv(name)) : std::nullopt);
        qputenv(name, value);
    }

private:
    QTemporaryDir folder_;
    std::map<QByteArray, std::optional<QByteArray>> before_;
};

/// Also makes every OpenCL driver reject a source of more than so many bytes.
class SizeLimitLayer : public FreshFolders {
public:
    explicit SizeLimitLayer(qint64 bytes) {
        set("OPENCL_LAYERS", (QCoreApplication::applicationDirPath() + "/libsize_limit_layer.so").toUtf8());
        set("SIZE_LIMIT_BYTES", QByteArray::number(bytes));
    }
};

} // namespace loopscope::test
