// `nests`: the functions that --function can name, and why others cannot be opened.
#include "document_input.h"
#include "input.h"
#include "output.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace loopscope::cli {

ExitStatus nests(const Options& options) {
    const std::string text = sourceOf(options).text;
    const std::vector<NestCandidate> found = listNests(sourcePathOf(options), text, readOptionsOf(options));
    const auto chosen = readKernel(sourcePathOf(options), text, readOptionsOf(options));
    if (found.empty() && !chosen)
        fail(chosen.failure());

    Json list = Json::array();
    Table table("lll");
    table.add({"Function", "Lines", "Opens"});
    for (const auto& [function, range, obstacle, remark] : found) {
        const bool isDefault = chosen && (*chosen)->name == function;
        list.push_back({{"function", function},
                        {"first_line", range.firstLine},
                        {"last_line", range.lastLine},
                        {"default", isDefault},
                        {"obstacle", obstacle ? Json(obstacle->text()) : Json()},
                        {"remark", remark.empty() ? Json() : Json(remark.text())}});
        const std::string yes = std::string(isDefault ? "yes, by default" : "yes") + (remark.empty() ? "" : ". ");
        table.add({function, fmt::format("{}-{}", range.firstLine, range.lastLine),
                   obstacle ? "no: " + obstacle->text() : yes + remark.text()});
    }
    if (options.json)
        printJson({{"nests", list}});
    else
        table.print();
    return ExitStatus::Done;
}

} // namespace loopscope::cli
