// Makes Oclgrind the only OpenCL device of the runners that start from now on, with all its checks on. It only logs
// what it finds, so a test has to read the log.
#pragma once

#include "runner/posix.h"

#include <QFile>
#include <QTemporaryDir>
#include <fstream>

namespace loopscope::test {

/// Oclgrind deletes an image as a buffer, which the address sanitizer would report in the runner.
inline void overlookOclgrindsImages() {
    qputenv("ASAN_OPTIONS", qgetenv("ASAN_OPTIONS") + ":new_delete_type_mismatch=0");
}

class Oclgrind {
public:
    /// False if it is not installed.
    bool enable() const {
        const char* driver = "/usr/lib/oclgrind/liboclgrind-rt-icd.so";
        std::ofstream(folder_.filePath("oclgrind.icd").toStdString()) << driver;
        qputenv("OCL_ICD_VENDORS", folder_.path().toLocal8Bit());
        qputenv("OCLGRIND_LOG", folder_.filePath("log").toLocal8Bit());
        // Its optimiser moves a load out of the branch that guards it, and then reports that load as a race.
        qputenv("OCLGRIND_BUILD_OPTIONS", "-cl-opt-disable");
        for (const char* check : {"OCLGRIND_DATA_RACES", "OCLGRIND_UNIFORM_WRITES", "OCLGRIND_CHECK_API"})
            qputenv(check, "1");
        overlookOclgrindsImages();
        return QFile::exists(driver);
    }

    /// What it has found in the last job, which is then forgotten.
    QString takeLog() const {
        const std::string log = runner::contentsOf(folder_.filePath("log").toStdString());
        QFile::remove(folder_.filePath("log"));
        return QString::fromStdString(log);
    }

private:
    QTemporaryDir folder_;
};

} // namespace loopscope::test
