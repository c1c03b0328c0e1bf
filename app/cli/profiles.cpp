// `profiles`: lists device profiles, prints one, or saves a connected device or a copy among the user's own.
#include "profiles.h"

#include "command.h"
#include "input.h"
#include "output.h"
#include "saved/document.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <filesystem>

namespace loopscope::cli {
namespace {

struct Request {
    std::optional<std::string> action;
    std::string name;
    bool replace = false;
};

template <class T>
Json orNull(const T& value) {
    return value == T() ? Json() : Json(value);
}

Json toJson(const DeviceProfile& profile) {
    const DeviceLimits& limits = profile.limits;
    Json features = limits.features ? Json::array() : Json();
    for (const Feature feature : limits.features.value_or(std::set<Feature>()))
        features.push_back(featureWord(feature));
    Json caches = Json::array();
    for (const auto& [name, bytes, ways, lineBytes] : profile.caches)
        caches.push_back({{"name", name}, {"bytes", bytes}, {"ways", orNull(ways)}, {"line_bytes", lineBytes}});
    return {{"id", profile.id},
            {"name", profile.title().text()},
            {"api", apiName(profile.kind)},
            {"fictional", profile.fictional},
            {"source", orNull(profile.source)},
            {"file", orNull(profile.path)},
            {"limits",
             {{"group_size", orNull(limits.groupSize)},
              {"group_extents", orNull(limits.groupExtents)},
              {"group_counts", orNull(limits.groupCounts)},
              {"local_memory", orNull(limits.localBytes)},
              {"buffer_range", orNull(limits.bufferBytes)},
              {"memory", orNull(limits.memoryBytes)},
              {"buffers_per_dispatch", orNull(limits.buffersPerDispatch)},
              {"image_size", orNull(std::array{limits.imageWidth, limits.imageHeight})},
              {"features", features}}},
            {"caches", caches},
            {"instruction_cache", orNull(profile.instructionCacheBytes)},
            {"storage", profile.prefersImages ? "image" : "buffer"},
            {"budget", budgetJson(profile)},
            {"largest_built", orNull(profile.largestBuilt)},
            {"smallest_failed", orNull(profile.smallestFailed)}};
}

void list(const Options& options) {
    Json json{{"folder", orNull(profileFolder())}, {"profiles", Json::array()}, {"unreadable", Json::array()}};
    Table table("lllll");
    table.add({"Profile", "Name", "For", "Code budget", "From"});
    for (const std::string& id : profileIds()) {
        const auto loaded = loadProfile(id);
        if (!loaded) {
            printNote(loaded.failure().text());
            json["unreadable"].push_back({{"id", id}, {"message", loaded.failure().text()}});
            continue;
        }
        const DeviceProfile& profile = **loaded;
        json["profiles"].push_back(toJson(profile));
        table.add({id, profile.title().text(), apiName(profile.kind),
                   profile.budget.empty() ? "none" : budgetText(profile), profile.path.empty() ? "Loopscope" : "you"});
    }
    if (options.json)
        return printJson(json);
    table.print();
    if (!profileFolder().empty())
        fmt::print("\nYour own go into {}.\n", profileFolder());
}

void showOne(const Request& request, const Options& options) {
    if (request.name.empty() && !options.profile)
        fail(Failure::Kind::Input, message("`profiles show` needs the name or file of a profile."));
    const auto profile = request.name.empty() ? profileOf(options) : *loadProfile(request.name);
    if (!options.json)
        return fmt::print("{}", profile->text);
    Json json = toJson(*profile);
    json["text"] = profile->text;
    printJson(json);
}

void save(const Request& request, const Options& options) {
    if (options.device.has_value() == options.profile.has_value())
        fail(Failure::Kind::Input,
             message("`profiles save` needs either --device, to save what it reports, or --profile, to copy one."));
    const std::optional<Device> device = deviceOf(options);
    const auto original = profileOf(options);
    const bool isPath = request.name.find('/') != std::string::npos || request.name.ends_with(".profile");
    const std::string usualId = device ? ownProfileId(*device) : original->id;
    const std::string path = isPath ? request.name : userProfilePath(request.name.empty() ? usualId : request.name);
    if (std::error_code ignored; std::filesystem::exists(path, ignored) && !request.replace)
        fail(Failure::Kind::Input, message("%1 exists. Give another name, or --replace to lose what it holds.", path));
    const auto saved = *saveProfile(device ? profileTextOf(*device) : original->text, path);
    if (options.json)
        printJson(toJson(*saved));
    else
        fmt::print("Saved {} as {}\n", saved->title().text(), path);
}

const Command command("profiles", "List, show or save device profiles", [](Arguments& arguments) -> Command::Action {
    auto request = std::make_shared<Request>();
    arguments.addChoice("ACTION", request->action, {"list", "show", "save"}, "What to do (default: list)");
    arguments.add("NAME", request->name, "NAME|FILE", "The profile to show, or where to save");
    arguments.add("--device", arguments.shared.device, "DEVICE", "Save what this device reports");
    arguments.add("--profile", arguments.shared.profile, "NAME|FILE", "Save a copy of this profile");
    arguments.addFlag("--replace", request->replace, "Save over a file that exists");
    arguments.setFooter("Example:\n  loopscope-cli profiles save --device opencl");
    return [request](const Options& options) {
        if (request->action == "save")
            save(*request, options);
        else if (request->action == "show")
            showOne(*request, options);
        else
            list(options);
        return ExitStatus::Done;
    };
});

} // namespace

std::shared_ptr<const DeviceProfile> profileOf(const Options& options) {
    if (options.profile)
        return *loadProfile(*options.profile);
    return options.document ? options.document->running.profile : nullptr;
}

std::string budgetText(const DeviceProfile& profile) {
    std::vector<std::string> parts;
    parts.reserve(profile.budget.size());
    for (const auto& [measure, size] : profile.budget)
        parts.push_back(sizeText(measure, size).text());
    return joined(parts);
}

Json budgetJson(const DeviceProfile& profile) {
    const auto budget = [&](SizeMeasure measure) {
        return profile.budget.contains(measure) ? Json(profile.budget.at(measure)) : Json();
    };
    return {{"source_bytes", budget(SizeMeasure::SourceBytes)},
            {"spirv_words", budget(SizeMeasure::SpirvWords)},
            {"binary_bytes", budget(SizeMeasure::BinaryBytes)}};
}

} // namespace loopscope::cli
