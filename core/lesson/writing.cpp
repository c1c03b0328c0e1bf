// From a document to the first draft of a lesson.
#include "device/device_profile.h"
#include "frontend/opencl_file.h"
#include "lesson/file.h"
#include "lesson/syntax.h"
#include "saved/options.h"
#include "transform/schedule.h"

#include <fmt/format.h>

#include <sstream>
#include <utility>

namespace loopscope::lesson {
namespace {

using Say = std::function<std::string(const Message&)>;

std::string fenced(const std::string& label, const std::string& body) {
    std::string fence = "```";
    while (body.find(fence) != std::string::npos)
        fence += '`';
    return fence + label + '\n' + body + (body.empty() || body.ends_with('\n') ? "" : "\n") + fence + "\n\n";
}

/// So that it is read as neither a probe, a heading nor a fence.
std::string asProse(const std::string& words) {
    std::string prose = words.starts_with('#') || words.starts_with("```") ? "\\" : "";
    for (const char letter : words)
        prose += letter == '{' && prose.ends_with('{') ? "\\{" : std::string(1, letter == '\n' ? ' ' : letter);
    return prose;
}

struct CommentedStep {
    std::string step;
    std::string comment;
    bool forced = false;
};

std::vector<CommentedStep> commentedSteps(const std::string& schedule) {
    std::vector<CommentedStep> found;
    std::string comment;
    std::istringstream stream(schedule);
    for (std::string line; std::getline(stream, line);) {
        if (const std::size_t hash = line.find('#'); hash != std::string::npos) {
            const std::string words = trimmed(line.substr(hash + 1));
            if (!words.empty() && !words.starts_with("off:") && !words.starts_with("not a step:"))
                comment += asProse(words) + '\n';
        }
        for (const Step& step : *parseSchedule(line))
            found.push_back({step.text(), std::exchange(comment, {}), step.forced});
    }
    return found;
}

std::string setupOf(const saved::Document& document, const std::vector<DeviceKind>& devices) {
    std::string lines;
    const auto add = [&](std::string_view key, const std::string& value) {
        if (!value.empty())
            lines += fmt::format("{}: {}\n", key, value);
    };
    const ReadOptions& reading = document.reading;
    add("function", reading.function);
    for (const std::string& define : reading.defines)
        add("define", define);
    add("global", reading.launch.global);
    add("local", reading.launch.local);
    for (const auto& [name, length] : reading.launch.lengths)
        add("length", fmt::format("{} = {}", name, length));
    for (const auto& [name, size] : document.sizes)
        add("size", fmt::format("{} = {}", name, size));
    const saved::RunOptions& running = document.running;
    for (const auto& [name, value] : running.scalars)
        add("set", fmt::format("{} = {}", name, value));
    if (running.compilerFlags != saved::RunOptions().compilerFlags)
        add("flags", fmt::to_string(fmt::join(running.compilerFlags, " ")));
    add("threads", running.threads > 0 ? std::to_string(running.threads) : "");
    add("cold-caches", running.pacing.coldCaches ? "yes" : "");
    std::set<std::string> named;
    std::string names;
    for (const DeviceKind device : devices)
        if (named.insert(nameOf(device)).second)
            names += nameOf(device) + ' ';
    add("devices", trimmed(names));
    add("show", "source");
    return lines;
}

bool includesOwnHeader(std::string_view source) {
    const auto take = [&](std::string_view word) {
        source.remove_prefix(std::min(source.find_first_not_of(" \t"), source.size()));
        const bool found = source.starts_with(word);
        source.remove_prefix(found ? word.size() : 0);
        return found;
    };
    for (std::size_t hash = 0; (hash = source.find('#')) != std::string_view::npos;) {
        source.remove_prefix(hash + 1);
        if (take("include") && take("\""))
            return true;
    }
    return false;
}

std::vector<Message> leftBehind(const saved::Document& document) {
    std::vector<Message> notes;
    if (!document.reading.includeFolders.empty() || includesOwnHeader(document.source))
        notes.push_back(message("A lesson is one file, so your headers are not in it. Paste what the kernel needs of "
                                "them into its source."));
    if (!document.running.inputs.empty())
        notes.push_back(message("Arrays from .npy files get test data in a lesson."));
    if (document.running.pacing.coolDownSeconds > 0 || document.running.pacing.sustainSeconds > 0)
        notes.push_back(message("A lesson neither cools down nor sustains its timings."));
    if (!document.deviceSchedules.empty())
        notes.push_back(message("The schedules for particular devices are left out."));
    if (document.pin && document.pin->source != document.source)
        notes.push_back(message("The pinned variant is left out, as it has another source."));
    return notes;
}

std::string speedQuestion(const Message& question, const std::string& rows, const Say& say) {
    return fenced("question",
                  fmt::format("{}\njudge: gain {}\n- [..0.9] {}\n- [0.9..1.1] {}\n- [1.1..2] {}\n- [2..] {}\n",
                              say(question), rows, say(message("Slower")), say(message("About as fast")),
                              say(message("Faster, but less than twice as fast")),
                              say(message("At least twice as fast"))));
}

std::string checkQuestion(const std::string& step, int row, const Say& say) {
    return fenced("question",
                  fmt::format("{}\njudge: check {}\n- [right] {}\n- [wrong] {}\n",
                              say(message("What will the comparison with the original find after `%1`?", step)), row,
                              say(message("The same results")), say(message("A wrong result")))) +
           say(message("The comparison found %1.", fmt::format("{{{{check {}}}}}", row))) + "\n\n";
}

std::string languageOf(const std::string& path) {
    if (isOpenClPath(path))
        return "opencl";
    return path.ends_with(".cpp") || path.ends_with(".cc") || path.ends_with(".cxx") ? "cpp" : "c";
}

} // namespace

Result<Written> lessonFrom(saved::Document document, const std::string& title, const std::vector<DeviceKind>& devices,
                           const Say& say) {
    return attempt([&] {
        Written written{.omissions = saved::dropUnsafe(document)};
        std::ranges::move(leftBehind(document), std::back_inserter(written.omissions));
        std::string& text = written.text;
        const auto page = [&](const std::string& heading) { text += "## " + heading + "\n\n"; };

        text = "# " + trimmed(title.substr(0, title.find('\n'))) + "\n\n" +
               fenced("lesson", fmt::format("format: {}", formatVersion));
        page(say(message("The kernel")));
        text += fenced(languageOf(document.sourcePath) + " kernel", document.source);
        text += fenced("setup", setupOf(document, devices));
        if (document.running.profile)
            text += fenced("profile", document.running.profile->text);
        text += say(message("As it is written, one run takes %1.", "{{time 0}}")) + "\n\n";

        int row = 0;
        bool mayBeWrong = false;
        for (const auto& [step, comment, forced] : commentedSteps(document.steps)) {
            ++row;
            page(step);
            text += fenced("steps more", step) + comment + (comment.empty() ? "" : "\n");
            // A wrong result gets no time, and the later steps inherit it.
            mayBeWrong = mayBeWrong || forced;
            if (mayBeWrong) {
                text += checkQuestion(step, row, say);
                continue;
            }
            text += speedQuestion(message("How will the kernel run after `%1`?", step),
                                  fmt::format("{} {}", row - 1, row), say);
            text += say(message("It took %1 before this step, and takes %2 after it.",
                                fmt::format("{{{{time {}}}}}", row - 1), fmt::format("{{{{time {}}}}}", row))) +
                    "\n\n";
        }
        if (document.pin && document.pin->source == document.source) {
            std::string steps;
            for (const CommentedStep& each : commentedSteps(document.pin->steps))
                steps += each.step + '\n';
            page(say(message("Against the pinned variant")));
            text += fenced("steps pinned", steps) + fenced("setup", "show: pinned");
            text += speedQuestion(message("How will the result run, compared with the pinned variant?"),
                                  fmt::format("pinned {}", row), say);
        }
        text.pop_back();
        *parseLesson(text, title);
        return written;
    });
}

} // namespace loopscope::lesson
