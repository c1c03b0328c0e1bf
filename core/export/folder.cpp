#include "export/folder.h"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <random>

namespace loopscope::exporting {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void failToWrite(const fs::path& path, std::error_code error) {
    fail({.message = message("This cannot be written: %1.", error.message()), .location = Location{.file = path}});
}

/// Removes what it has made unless it is kept.
class Drafts {
public:
    Drafts() = default;
    Drafts(const Drafts&) = delete;
    Drafts& operator=(const Drafts&) = delete;
    ~Drafts() {
        std::error_code ignored;
        for (const auto& [draft, target] : files_)
            fs::remove(draft, ignored);
        for (auto folder = folders_.rbegin(); folder != folders_.rend(); ++folder)
            fs::remove(*folder, ignored);
    }

    void add(const fs::path& target, const std::string& contents) {
        makeFolder(target.parent_path());
        std::error_code ignored;
        if (fs::is_directory(target, ignored))
            failToWrite(target, std::make_error_code(std::errc::is_a_directory));
        const fs::path draft = target.parent_path() / (".loopscope-" + std::to_string(std::random_device()()));
        const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(draft.c_str(), "wbxe"), std::fclose);
        if (file)
            files_.emplace_back(draft, target);
        if (!file || std::fwrite(contents.data(), 1, contents.size(), file.get()) != contents.size() ||
            std::fflush(file.get()) != 0 || fsync(fileno(file.get())) != 0)
            failToWrite(target, {errno, std::generic_category()});
    }

    void keep() {
        for (const auto& [draft, target] : files_)
            if (std::error_code error; fs::rename(draft, target, error), error)
                failToWrite(target, error);
        files_.clear();
        folders_.clear();
    }

private:
    void makeFolder(const fs::path& folder) {
        std::error_code error;
        if (folder.empty() || fs::is_directory(folder, error))
            return;
        makeFolder(folder.parent_path());
        if (fs::create_directory(folder, error))
            folders_.push_back(folder);
        else if (error)
            failToWrite(folder,
                        error == std::errc::file_exists ? std::make_error_code(std::errc::not_a_directory) : error);
    }

    std::vector<std::pair<fs::path, fs::path>> files_;
    std::vector<fs::path> folders_;
};

} // namespace

std::vector<std::string> existingFiles(const std::vector<File>& files, const std::string& folder) {
    std::vector<std::string> paths;
    for (const File& file : files)
        if (std::error_code ignored; fs::exists(fs::symlink_status(fs::path(folder) / file.path, ignored)))
            paths.push_back(file.path);
    return paths;
}

void requireNoInput(const std::string& path, const std::vector<std::string>& inputs) {
    for (const std::string& input : inputs)
        if (std::error_code ignored; fs::equivalent(path, input, ignored))
            fail(Failure::Kind::Input,
                 message("The export would overwrite its own source, %1. Choose another place or name.", input));
}

Result<std::size_t> writeFolder(const std::vector<File>& files, const std::string& folder,
                                const std::vector<std::string>& inputs) {
    return attempt([&] {
        for (const File& file : files)
            requireNoInput(fs::path(folder) / file.path, inputs);
        Drafts drafts;
        for (const File& file : files)
            drafts.add(fs::path(folder) / file.path, file.contents);
        drafts.keep();
        return files.size();
    });
}

} // namespace loopscope::exporting
