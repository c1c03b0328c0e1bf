// The files that people pass around or edit.
#include "device/device_profile.h"
#include "device/npy.h"
#include "device/remote/machine.h"
#include "frontend/onednn/verbose_log.h"
#include "fuzz/parsers.h"
#include "lesson/file.h"
#include "lesson/formula.h"
#include "lesson/state.h"
#include "runner/job.h"
#include "runner/posix.h"
#include "saved/file.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <filesystem>
#include <fstream>

namespace loopscope::fuzz {
namespace {

std::string scratchPath(const std::string& name) {
    std::filesystem::create_directories(machineFolder());
    return machineFolder() + "/" + name;
}

std::string fileWith(const std::string& bytes, const std::string& name = "input") {
    std::string path = scratchPath(name);
    std::ofstream(path, std::ios::binary) << bytes;
    return path;
}

/// By the Unicode standard, which has no surrogates, no longer forms, and nothing above U+10FFFF.
bool isUtf8(std::string_view text) {
    constexpr std::array<std::uint32_t, 5> leastOfLength{0, 0, 0x80, 0x800, 0x10000};
    while (!text.empty()) {
        const auto lead = static_cast<unsigned char>(text[0]);
        const std::size_t ones = std::countl_one(lead);
        if (ones == 1 || ones > 4 || ones > text.size())
            return false;
        std::uint32_t point = lead & 0x7FU >> ones;
        for (std::size_t at = 1; at < ones; ++at) {
            if ((text[at] & 0xC0) != 0x80)
                return false;
            point = point << 6 | (text[at] & 0x3F);
        }
        if (point < leastOfLength.at(ones) || point > 0x10FFFF || (point >= 0xD800 && point < 0xE000))
            return false;
        text.remove_prefix(std::max<std::size_t>(ones, 1));
    }
    return true;
}

bool readText(const std::string& input) {
    const auto file = readTextFile(fileWith(input));
    if (!isAccepted(file))
        return false;
    require(isUtf8(file->text), "text is UTF-8");
    require(file->text.find('\r') == std::string::npos && file->text.find('\0') == std::string::npos,
            "text has plain line ends and no zero");
    const std::string copy = scratchPath("copy");
    require(static_cast<bool>(writeTextFile(copy, *file)), "text can be saved in its own encoding");
    require(readTextFile(copy)->text == file->text, "saved text reads back");
    return true;
}

Texts textSeeds() {
    using enum TextFormat::Encoding;
    Texts seeds{"Gr\xF6\xDF"
                "e\r"};
    for (const auto encoding : {Utf8, Utf8WithBom, Utf16LittleEndian, Utf16BigEndian, Gbk}) {
        *writeTextFile(scratchPath("seed"), {"// 循环展开 😀\nunroll i 4\n", {encoding, true}});
        seeds.push_back(runner::contentsOf(scratchPath("seed")));
    }
    return seeds;
}

bool readDocument(const std::string& input) {
    const std::string path = "/absent/folder/a.loopscope";
    const auto opened = saved::parseDocument(input, path);
    if (!isAccepted(opened))
        return false;
    const saved::Document& document = opened->document;
    const std::string text = saved::textOf(document, path);
    const auto again = saved::parseDocument(text, path);
    require(again && again->omissions.empty(), "a saved document opens whole: " + text);
    require(again->document.source == document.source && again->document.steps == document.steps &&
                again->document.sizes == document.sizes && again->document.running.scalars == document.running.scalars,
            "a saved document keeps its kernel: " + text);
    require(saved::textOf(again->document, path) == text, "saving again changes nothing: " + text);
    const auto english = [](const Message& words) { return words.text(); };
    if (const auto written = lesson::lessonFrom(document, "Title", {}, english); isAccepted(written))
        require(static_cast<bool>(lesson::parseLesson(written->text, "a.md")), "a document's lesson opens");
    return true;
}

Texts documentSeeds() {
    Texts seeds = filesIn("tests/saved/fixtures", ".loopscope");
    const Timing drifting{.median = 1, .trend = Trend{1, 2, true}};
    seeds.push_back(
        saved::textOf({.sourcePath = "/absent/k.cl",
                       .source = "#include \"k.h\"\n'''",
                       .reading = {.launch = {"n, m", "8, 8", {{"A", "n * m"}}}},
                       .running = {.inputs = {{"A", "a.npy"}}, .pacing = {true, 1, 2}},
                       .pin = saved::Pin{.source = "old"},
                       .measurements = {{.date = {2026, 1, 2}, .timing = drifting, .conversionSeconds = 1}}},
                      "/absent/a.loopscope"));
    return seeds;
}

bool readLesson(const std::string& input) {
    const auto read = lesson::parseLesson(input, "a.md");
    if (!isAccepted(read)) {
        require(read.failure().location->line <= std::ranges::count(input, '\n') + 1, "a fault lies within the file");
        return false;
    }
    require(!read->title.empty() && !read->pages.empty(), "a lesson has a title and pages");
    for (const lesson::Page& page : read->pages) {
        const auto state = lesson::stateOf(page.setup, {});
        require(state && state->row <= std::ssize(state->steps), "each page can be set up");
        isAccepted(lesson::stateOf(page.setup, {.caches = {{"L1", 64}}, .vectorBytes = 16}));
        require(!page.question || page.question->choices.size() >= 2, "a question leaves a choice");
    }
    return true;
}

bool readFormula(const std::string& input) {
    const auto valueOf = [](const std::string& formula) {
        return attempt([&] { return lesson::evaluate(formula, lesson::namesOf({})); });
    };
    const auto value = valueOf(input);
    if (!isAccepted(value))
        return false;
    require(*valueOf(std::to_string(*value)) == *value, "a value is its own formula");
    const auto negated = valueOf("-(" + input + ")");
    require(!negated || *negated == -*value, "brackets keep a value");
    return true;
}

bool readProfile(const std::string& input) {
    const auto profile = parseProfile(input, "a.profile");
    if (!isAccepted(profile))
        return false;
    const std::string text = profileTextOf(profile->device());
    const auto again = parseProfile(text, "a.profile");
    const auto limitsOf = [](const DeviceProfile& each) {
        const DeviceLimits& x = each.limits;
        return std::tie(each.kind, x.groupSize, x.groupExtents, x.groupCounts, x.localBytes, x.bufferBytes,
                        x.memoryBytes, x.buffersPerDispatch, x.imageWidth, x.imageHeight, x.features);
    };
    require(again && limitsOf(*again) == limitsOf(*profile), "a device's profile reads back: " + text);
    const auto changed = parseProfile(withProfileValue(input, "largest_built", 77), "a.profile");
    require(changed && changed->largestBuilt == 77 && limitsOf(*changed) == limitsOf(*profile),
            "setting a key changes that alone");
    const std::string caches = cachesText(profile->caches);
    require(caches.empty() || cachesText(*parseCaches(caches)) == caches, "these caches read back: " + caches);
    return true;
}

Texts profileSeeds() {
    Texts seeds = filesIn("resources/profiles", ".profile");
    seeds.emplace_back(
        "version = 1\napi = cpu\nname = \"C#\" # so\ncaches = 32K:8:64, 1.5MiB:?:64\nlargest-built = 9K\n");
    return seeds;
}

bool readNpy(const std::string& input) {
    static const Kernel kernel{
        .variables = {{.name = "n", .role = Variable::Role::Size, .type = Type::I32},
                      {.name = "m", .role = Variable::Role::Size, .type = Type::I32},
                      {.name = "flat", .type = Type::I16, .extents = {named("n")}},
                      {.name = "halves", .storedAs = Type::F16, .extents = {named("n"), named("m")}}}};
    const std::string path = fileWith(input);
    bool accepted = false;
    for (const Variable* array : {kernel.find("flat"), kernel.find("halves")}) {
        std::vector<std::int64_t> shape;
        const auto cells = attempt([&] {
            shape = runner::shapeOf(array->extents, device::sizesFromFiles(kernel, {{array->name, path}}, {}));
            return device::readNpy(path, *array, shape);
        });
        if (!isAccepted(cells)) {
            require(isUtf8(cells.failure().text()), "a message is text");
            continue;
        }
        require(std::ssize(*cells) == runner::elementsOf(shape) * bytesOf(array->type), "each cell is there");
        device::writeNpy(scratchPath("copy"), array->type, shape, *cells);
        require(device::readNpy(scratchPath("copy"), *array, shape) == *cells, "a saved array reads back");
        accepted = true;
    }
    return accepted;
}

Texts npySeeds() {
    Texts seeds;
    for (const Type type : {Type::I16, Type::F16, Type::F32}) {
        device::writeNpy(scratchPath("seed"), type, {2, 3}, runner::Bytes(std::size_t{6} * bytesOf(type), 7));
        std::string file = runner::contentsOf(scratchPath("seed"));
        seeds.push_back(file);
        seeds.push_back(file.replace(file.find("False"), 5, "True ").replace(file.find('<'), 1, ">"));
    }
    return seeds;
}

bool readLog(const std::string& input) {
    const auto log = onednn::readVerboseLog(input);
    if (!isAccepted(log))
        return false;
    require(std::isfinite(1000 * log->seconds()) && !summaryOf(*log).empty(), "the times add up");
    require(std::ranges::is_sorted(log->rows, std::greater(), &onednn::LogRow::seconds), "the longest comes first");
    for (const onednn::LogRow& row : log->rows) {
        require(row.calls > 0 && row.typesText().size() < 2 * input.size(), "a row has runs, and short types");
        if (const auto opened = openRow(row); isAccepted(opened)) {
            const std::string& source = opened->kernel.source;
            require(source.size() < 1 << 14, "a row's kernel is short");
            require(std::ranges::count(source, '{') == std::ranges::count(source, '}'), "its braces match");
        }
    }
    return true;
}

Texts logSeeds() {
    const std::string old = "src_bf16::blocked:acdb:f0 wei_bf16:p:blocked:ABcd16b16a2b:f0 dst_f32::blocked:acdb:f0";
    const std::string recent = "src:u8:a:blocked:abc::f0 wei:s8::blocked:acb::f0 bia:s32::blocked:abc::f0_mask4 "
                               "dst:s8:a:blocked:abc::f0";
    Texts seeds;
    for (const std::string& tensors : {old, recent})
        for (const auto& [primitive, problem] :
             {std::pair("matmul", "3x5x7:1x7x4"), std::pair("inner_product", "mb1ic2ih3iw3oc2"),
              std::pair("convolution", "mb7_ic2oc1_ih224oh111kh3sh2dh1ph1_iw224ow111kw3sw2dw1pw1"),
              std::pair("deconvolution", "mb2_g2ic4oc6_iw4ow4kw3sw1dw0pw1")})
            seeds.push_back("dnnl_verbose,info,oneDNN v3.6 (x)\nonednn_verbose,info,cpu,isa:Intel AMX\n"
                            "onednn_verbose,v1,primitive,exec,cpu," +
                            std::string(primitive) + ",jit:amx,forward," + tensors + ",attr-post-ops:eltwise_relu,," +
                            problem + ",0.5\n");
    return seeds;
}

bool readMachine(const std::string& input) {
    fileWith(input, "far.json");
    const auto machine = loadMachine("far");
    if (!isAccepted(machine))
        return false;
    require(*wordsOf(shellText(machine->launcher)) == machine->launcher, "a launcher's words read back");
    saveMachine(*machine);
    require(*loadMachine("far") == *machine, "saved settings read back");
    return true;
}

Texts machineSeeds() {
    saveMachine({.name = "far", .address = "me@far.invalid", .compiler = "/bin/cc", .launcher = {"taskset", "it's"}});
    return {runner::contentsOf(scratchPath("far.json"))};
}

} // namespace

std::vector<Parser> fileParsers() {
    return {
        {"text", readText, textSeeds},
        {"document", readDocument, documentSeeds},
        {"lesson", readLesson, [] { return filesIn("resources/lessons", ".md"); }},
        {"formula", readFormula, [] { return Texts{"min(2*L3, 96*MiB) / 4", "max(-lanes, sqrt(L1 + 1) - (KiB))"}; }},
        {"profile", readProfile, profileSeeds},
        {"npy", readNpy, npySeeds},
        {"onednn-log", readLog, logSeeds},
        {"machine", readMachine, machineSeeds}};
}

} // namespace loopscope::fuzz
