// `lessons`: lists the lessons, or replays some with live figures.
#include "cache/hierarchy.h"
#include "command.h"
#include "interruption.h"
#include "lesson/file.h"
#include "lesson/player.h"
#include "lesson/syntax.h"
#include "output.h"
#include "run.h"

#include <fmt/format.h>

namespace loopscope::cli {
namespace {

using namespace lesson;

struct Asked {
    std::string name;
    std::optional<std::string> language;
    std::optional<int> page;
};

std::string english(const Message& words) {
    return words.text();
}

ExitStatus list(const std::vector<ShippedLesson>& shipped, const Options& options) {
    Json all = Json::array();
    Table table("lrl");
    table.add({"Lesson", "Pages", "Title"});
    for (const auto& [name, path] : shipped) {
        const Lesson read = *readLesson(path);
        all.push_back({{"name", name}, {"title", read.title}, {"pages", read.pages.size()}, {"file", path}});
        table.add({name, std::to_string(read.pages.size()), read.title});
    }
    if (options.json)
        printJson({{"lessons", all}});
    else
        table.print();
    return ExitStatus::Done;
}

/// A file, "all", or a shipped lesson's name, number or name without the number.
std::vector<std::string> pathsOf(const std::string& asked, const std::vector<ShippedLesson>& shipped) {
    if (isLessonPath(asked))
        return {asked};
    std::vector<std::string> paths;
    for (const auto& [name, path] : shipped)
        if (asked == "all" || name == asked || name.starts_with(asked + '-') || name.starts_with('0' + asked + '-') ||
            name.substr(name.find('-') + 1) == asked)
            paths.push_back(path);
    if (paths.empty())
        fail(Failure::Kind::Input,
             message("There is no lesson %1. `loopscope-cli lessons` lists them, and a lesson's file ends in .md.",
                     asked));
    return paths;
}

Json questionJson(const Question& question, const Evidence& evidence) {
    const Verdict verdict = judge(question, std::nullopt, evidence);
    Json choices = Json::array();
    for (std::size_t at = 0; at < question.choices.size(); ++at)
        choices.push_back({{"text", filled(question.choices[at].text, evidence, english)},
                           {"expected", question.choices[at].expected},
                           {"came_true", std::ranges::count(verdict.cameTrue, at) > 0}});
    std::vector<std::string> sentences;
    std::ranges::transform(verdict.sentences, std::back_inserter(sentences), english);
    return {{"text", filled(question.text, evidence, english)},
            {"choices", choices},
            {"value", valueOrNull(verdict.finding.value)},
            {"surprising", verdict.surprising},
            {"verdict", joined(sentences, " ")}};
}

Json pageJson(const Page& page, const Played& played) {
    const Evidence& evidence = played.evidence;
    std::vector<std::string> notes;
    std::ranges::transform(evidence.absent, std::back_inserter(notes), english, absenceOf);
    std::vector<std::string> faults;
    std::ranges::transform(played.faults, std::back_inserter(faults), english, &Failure::message);
    return {{"title", page.title},
            {"line", page.line},
            {"sizes", played.state.document.sizes},
            {"steps", evidence.steps},
            {"picture", nameOf((page.question ? page.revealed : page.picture).kind)},
            {"text", filled(page.text, evidence, english)},
            {"question", page.question ? questionJson(*page.question, evidence) : Json()},
            {"explanation", filled(page.explanation, evidence, english)},
            {"refusal", played.refusal ? Json(played.refusal->message.text()) : Json()},
            {"notes", notes},
            {"faults", faults}};
}

void printPage(const Json& page) {
    const auto paragraph = [](const Json& text) {
        if (text.is_string() && !text.get<std::string>().empty())
            fmt::print("{}\n\n", text.get<std::string>());
    };
    fmt::print("## {}\n\n", page["title"].get<std::string>());
    if (!page["sizes"].empty())
        fmt::print("    Sizes: {}\n", sizesText(page["sizes"].get<Values>()));
    const auto steps = page["steps"].get<std::vector<std::string>>();
    fmt::print("    Steps: {}\n\n", steps.empty() ? "none" : joined(steps, "; "));
    paragraph(page["text"]);
    paragraph(page["refusal"]);
    if (const Json& question = page["question"]; !question.is_null()) {
        paragraph(question["text"]);
        for (const Json& choice : question["choices"])
            fmt::print("- [{}] {}\n", choice["came_true"].get<bool>() ? 'x' : ' ', choice["text"].get<std::string>());
        fmt::print("\n");
        paragraph(question["verdict"]);
    }
    paragraph(page["explanation"]);
    std::fflush(stdout);
}

Json replay(const std::string& path, const Asked& asked, const Options& options, Player& player, ExitStatus& status) {
    const Lesson read = *readLesson(path);
    if (asked.page && (*asked.page < 1 || std::cmp_greater(*asked.page, read.pages.size())))
        fail(Failure::Kind::Input, message("The lesson has pages 1 to %1.", read.pages.size()));
    std::vector<std::string> notes;
    std::ranges::transform(read.omissions, std::back_inserter(notes), english);
    std::ranges::for_each(notes, printNote);
    if (!options.json)
        fmt::print("# {}\n\n", read.title);
    const Interruption interruption;
    Json pages = Json::array();
    for (int number = 0; const Page& page : read.pages) {
        ++number;
        if (asked.page && number != *asked.page)
            continue;
        const Result<Played> played = player.play(page, {.stop = interruption.token()});
        if (!played)
            fail({.kind = played.failure().kind,
                  .message = played.failure().message,
                  .location = Location{path, page.line},
                  .detail = played.failure().detail});
        pages.push_back(pageJson(page, *played));
        if (!options.json)
            printPage(pages.back());
        for (const Json& note : pages.back()["notes"])
            printNote(note.get<std::string>());
        for (const Failure& fault : played->faults) {
            printAside("{}:{}: error: {}\n", path, page.line, fault.message.text());
            status = ExitStatus::Failed;
        }
    }
    return {{"file", path}, {"title", read.title}, {"pages", pages}, {"notes", notes}};
}

ExitStatus giveLessons(const Options& options, const Asked& asked) {
    const std::vector<ShippedLesson> shipped = shippedLessons(asked.language.value_or("en"));
    if (asked.name.empty())
        return list(shipped, options);
    Machine machine = thisMachine();
    if (options.caches)
        machine.caches = *parseCaches(*options.caches);
    Player player(machine, budgetOf(options));
    ExitStatus status = ExitStatus::Done;
    Json all = Json::array();
    for (const std::string& path : pathsOf(asked.name, shipped))
        all.push_back(replay(path, asked, options, player, status));
    if (options.json)
        printJson({{"lessons", all}});
    return status;
}

const Command command(
    "lessons", "List the lessons, or replay one with live figures", [](Arguments& arguments) -> Command::Action {
        auto asked = std::make_shared<Asked>();
        arguments.add("LESSON", asked->name, "NAME|FILE", "Replay it: a number, a name, a .md file, or all");
        arguments.addChoice("--language", asked->language, {"en", "zh_CN"}, "Of the shipped lessons (default: en)");
        arguments.add("--page", asked->page, "N", "Only this page");
        arguments.add("--budget", arguments.shared.budgetSeconds, "SECONDS",
                      "Stop repeating after this long (default: 1)");
        arguments.add("--caches", arguments.shared.caches, "SIZE:WAYS:LINE,...", "Choose sizes for these caches");
        arguments.setFooter("`loopscope-cli make-lesson` turns a document into a lesson.");
        return [asked](const Options& options) { return giveLessons(options, *asked); };
    });

} // namespace
} // namespace loopscope::cli
