// From Markdown to a lesson. Headings cut it into pages, fenced blocks with a lesson's words set them up, and all else
// is text. A page starts with the setup of the page before, unless it brings a kernel.
#include "device/device_profile.h"
#include "lesson/file.h"
#include "lesson/state.h"
#include "lesson/syntax.h"
#include "saved/options.h"

#include <algorithm>
#include <limits>
#include <span>
#include <sstream>
#include <utility>

namespace loopscope::lesson {
namespace {

constexpr int mostLines = 50'000;
/// Each page has its own copy of what it inherits, and each size or step is checked with the sizes before it.
constexpr std::size_t mostSetupBytes = 32 << 20;

struct Line {
    int number = 0;
    std::string text;
};

/// A line of text, or a fenced block.
struct Block {
    Line opening;
    bool fenced = false;
    std::string label; ///< What follows the fence, with single spaces.
    std::vector<Line> lines;
    std::string closing;

    std::string body() const {
        std::string all;
        for (const Line& line : lines)
            all += line.text + '\n';
        return all;
    }
    bool isKernel() const { return label == "c kernel" || label == "cpp kernel" || label == "opencl kernel"; }
    bool isHeading(std::string_view marks) const { return !fenced && opening.text.starts_with(marks); }
};

[[noreturn]] void reject(Message why) {
    fail(Failure::Kind::Input, std::move(why));
}

std::pair<std::string, std::string> splitAt(char sign, const std::string& text) {
    const std::size_t at = text.find(sign);
    if (at == std::string::npos)
        reject(message("“%1” lacks a “%2”.", text, std::string(1, sign)));
    return {trimmed(text.substr(0, at)), trimmed(text.substr(at + 1))};
}

std::shared_ptr<const DeviceProfile> profileNamed(const std::string& id) {
    // Never a path.
    if (std::ranges::count(profileIds(), id) == 0)
        reject(message("There is no profile %1. A lesson can bring its own in a `profile` block.", id));
    return *loadProfile(id);
}

bool parseSwitch(const std::string& word) {
    if (word != "yes" && word != "no")
        reject(message("“%1” is not one of: %2.", word, "yes, no"));
    return word == "yes";
}

/// False if the key is not one of those that a document has too.
bool setOption(saved::Document& document, const std::string& key, const std::string& value) {
    constexpr int mostThreads = 4096;
    if (key == "flags") {
        document.running.compilerFlags = value.empty() ? saved::RunOptions().compilerFlags : wordsOf(value);
    } else if (key == "threads") {
        document.running.threads = parseCount(value, mostThreads);
    } else if (key == "cold-caches") {
        document.running.pacing.coldCaches = parseSwitch(value);
    } else if (key == "set") {
        const auto [name, number] = splitAt('=', value);
        document.running.scalars[name] = parseNumber(number);
    } else if (key == "profile") {
        document.running.profile = value.empty() ? nullptr : profileNamed(value);
    } else if (key == "function") {
        document.reading.function = value;
    } else if (key == "define") {
        document.reading.defines.push_back(value);
    } else if (key == "global") {
        document.reading.launch.global = value;
    } else if (key == "local") {
        document.reading.launch.local = value;
    } else if (key == "length") {
        const auto [name, length] = splitAt('=', value);
        document.reading.launch.lengths[name] = length;
    } else {
        return false;
    }
    return true;
}

void setSize(Setup& setup, const std::string& value) {
    const auto size = splitAt('=', value);
    const auto known = std::ranges::find_if(setup.sizes, [&](const auto& each) { return each.first == size.first; });
    if (known != setup.sizes.end())
        *known = size;
    else
        setup.sizes.push_back(size);
}

void set(Page& page, const std::string& key, const std::string& value) {
    Setup& setup = page.setup;
    if (key == "size") {
        setSize(setup, value);
    } else if (key == "devices") {
        setup.devices.clear();
        std::ranges::transform(wordsOf(value), std::back_inserter(setup.devices), parseDevice);
        if (setup.devices.empty())
            reject(message("A page needs at least one device."));
    } else if (key == "step") {
        setup.row = parseCount(value, std::numeric_limits<int>::max());
    } else if (key == "refused") {
        setup.refused = parseSwitch(value);
    } else if (key == "show") {
        page.picture = parsePicture(value);
    } else if (key == "reveal") {
        page.revealed = parsePicture(value);
    } else if (!setOption(setup.document, key, value)) {
        reject(message("A `setup` block has no key “%1”.", key));
    }
}

/// "1.2..", "..0.9" or words.
void setCondition(Choice& choice, const std::string& condition) {
    const std::size_t dots = condition.find("..");
    if (dots == std::string::npos) {
        choice.words = wordsOf(condition);
        return;
    }
    const auto bound = [](const std::string& word, double open) { return word.empty() ? open : parseNumber(word); };
    constexpr double endless = std::numeric_limits<double>::infinity();
    choice.range = {bound(trimmed(condition.substr(0, dots)), -endless),
                    bound(trimmed(condition.substr(dots + 2)), endless)};
}

void requireFit(const Choice& choice, const std::optional<Probe>& judge) {
    if (!judge) {
        if (choice.range || !choice.words.empty())
            reject(message("A choice with a condition needs a `judge:` line above it."));
        return;
    }
    const std::vector<std::string> outcomes = outcomesOf(*judge);
    if (outcomes.empty() && (!choice.range || choice.range->first >= choice.range->second))
        reject(message("This choice needs a range, such as [..0.9], [0.9..1.2] or [1.2..]."));
    const std::set<std::string> known(outcomes.begin(), outcomes.end());
    const auto isOutcome = [&](const std::string& word) { return known.contains(word); };
    if (!outcomes.empty() && (choice.words.empty() || !std::ranges::all_of(choice.words, isOutcome)))
        reject(message("This choice needs one of the judge's outcomes, such as [%1].", outcomes.front()));
}

class Reader {
public:
    explicit Reader(const std::string& text) : text_(text) {}

    int line() const { return line_; }

    Lesson read() {
        const std::vector<Block> blocks = cut();
        const auto isPage = [](const Block& block) { return block.isHeading("## "); };
        auto start = std::ranges::find_if(blocks, isPage);
        readHead({blocks.begin(), start});
        if (start == blocks.end())
            reject(message("The lesson has no pages. Each starts with a line like “## Title”."));
        while (start != blocks.end()) {
            const auto end = std::find_if(start + 1, blocks.end(), isPage);
            readPage({start, end});
            start = end;
        }
        return std::move(lesson_);
    }

private:
    std::vector<Block> cut() {
        std::vector<Block> blocks;
        std::istringstream stream(text_);
        std::size_t fence = 0;
        for (Line next; std::getline(stream, next.text);) {
            if (++next.number > mostLines) {
                line_ = next.number;
                reject(message("A lesson may have at most %1 lines.", mostLines));
            }
            const std::size_t ticks = std::min(next.text.find_first_not_of('`'), next.text.size());
            if (fence > 0 && ticks >= fence && trimmed(next.text).size() == ticks) {
                blocks.back().closing = next.text;
                fence = 0;
            } else if (fence > 0) {
                blocks.back().lines.push_back(next);
            } else if (blocks.push_back({.opening = next, .fenced = ticks >= 3}); ticks >= 3) {
                fence = ticks;
                for (const std::string& word : wordsOf(next.text.substr(ticks)))
                    blocks.back().label += (blocks.back().label.empty() ? "" : " ") + word;
            }
        }
        // A newer format may fence its blocks otherwise, so that is told first.
        requireFormat(blocks);
        if (fence > 0) {
            line_ = blocks.back().opening.number;
            reject(message("This block is never closed."));
        }
        return blocks;
    }

    void requireFormat(const std::vector<Block>& blocks) {
        const auto head = std::ranges::find(blocks, "lesson", &Block::label);
        if (head == blocks.end() || head->lines.empty())
            reject(message("This is no lesson: it lacks a `lesson` block with the line “format: %1”.", formatVersion));
        line_ = head->lines[0].number;
        const auto [key, value] = splitAt(':', head->lines[0].text);
        const int format = key == "format" ? parseCount(value, std::numeric_limits<int>::max()) : 0;
        if (format > formatVersion)
            reject(message("This lesson has format %1, and this Loopscope reads up to format %2. It needs a newer one.",
                           format, formatVersion));
        if (format < 1 || head->lines.size() > 1)
            reject(message("A `lesson` block holds only the line “format: %1”.", formatVersion));
    }

    void readHead(std::span<const Block> blocks) {
        for (const Block& block : blocks) {
            line_ = block.opening.number;
            if (block.isHeading("# ") && lesson_.title.empty())
                lesson_.title = trimmed(block.opening.text.substr(2));
            else if (block.label != "lesson" && !trimmed(block.opening.text).empty())
                reject(message("Only the title and the `lesson` block may come before the first “## ” heading."));
        }
        if (lesson_.title.empty())
            reject(message("The lesson has no title. That is a line like “# Title”."));
    }

    void readPage(std::span<const Block> blocks) {
        Page page{.title = trimmed(blocks[0].opening.text.substr(3)), .line = blocks[0].opening.number};
        line_ = page.line;
        if (std::ranges::count_if(blocks, &Block::isKernel) > 1)
            reject(message("A page can have only one kernel."));
        if (const auto kernel = std::ranges::find_if(blocks, &Block::isKernel); kernel != blocks.end()) {
            const std::string language = wordsOf(kernel->label)[0];
            page.setup.document = {.sourcePath = "lesson." + (language == "opencl" ? "cl" : language),
                                   .source = kernel->body()};
            pageBytes_ = page.setup.document.source.size();
        } else if (lesson_.pages.empty()) {
            reject(message("The first page needs a `c kernel` block."));
        } else {
            page.setup = lesson_.pages.back().setup;
            page.setup.row.reset();
            page.setup.refused = false;
            page.setup.pinnedSteps.reset();
        }
        // The setup first, as the text is checked against it.
        std::vector<const Block*> prose;
        for (const Block& block : blocks.subspan(1))
            if (!block.isKernel() && !readSetup(page, block))
                prose.push_back(&block);
        for (Message& omission : saved::dropUnsafe(page.setup.document))
            lesson_.omissions.push_back(std::move(omission));
        line_ = page.line;
        spend(pageBytes_);
        const State state = *stateOf(page.setup, {});
        for (const Block* block : prose)
            readProse(page, state, *block);
        lesson_.pages.push_back(std::move(page));
    }

    bool readSetup(Page& page, const Block& block) {
        Setup& setup = page.setup;
        line_ = block.opening.number;
        if (block.label == "setup") {
            for (const Line& each : block.lines) {
                line_ = each.number;
                if (const std::string text = trimmed(each.text); !text.empty() && !text.starts_with('#')) {
                    const auto [key, value] = splitAt(':', text);
                    set(page, key, value);
                    if (key == "size")
                        checkWithSizes(setup, {});
                }
            }
        } else if (block.label == "steps" || block.label == "steps more") {
            if (block.label == "steps")
                setup.steps.clear();
            setup.steps += block.body();
            checkSteps(setup, block);
        } else if (block.label == "steps pinned") {
            setup.pinnedSteps = block.body();
            checkSteps(setup, block);
        } else if (block.label == "profile") {
            setup.document.running.profile =
                std::make_shared<const DeviceProfile>(*parseProfile(block.body(), "lesson.profile"));
        } else if (block.label.starts_with("steps ") || block.label.ends_with("kernel")) {
            reject(message("“%1” is not one of: %2.", block.label,
                           "c kernel, cpp kernel, opencl kernel, steps, steps more, steps pinned"));
        } else {
            return false;
        }
        pageBytes_ += block.body().size();
        return true;
    }

    void spend(std::size_t bytes) {
        spentBytes_ += bytes;
        if (spentBytes_ > mostSetupBytes)
            reject(message("With all that its pages and steps inherit, the lesson is larger than %1 MiB.",
                           mostSetupBytes >> 20));
    }

    void checkWithSizes(const Setup& setup, const std::string& steps) {
        for (const auto& size : setup.sizes)
            spend(sizeof size + size.first.size() + size.second.size());
        *stateOf({.sizes = setup.sizes, .steps = steps}, {});
    }

    void checkSteps(const Setup& setup, const Block& block) {
        for (const Line& each : block.lines) {
            line_ = each.number;
            checkWithSizes(setup, each.text);
        }
    }

    void readProse(Page& page, const State& state, const Block& block) {
        line_ = block.opening.number;
        Text& text = page.question ? page.explanation : page.text;
        if (block.fenced && block.label != "question")
            requireListing(block.label, block.body());
        if (block.label == "question")
            readQuestion(page, state, block);
        else if (block.fenced)
            text.emplace_back(block.opening.text + '\n' + block.body() + block.closing + '\n');
        else
            append(text, block.opening.text + '\n', page, state);
    }

    void readQuestion(Page& page, const State& state, const Block& block) {
        if (page.question)
            reject(message("A page can have only one question."));
        constexpr std::size_t mostChoices = 9; // A digit's key picks each.
        Question question;
        for (const Line& each : block.lines) {
            if (question.choices.size() > mostChoices)
                break;
            line_ = each.number;
            if (each.text.starts_with("judge:") && question.choices.empty()) {
                question.judge = parseProbe(splitAt(':', each.text).second);
                check(*question.judge, page, state);
            } else if (each.text.starts_with("- ") || each.text.starts_with("* ")) {
                Choice choice{.expected = each.text[0] == '*'};
                std::string words = trimmed(each.text.substr(2));
                if (words.starts_with('[')) {
                    const auto [condition, rest] = splitAt(']', words.substr(1));
                    setCondition(choice, condition);
                    words = rest;
                }
                requireFit(choice, question.judge);
                append(choice.text, words, page, state);
                question.choices.push_back(std::move(choice));
            } else {
                append(question.choices.empty() ? question.text : question.choices.back().text,
                       ' ' + trimmed(each.text), page, state);
            }
        }
        line_ = block.opening.number;
        if (question.text.empty() || question.choices.size() < 2 || question.choices.size() > mostChoices)
            reject(message("A question needs its text, and from 2 to %1 choices that start with “- ”.", mostChoices));
        const auto tells = [](const Text& text) {
            return std::ranges::any_of(text, [](const auto& part) {
                return std::holds_alternative<Probe>(part) && std::get<Probe>(part).isMeasured();
            });
        };
        if (tells(page.text) || tells(question.text) || std::ranges::any_of(question.choices, tells, &Choice::text))
            reject(message("Measurements are hidden until the question is answered, so they can only follow it."));
        page.question = std::move(question);
    }

    static void append(Text& text, const std::string& words, const Page& page, const State& state) {
        for (auto& part : parseText(words)) {
            if (const Probe* probe = std::get_if<Probe>(&part))
                check(*probe, page, state);
            text.push_back(std::move(part));
        }
    }

    static void check(const Probe& probe, const Page& page, const State& state) {
        if (!probe.isMeasured())
            evaluate(probe.formula, state.names);
        for (const int row : probe.rows) {
            if (row == pinnedRow && !page.setup.pinnedSteps)
                reject(message("This page has no `steps pinned` block."));
            if (std::cmp_greater(row + (page.setup.refused ? 1 : 0), state.steps.size()))
                reject(message("This page has no step %1.", row));
        }
        if (probe.device && std::ranges::count(page.setup.devices, *probe.device) == 0)
            reject(message("%1 is not among this page's devices.", nameOf(*probe.device)));
    }

    const std::string& text_;
    Lesson lesson_;
    int line_ = 1;
    std::size_t pageBytes_ = 0; ///< Of the blocks that have set up the page, from its kernel on.
    std::size_t spentBytes_ = 0;
};

} // namespace

Result<Lesson> parseLesson(const std::string& text, const std::string& path) {
    constexpr std::size_t mostBytes = 4 << 20;
    if (text.size() > mostBytes)
        return Failure{.message = message("The file is larger than %1 MiB.", mostBytes >> 20),
                       .location = Location{.file = path}};
    Reader reader(text);
    Result<Lesson> lesson = attempt([&] { return reader.read(); });
    if (lesson)
        return lesson;
    return Failure{
        .kind = lesson.failure().kind, .message = lesson.failure().message, .location = Location{path, reader.line()}};
}

} // namespace loopscope::lesson
