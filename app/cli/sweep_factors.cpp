#include "sweep_factors.h"

#include "document_input.h"
#include "input.h"
#include "output.h"
#include "tune/ranges.h"

#include <algorithm>

namespace loopscope::cli {
namespace {

using tune::Factor;

std::string nameIn(const std::string& setting) {
    return joined(partsOf(tune::macroOf(setting), ""));
}

std::string valueIn(const std::string& setting) {
    const std::size_t equals = setting.find('=');
    return equals == std::string::npos ? "" : joined(partsOf(setting.substr(equals + 1), ""));
}

/// `n={1,2},m=3` holds two settings.
std::vector<std::string> settingsIn(const std::vector<std::string>& lists) {
    std::string text = joined(lists, "\n");
    bool inBraces = false;
    for (char& each : text) {
        inBraces = each == '{' || (inBraces && each != '}' && each != '\n');
        each = each == ',' && !inBraces ? '\n' : each;
    }
    return partsOf(text, "\n");
}

/// Hands the words that a shell has made of a range back to their options. The one that is left is the kernel's file.
void gatherExpansions(Options& options, SweepOptions& sweeping) {
    std::vector<std::string> words = sweeping.more;
    words.insert(words.begin(), options.kernel);
    std::erase_if(words, [&](const std::string& word) {
        const auto continues = [&](const std::vector<std::string>& settings) {
            return word.find('=') != std::string::npos && std::ranges::count(settings, nameIn(word), nameIn) > 0;
        };
        if (continues(settingsIn(options.sizes)))
            options.sizes.push_back(word);
        else if (continues(options.defines))
            options.defines.push_back(word);
        else if (!sweeping.threads.empty() && word.find_first_not_of("0123456789") == std::string::npos)
            sweeping.threads.push_back(word);
        else
            return false;
        return true;
    });
    if (words.size() != 1)
        fail(Failure::Kind::Input,
             words.empty() ? message("`sweep` needs a kernel's file.")
                           : message("`sweep` takes one kernel's file, but was given %1. Put steps in quotes, as in -e "
                                     "'unroll k {1,2,4}'.",
                                     joined(words)));
    options.kernel = words.front();
    openDocument(options);
}

Factor factorOf(const std::string& option, Factor::Kind kind, const std::string& name,
                std::vector<std::string> values) {
    for (std::string& value : values)
        if (value.starts_with('{') && value.ends_with('}'))
            value = value.substr(1, value.size() - 2);
    const auto factor = tune::parseFactor(kind, name, joined(values, ","));
    if (!factor)
        fail(Failure::Kind::Input, message("%1: %2", option, factor.failure().message));
    return *factor;
}

/// Makes a factor of each name that has a range or several values. Returns the other settings.
std::vector<std::string> takeFactors(const std::string& option, Factor::Kind kind,
                                     const std::vector<std::string>& settings, tune::Space& space) {
    std::vector<std::string> plain;
    std::set<std::string> seen;
    for (const std::string& setting : settings) {
        const std::string name = nameIn(setting);
        if (!seen.insert(name).second)
            continue;
        std::vector<std::string> values;
        for (const std::string& other : settings)
            if (nameIn(other) == name && std::ranges::count(values, valueIn(other)) == 0)
                values.push_back(valueIn(other));
        if (values.size() > 1 || values[0].starts_with('{'))
            space.factors.push_back(factorOf(option + " " + name, kind, name, values));
        else
            plain.push_back(setting);
    }
    return plain;
}

/// A document's sizes give way to those that a range or a step sets.
void dropDocumentSizes(Options& options, const tune::Space& space) {
    changeDocument(options, [&](saved::Document& document) {
        for (const auto& [name, value] : space.sizesAt(tune::Point(space.factors.size())))
            document.sizes.erase(name);
    });
}

} // namespace

tune::Space takeSteps(Options& options) {
    tune::Space space = *tune::parseRangedSchedule(scheduleOf(options), scheduleNameOf(options));
    space = *tune::parseRangedSchedule(typedSteps(options), typedStepsName, space);
    options.scheduleFile.reset();
    options.steps.clear();
    changeDocument(options, [](saved::Document& document) { document.steps.clear(); });
    dropDocumentSizes(options, space);
    return space;
}

tune::Space takeSpace(Options& options, SweepOptions sweeping) {
    gatherExpansions(options, sweeping);
    tune::Space space = takeSteps(options);
    options.defines = takeFactors("-D", Factor::Kind::Macro, options.defines, space);
    if (!sweeping.threads.empty()) {
        const Factor threads = factorOf("--threads", Factor::Kind::Threads, "threads", sweeping.threads);
        if (threads.values.size() > 1)
            space.factors.push_back(threads);
        else
            options.threads = static_cast<int>(threads.values.front());
    }
    options.sizes = takeFactors("--size", Factor::Kind::Size, settingsIn(options.sizes), space);
    dropDocumentSizes(options, space);
    return space;
}

} // namespace loopscope::cli
