// What is known of a device, as a text file that people edit, so that a kernel can be checked for a device that is
// not connected. docs/profiles.md describes the format.
#pragma once

#include "cache/hierarchy.h"
#include "runner/report.h"

namespace loopscope {

/// The first two need no driver, so a budget in them can be checked without the device.
enum class SizeMeasure { SourceBytes, SpirvWords, BinaryBytes };

std::optional<std::int64_t> sizeIn(SizeMeasure measure, const CodeSize& code);
/// "4096 bytes of source"
Message sizeText(SizeMeasure measure, std::int64_t size);

struct DeviceProfile {
    std::string id;   ///< The file's name without its ending, which is what `--profile` takes.
    std::string path; ///< Empty if it comes with Loopscope.
    std::string text;

    std::string name;
    bool fictional = false;
    std::string source; ///< Where the figures come from.
    /// The profile applies to devices of this kind only.
    Device::Kind kind = Device::Kind::OpenCl;
    std::optional<int> vectorBytes;
    DeviceLimits limits;
    CacheHierarchy caches;
    std::int64_t instructionCacheBytes = 0;
    std::map<SizeMeasure, std::int64_t> budget;
    bool prefersImages = false;
    /// In bytes of source, from real builds; 0 if unknown. They give warnings, and stop nothing.
    std::int64_t largestBuilt = 0;
    std::int64_t smallestFailed = 0;

    /// What to call it wherever it shows: its name, and that it is fictional if it is.
    Message title() const;
    /// The device that it describes. That has no id, as it is not connected.
    Device device() const;
};

/// `path` only names the text, in failures too.
Result<DeviceProfile> parseProfile(const std::string& text, const std::string& path);
/// The text of a profile with what the device reports.
std::string profileTextOf(const Device& device);
/// Sets one key, and leaves all other lines, and a comment after the value, as they are.
std::string withProfileValue(const std::string& text, const std::string& key, std::int64_t value);

/// The local memory of a work-group under a profile, which may be null; 0 if no limit is known.
std::int64_t localLimitOf(const Device& device, const DeviceProfile* profile);

/// "cpu", "opencl" or "vulkan"
std::string apiName(Device::Kind kind);
/// "fp64", as a profile spells it.
std::string featureWord(Feature feature);

// Where profiles are kept.

/// The user's profiles: loopscope/profiles in the XDG configuration folder. Empty if there is no home.
std::string profileFolder();
/// The file in that folder for this id, whether it exists or not. Fails with Kind::Input if no file can have the id.
std::string userProfilePath(const std::string& id);

/// The user's and the shipped ones, sorted. A file of the user's hides a shipped one with the same id.
std::vector<std::string> profileIds();
/// Takes an id, in any letter case, or the path of a file.
Result<std::shared_ptr<const DeviceProfile>> loadProfile(const std::string& idOrPath);
/// Writes a text that is a valid profile, and makes its folder. A file that is there keeps its encoding.
Result<std::shared_ptr<const DeviceProfile>> saveProfile(const std::string& text, const std::string& path);

/// The id of a connected device's own profile, which applies to it unless another is chosen.
std::string ownProfileId(const Device& device);
/// Null if the user has none for this device.
Result<std::shared_ptr<const DeviceProfile>> ownProfile(const Device& device);

} // namespace loopscope
