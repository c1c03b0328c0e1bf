#include "device/dump.h"

#include "device/npy.h"
#include "ir/result.h"

#include <filesystem>

namespace loopscope::device {

namespace fs = std::filesystem;

void makeDumpFolder(const std::string& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (error)
        fail(Failure::Kind::Input, message("The folder %1 cannot be made: %2.", folder, error.message()));
}

void dump(const std::vector<runner::Snapshot>& snapshots, const std::string& folder) {
    const std::string draftEnding = ".part";
    std::vector<std::string> paths;
    const auto written = attempt([&] {
        for (const runner::Snapshot& snapshot : snapshots) {
            const auto draft = [&](const char* ending, const runner::Bytes& cells) {
                paths.push_back(folder + "/" + snapshot.name + ending);
                writeNpy(paths.back() + draftEnding, snapshot.type, snapshot.shape, cells);
            };
            draft(".in.npy", snapshot.before);
            if (snapshot.after)
                draft(".out.npy", *snapshot.after);
        }
        for (const std::string& path : paths)
            if (std::error_code error; fs::rename(path + draftEnding, path, error), error)
                fail(Failure::Kind::Input, message("%1 cannot be written: %2.", path, error.message()));
        return true;
    });
    if (written)
        return;
    std::error_code ignored;
    for (const std::string& path : paths)
        fs::remove(path + draftEnding, ignored);
    fail(written.failure());
}

} // namespace loopscope::device
