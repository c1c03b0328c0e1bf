// The base of suites that run the same cases on several devices, with Oclgrind's and Vulkan's checks switched on.
#pragma once

#include "device/bench.h"
#include "device/vulkan.h"
#include "support/oclgrind.h"
#include "support/suite.h"

#include <QTemporaryDir>
#include <fstream>

namespace loopscope::test {

class DeviceSuite : public QObject {
protected:
    /// "cpu", "pocl", "llvmpipe" or "oclgrind". False if it is not installed.
    bool use(const QString& asked) {
        const QString name = QString::fromStdString(deviceFor(asked.toStdString()));
        if (name != device_) {
            device_ = name;
            validateVulkan(true);
            qunsetenv("OCL_ICD_VENDORS");
            if (name == "oclgrind") {
                std::ofstream(folder_.filePath("oclgrind.icd").toStdString())
                    << "/usr/lib/oclgrind/liboclgrind-rt-icd.so";
                qputenv("OCL_ICD_VENDORS", folder_.path().toLocal8Bit());
                qputenv("OCLGRIND_DATA_RACES", "1");
                qputenv("OCLGRIND_CHECK_API", "1");
                qputenv("OCLGRIND_LOG", log().c_str());
                overlookOclgrindsImages();
            }
            bench_ = std::make_unique<Bench>();
        }
        return static_cast<bool>(bench_->device(name.toStdString()));
    }

    /// The next `use` starts a new runner, which sees the environment as it is then.
    void restart() { device_.clear(); }

    /// Sizes that the options leave out are 7, 10, 13 and so on. Whatever Oclgrind logs is a failure.
    Result<Measurement> run(const Program& program, MeasureOptions options = {}) {
        options.device = device_.toStdString();
        options.budgetSeconds = 0.01;
        std::int64_t size = 4;
        for (const Variable* each : program.kernel->arguments())
            if (each->role == Variable::Role::Size && !program.fixedSizes.contains(each->name))
                options.sizes.emplace(each->name, size += 3);
        Result<Measurement> result = bench_->measure(program, options);
        const std::string found = runner::contentsOf(log());
        QFile::remove(log().c_str());
        return found.empty() ? result : Failure{.message = verbatim(found.substr(0, 1000))};
    }

    std::string file(const QString& name) const { return folder_.filePath(name).toStdString(); }

private:
    std::string log() const { return file("log"); }

    QTemporaryDir folder_;
    QString device_;
    std::unique_ptr<Bench> bench_;
};

} // namespace loopscope::test

#define USE_DEVICE(name)                                                                                               \
    if (!use(name))                                                                                                    \
    QSKIP("The device is not installed.")
