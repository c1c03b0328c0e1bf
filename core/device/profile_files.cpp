// Finds profiles: those built into the program, and the user's files.
#include "device/device_profile.h"
#include "device/user_folders.h"
#include "frontend/text_file.h"
#include "ir/letters.h"
#include "ir/plain_text.h"

#include <algorithm>
#include <filesystem>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace loopscope {
namespace {

namespace fs = std::filesystem;
using Shared = std::shared_ptr<const DeviceProfile>;

constexpr const char* ending = ".profile";

const std::map<std::string, std::string>& shippedTexts() {
    static const auto texts = [] {
        const std::map<std::string, std::string> files{
#include "shipped_profiles.inc"
        };
        std::map<std::string, std::string> byId;
        for (const auto& [file, text] : files)
            byId[fs::path(file).stem()] = text;
        return byId;
    }();
    return texts;
}

bool isFile(const std::string& path) {
    std::error_code ignored;
    return fs::exists(path, ignored) && !fs::is_directory(path, ignored);
}

bool equalsInAnyCase(const std::string& a, const std::string& b) {
    return lowerCase(a) == lowerCase(b);
}

Shared fromFile(const std::string& path) {
    return std::make_shared<DeviceProfile>(*parseProfile(readTextFile(path)->text, path));
}

Shared withId(const std::string& id) {
    if (!profileFolder().empty() && isFile(userProfilePath(id)))
        return fromFile(userProfilePath(id));
    DeviceProfile shipped = *parseProfile(shippedTexts().at(id), id + ending);
    shipped.path.clear();
    return std::make_shared<DeviceProfile>(std::move(shipped));
}

} // namespace

std::string profileFolder() {
    return device::userFolder("XDG_CONFIG_HOME", ".config", "profiles");
}

std::string userProfilePath(const std::string& id) {
    if (id.empty() || id.starts_with('.') || id.find('/') != std::string::npos)
        fail(Failure::Kind::Input,
             message("'%1' cannot name a profile: a name is not empty, has no slash and starts with no dot.", id));
    if (profileFolder().empty())
        fail(Failure::Kind::Input, message("There is no folder for profiles: set HOME or XDG_CONFIG_HOME."));
    return profileFolder() + "/" + id + ending;
}

std::vector<std::string> profileIds() {
    std::set<std::string> ids;
    for (const auto& [id, text] : shippedTexts())
        ids.insert(id);
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(profileFolder(), ignored))
        if (const fs::path& path = entry.path();
            path.extension() == ending && isFile(path) && !path.stem().string().starts_with('.'))
            ids.insert(path.stem());
    return {ids.begin(), ids.end()};
}

Result<Shared> loadProfile(const std::string& idOrPath) {
    return attempt([&] {
        const std::vector<std::string> ids = profileIds();
        if (std::ranges::count(ids, idOrPath) > 0)
            return withId(idOrPath);
        if (isFile(idOrPath) || idOrPath.find('/') != std::string::npos)
            return fromFile(idOrPath);
        for (const std::string& id : ids)
            if (equalsInAnyCase(id, idOrPath) || equalsInAnyCase(id + ending, idOrPath))
                return withId(id);
        fail(Failure::Kind::Input, message("There is no profile or file %1. The profiles are: %2.", idOrPath,
                                           fmt::to_string(fmt::join(ids, ", "))));
    });
}

Result<Shared> saveProfile(const std::string& text, const std::string& path) {
    return attempt([&]() -> Shared {
        auto profile = std::make_shared<DeviceProfile>(*parseProfile(text, path));
        std::error_code ignored; // Writing says what is wrong.
        fs::create_directories(fs::path(path).parent_path(), ignored);
        TextFile file{.text = text};
        if (fs::is_regular_file(path, ignored))
            if (const auto old = readTextFile(path))
                file.format = old->format;
        *writeTextFile(path, file);
        return profile;
    });
}

std::string ownProfileId(const Device& device) {
    constexpr std::size_t longest = 100;
    std::string id = apiName(device.kind) + "-";
    for (const char each : lowerCase(device.name.substr(0, longest))) {
        if (isAlphanumeric(each))
            id += each;
        else if (!id.ends_with('-'))
            id += '-';
    }
    return id.substr(0, id.find_last_not_of('-') + 1);
}

Result<Shared> ownProfile(const Device& device) {
    return attempt([&] {
        const bool exists = !profileFolder().empty() && isFile(userProfilePath(ownProfileId(device)));
        return exists ? fromFile(userProfilePath(ownProfileId(device))) : nullptr;
    });
}

} // namespace loopscope
