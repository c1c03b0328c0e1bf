// The page around the sections.
#include "report/report.h"

#include "device/figure_words.h"
#include "ir/opencl_origin.h"
#include "report/sections.h"

#include <fmt/chrono.h>

#include <filesystem>

namespace loopscope {
namespace report {
namespace {

constexpr const char* styleSheet =
#include "style.inc"
    ;

struct Section {
    const char* anchor;
    Message title;
    Html content;
};

Footprints footprintsOf(const ReportSubject& subject, std::size_t stage) {
    if (const Device* wrong = whereWrong(subject, stage))
        return Failure{.kind = Failure::Kind::Device,
                       .message = message("The result is wrong on %1, so there are no figures.", wrong->id)};
    const Program& program = subject.stages[stage];
    return isUnlifted(*program.kernel) ? std::vector<LoopFootprint>()
                                       : footprints(program, subject.conditions.sizes, subject.caches);
}

std::vector<Section> sectionsOf(const ReportSubject& subject) {
    const Program& last = subject.stages.back();
    std::vector<Footprints> ofStages;
    ofStages.reserve(subject.stages.size());
    for (std::size_t stage = 0; stage < subject.stages.size(); ++stage)
        ofStages.push_back(footprintsOf(subject, stage));
    std::vector<Section> sections{{"summary", message("Summary"), summarySection(subject)},
                                  {"source", message("Source"), sourceSection(*last.kernel)},
                                  {"steps", message("Steps"), stepsSection(subject, ofStages)},
                                  {"times", message("Times"), timesSection(subject)},
                                  {"code-size", message("Code size"), codeSizeSection(subject)},
                                  {"cache-fit", message("Cache fit"), cacheFitSection(subject, ofStages.back())},
                                  {"code", message("Generated code"), finalCodeSection(subject)},
                                  {"assumptions", message("Assumptions"), assumptionsSection(last)},
                                  {"conditions", message("Sizes, flags and hardware"), conditionsSection(subject)}};
    std::erase_if(sections, [](const Section& section) { return section.content.empty(); });
    return sections;
}

Html headOf(const Kernel& kernel) {
    return tag("head", Html::markup(R"(
<meta charset="utf-8"/>
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'"/>
<meta name="viewport" content="width=device-width, initial-scale=1"/>
)") + tag("title", message("%1: a Loopscope report", kernel.name)) +
                           "\n" + tag("style", Html::markup(styleSheet)));
}

Html bodyOf(const ReportSubject& subject) {
    const Program& last = subject.stages.back();
    Html links;
    Html content;
    for (const Section& section : sectionsOf(subject)) {
        links += Html::element("a", {{"href", std::string("#") + section.anchor}}, section.title) + "\n";
        content +=
            Html::element("section", {{"id", section.anchor}}, tag("h2", section.title) + "\n" + section.content) +
            "\n";
    }
    // The folder would only tell the reader about the writer's machine.
    Html about = std::filesystem::path(last.kernel->source.path).filename().string();
    if (!subject.conditions.sizes.empty())
        about += " · " + valuesText(subject.conditions.sizes);
    const Message maker = message("Made by Loopscope %1 on %2.", LOOPSCOPE_VERSION,
                                  fmt::format("{:%F}", fmt::gmtime(std::time(nullptr))));
    return tag("body", tag("header", tag("h1", last.kernel->name) + tag("p", "faint", about) + tag("nav", links)) +
                           "\n" + tag("main", content) + tag("footer", "faint", maker));
}

} // namespace
} // namespace report

Result<std::string> htmlReport(const ReportSubject& subject, Translate translate) {
    return attempt([&] {
        using report::Html;
        if (subject.stages.empty())
            throw std::logic_error("a report needs a stage");
        for (const ReportSubject::Target& target : subject.targets)
            if (target.figures.size() != subject.stages.size())
                throw std::logic_error("a report needs a figure for each stage");
        // A translation gives the code of its own language for this.
        const Message language = message("en");
        const Html page = Html::element("html", {{"lang", translate != nullptr ? language.text(translate) : "en"}},
                                        report::headOf(*subject.stages.back().kernel) + "\n" + report::bodyOf(subject));
        return "<!DOCTYPE html>\n" + page.text(translate) + "\n";
    });
}

} // namespace loopscope
