#include "output_file.h"

#include "document_input.h"
#include "ir/result.h"

#include <cstring>
#include <filesystem>
#include <unistd.h>

namespace loopscope::cli {
namespace {

namespace fs = std::filesystem;

/// An errno, or 0. A plain file is replaced by a new one, so its folder has to be writable too.
int obstacleTo(fs::path path) {
    std::error_code ignored;
    const fs::file_status status = fs::status(path, ignored);
    if (fs::is_directory(status))
        return EISDIR;
    if (access(path.c_str(), W_OK) != 0 && (errno != ENOENT || path.empty()))
        return errno;
    if (fs::is_regular_file(status))
        path = fs::canonical(path, ignored);
    else if (fs::exists(status))
        return 0;
    return access((fs::path(".") / path).parent_path().c_str(), W_OK | X_OK) == 0 ? 0 : errno;
}

} // namespace

void requireNewFile(const std::string& path) {
    if (std::error_code ignored; fs::exists(path, ignored))
        fail(Failure::Kind::Input,
             message("%1 exists. Give another name, or --overwrite to lose what it holds.", path));
}

void requireUsableOutput(const Options& options) {
    if (!options.output)
        return;
    for (const std::string& read : {options.kernel, sourcePathOf(options), options.scheduleFile.value_or("")})
        if (std::error_code ignored; fs::equivalent(*options.output, read, ignored))
            fail(Failure::Kind::Input, message("-o would overwrite the input %1. Give another file.", read));
    if (const int obstacle = obstacleTo(*options.output); obstacle != 0)
        fail({.message = message("The file cannot be written: %1.", std::string(std::strerror(obstacle))),
              .location = Location{*options.output}});
}

} // namespace loopscope::cli
