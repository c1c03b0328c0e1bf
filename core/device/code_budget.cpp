#include "device/code_budget.h"

#include "device/profile_verdict.h"
#include "device/user_folders.h"
#include "frontend/text_file.h"

#include <charconv>
#include <filesystem>

namespace loopscope::device {
namespace {

/// Empty if there is no cache folder.
std::string largestBuiltPath(const Device& device) {
    const std::string folder = userFolder("XDG_CACHE_HOME", ".cache", "largest-built");
    return folder.empty() ? folder : folder + "/" + ownProfileId(device);
}

std::int64_t largestBuilt(const Device& device) {
    std::int64_t bytes = 0;
    if (const auto file = readTextFile(largestBuiltPath(device)))
        std::from_chars(file->text.data(), file->text.data() + file->text.size(), bytes);
    return bytes;
}

std::string withRecord(const Device& device, std::int64_t failedBytes, std::int64_t& builtBytes) {
    const std::shared_ptr<const DeviceProfile> own = *ownProfile(device);
    std::string text = own ? own->text : profileTextOf(device);
    if (!own || own->largestBuilt + own->smallestFailed == 0)
        text += "\n# In bytes of source, from real builds. Loopscope keeps these up to date, and warns from them.\n";
    builtBytes = std::max(largestBuilt(device), own ? own->largestBuilt : 0);
    if (builtBytes > 0)
        text = withProfileValue(text, "largest_built", builtBytes);
    if (!own || own->smallestFailed == 0 || failedBytes < own->smallestFailed)
        text = withProfileValue(text, "smallest_failed", failedBytes);
    return text;
}

} // namespace

std::vector<Failure> brokenBudget(const CodeSize& code, const DeviceProfile& profile) {
    std::vector<Failure> failures;
    for (const auto& [measure, budget] : profile.budget)
        if (const std::optional<std::int64_t> size = sizeIn(measure, code); size > budget)
            failures.push_back(objectionOf(
                profile,
                {.kind = Failure::Kind::Device,
                 .message = message(
                     "The kernel has %1, but the budget is %2. Smaller factors for unroll and jam make less code.",
                     sizeText(measure, *size), budget),
                 .cause = Failure::Cause::CodeSize}));
    return failures;
}

std::optional<Message> sizeWarning(std::int64_t sourceBytes, const DeviceProfile& profile) {
    if (profile.smallestFailed == 0 || sourceBytes <= profile.largestBuilt)
        return std::nullopt;
    if (profile.largestBuilt > 0)
        return message("The kernel has %1 bytes of source. On %2, a build of %3 bytes has failed, and the largest "
                       "before this to work had %4.",
                       sourceBytes, profile.title(), profile.smallestFailed, profile.largestBuilt);
    return message("The kernel has %1 bytes of source. On %2, a build of %3 bytes has failed.", sourceBytes,
                   profile.title(), profile.smallestFailed);
}

void recordBuilt(const Device& device, std::int64_t sourceBytes) {
    // A folder that cannot be written to must not cost a good measurement.
    if (const std::filesystem::path path = largestBuiltPath(device);
        !path.empty() && sourceBytes > largestBuilt(device)) {
        std::error_code ignored;
        std::filesystem::create_directories(path.parent_path(), ignored);
        std::ignore = writeTextFile(path, {.text = std::to_string(sourceBytes) + "\n"});
    }
    if (const auto own = ownProfile(device);
        own && *own && (*own)->smallestFailed > 0 && sourceBytes > (*own)->largestBuilt)
        std::ignore = saveProfile(withProfileValue((*own)->text, "largest_built", sourceBytes), (*own)->path);
}

Message recordTooLarge(const Device& device, std::int64_t sourceBytes) {
    std::int64_t builtBytes = 0;
    const auto saved = attempt([&] {
        return *saveProfile(withRecord(device, sourceBytes, builtBytes), userProfilePath(ownProfileId(device)));
    });
    const Message known =
        builtBytes > 0
            ? message("The source has %1 bytes, and the largest known to build there has %2.", sourceBytes, builtBytes)
            : message("The source has %1 bytes.", sourceBytes);
    return saved ? message("%1 This is recorded in %2.", known, (*saved)->path)
                 : message("%1 This cannot be recorded in the device's profile: %2", known, saved.failure().message);
}

} // namespace loopscope::device
