#include "frontend/opencl/reader.h"

#include "frontend/opencl/lift.h"
#include "frontend/opencl/translation.h"
#include "frontend/opencl_file.h"
#include "frontend/other_code.h"
#include "ir/plain_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

namespace loopscope {
namespace frontend {
namespace {

std::string listOf(const std::vector<std::string>& names) {
    return fmt::to_string(fmt::join(names, ", "));
}

void addNote(Kernel& kernel, const Message& note) {
    kernel.note = kernel.note.empty() ? note : message("%1 %2", kernel.note, note);
}

/// A file that compiles, and the kernels in it.
class OpenClFile {
public:
    OpenClFile(const std::string& path, const std::string& text, const ReadOptions& options)
        : options_(options), unit_(std::make_unique<Unit>(path, text, options, Language::OpenCl12)) {
        if (const std::vector<Failure> errors = unit_->errors(); !errors.empty()) {
            unit_ = std::make_unique<Unit>(path, text, options, Language::OpenCl20);
            if (!unit_->errors().empty())
                fail(errors.front());
        }
        // From here on there is one text, whatever the headers.
        flat_ = withHeaders(*unit_);
        if (flat_.text() != text)
            unit_ = std::make_unique<Unit>(path, flat_.text(), options, unit_->language());
        inPlace([&] {
            if (const std::vector<Failure> errors = unit_->errors(); !errors.empty())
                fail(errors.front());
            refuseOtherOpenClCode(*unit_);
            syntax_ = readSyntax(*unit_);
        });
        entries_ = entriesOf(*unit_, syntax_);
        for (Entry& entry : entries_)
            if (!entry.obstacle)
                entry.obstacle = untranslatableCallIn(entry);
        if (entries_.empty())
            fail({.message = message("The file has no kernel function."), .location = Location{.file = path}});
    }

    /// Without a name, the first that the file gives a launch size.
    const Entry& chosen() const {
        const std::string& wanted = options_.function;
        const auto found = std::ranges::find_if(entries_, [&](const Entry& entry) {
            return wanted.empty() ? !inFile(entry).global.empty() : entry.function->name == wanted;
        });
        if (found == entries_.end() && !wanted.empty())
            fail({.message = message("There is no kernel %1. The kernels are: %2.", wanted, names()),
                  .location = Location{.file = unit_->path()}});
        return found == entries_.end() ? entries_.front() : *found;
    }

    LaunchForm formOf(const Entry& entry) const {
        LaunchForm form{.kernel = entry.function->name,
                        .axes = entry.axes,
                        .needsLocal = needsLocalSize(*unit_, entry),
                        .needsLengths = entry.obstacle.has_value(),
                        .inFile = inFile(entry),
                        .suggested = suggestedLaunch(*unit_, entry),
                        .line = rangeOf(entry).firstLine};
        for (const EntryParameter& parameter : entry.parameters)
            if (parameter.kind != EntryParameter::Kind::Value)
                form.memories.push_back(
                    {parameter.name, parameter.declaration, parameter.kind == EntryParameter::Kind::Image});
        return form;
    }

    Kernel kernelOf(const Entry& entry, const LaunchSize& given) const {
        if (entry.fault)
            fail(restored(*entry.fault, flat_));
        const LaunchForm form = formOf(entry);
        const LaunchSize launch = completed(given, form.inFile);
        if (launch.global.empty() || (form.needsLocal && launch.local.empty()))
            askFor(entry, form, launch, entry.obstacle ? reasonOf(restored(*entry.obstacle, flat_)) : Message());
        const Grid grid = gridOf(*unit_, options_, entry, launch);

        auto origin = std::make_shared<OpenClOrigin>();
        const std::string definitions = definitionsOf(options_.defines);
        origin->source = definitions + (definitions.empty() ? "" : "#line 1\n") + flat_.withLineMarks();
        origin->fileBegin = definitions.size();
        if (unit_->language() == Language::OpenCl20)
            origin->buildOptions = {"-cl-std=CL2.0"};
        Result<Kernel> loops = lifted(*unit_, flat_, options_, entry, grid, *origin);
        if (!loops)
            origin->obstacle = reasonOf(loops.failure());
        if (!loops && launch.lengths.size() < form.memories.size())
            askFor(entry, form, launch, origin->obstacle);
        Kernel kernel = loops ? *std::move(loops) : unlifted(entry, grid, *origin);
        planLaunch(entry, grid, *origin);
        kernel.source.path = unit_->path();
        kernel.openCl = origin;
        if (isUnlifted(kernel)) {
            kernel.source.text = flat_.text();
            kernel.source.nest = rangeOf(entry);
            addNote(kernel, message("%1 runs only as it is written, since it cannot be lifted into loops. %2",
                                    kernel.name, origin->obstacle));
        }
        if (!grid.ownSizes.empty())
            addNote(kernel, message("The launch size names %1, which the kernel does not declare. Each is taken as a "
                                    "size.",
                                    listOf(grid.ownSizes)));
        if (options_.function.empty() && entries_.size() > 1)
            addNote(kernel, message("This is %1, of the file's kernels %2.", kernel.name, names()));
        return kernel;
    }

    std::vector<NestCandidate> candidates() const {
        std::vector<NestCandidate> found;
        for (const Entry& entry : entries_) {
            NestCandidate candidate{.function = entry.function->name, .range = rangeOf(entry)};
            LaunchSize launch = options_.launch;
            std::erase_if(launch.lengths, [&](const auto& length) { return entry.find(length.first) == nullptr; });
            const auto kernel = attempt([&] { return kernelOf(entry, launch); });
            if (entry.fault)
                candidate.obstacle = kernel.failure();
            else if (kernel && isUnlifted(*kernel))
                candidate.remark = message("Only as it is written. %1", kernel->openCl->obstacle);
            else if (entry.obstacle)
                candidate.remark = message("Given its launch size, and only as it is written. %1",
                                           reasonOf(restored(*entry.obstacle, flat_)));
            else if (!kernel)
                candidate.remark = message("Given its launch size.");
            found.push_back(std::move(candidate));
        }
        return found;
    }

private:
    /// Its failures get their places in the user's files.
    void inPlace(const std::function<void()>& work) const {
        try {
            work();
        } catch (const FailureError& error) {
            fail(restored(error.failure, flat_));
        }
    }

    std::string names() const {
        std::vector<std::string> all;
        std::ranges::transform(entries_, std::back_inserter(all),
                               [](const Entry& each) { return each.function->name; });
        return listOf(all);
    }

    SourceRange rangeOf(const Entry& entry) const {
        SourceRange range = unit_->rangeOf(entry.text);
        range.firstLine = flat_.originOf(range.firstLine).mainLine;
        range.lastLine = flat_.originOf(range.lastLine).mainLine;
        return range;
    }

    LaunchSize inFile(const Entry& entry) const {
        LaunchSize launch;
        inPlace([&] { launch = launchInFile(*unit_, entry, &entry == entries_.data() ? 0 : (&entry - 1)->text.end); });
        return launch;
    }

    Message reasonOf(const Failure& failure) const {
        const Location place = failure.location.value_or(Location());
        if (place.line == 0)
            return failure.message;
        return place.file == unit_->path() ? message("At line %1: %2", place.line, failure.message)
                                           : message("At line %1 of %2: %3", place.line, place.file, failure.message);
    }

    /// Asks for all that is missing at once. `obstacle` is empty unless the kernel is known not to lift.
    [[noreturn]] void askFor(const Entry& entry, const LaunchForm& form, const LaunchSize& launch,
                             const Message& obstacle) const {
        const auto blanks = [&](int count) { return listOf(std::vector<std::string>(count, "…")); };
        Message asked = message("%1 needs its launch size.", form.kernel);
        const auto add = [&](const Message& sentence) { asked = message("%1 %2", asked, sentence); };
        LaunchSize missing;
        if (launch.global.empty()) {
            missing.global = form.suggested.global.empty() ? blanks(form.axes) : form.suggested.global;
            add(form.suggested.global.empty()
                    ? message("The global size is missing (--global).")
                    : message("The global size is missing (--global); its guards suggest %1.", form.suggested.global));
        }
        if (form.needsLocal && launch.local.empty()) {
            missing.local = form.suggested.local.empty() ? blanks(form.axes) : form.suggested.local;
            add(message("It depends on its work-groups, whose size is missing (--local)."));
        }
        std::vector<std::string> pointers;
        for (const LaunchForm::Memory& memory : form.memories)
            if (!obstacle.empty() && !launch.lengths.contains(memory.name))
                missing.lengths[pointers.emplace_back(memory.name)] = blanks(memory.isImage ? 2 : 1);
        if (!pointers.empty())
            add(message("The number of elements behind %1 is missing (--length), as the kernel cannot be lifted into "
                        "loops that would tell. %2",
                        listOf(pointers), obstacle));
        add(message("A comment above the kernel can say it too: %1", launchComment(missing)));
        fail(restored({.message = asked,
                       .location = unit_->spanAt(entry.text.begin).location(),
                       .array = pointers.empty() ? "" : pointers[0]},
                      flat_));
    }

    const ReadOptions& options_;
    std::unique_ptr<Unit> unit_;
    LinedText flat_;
    Syntax syntax_;
    std::vector<Entry> entries_;
};

} // namespace

Kernel readOpenCl(const std::string& path, const std::string& text, const ReadOptions& options) {
    const OpenClFile file(path, text, options);
    return file.kernelOf(file.chosen(), options.launch);
}

std::vector<NestCandidate> listOpenCl(const std::string& path, const std::string& text, const ReadOptions& options) {
    return OpenClFile(path, text, options).candidates();
}

} // namespace frontend

bool isOpenClPath(const std::string& path) {
    const std::string suffix = lowerCase(std::filesystem::path(path).extension());
    return suffix == ".cl" || suffix == ".ocl" || suffix == ".opencl";
}

Result<LaunchForm> launchFormOf(const std::string& path, const std::string& text, const ReadOptions& options) {
    return attempt([&] {
        const frontend::OpenClFile file(path, text, options);
        return file.formOf(file.chosen());
    });
}

} // namespace loopscope
