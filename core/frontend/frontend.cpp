#include "frontend/frontend.h"

#include "frontend/assemble.h"
#include "frontend/completion.h"
#include "frontend/opencl/reader.h"
#include "frontend/opencl_file.h"

#include <algorithm>

namespace loopscope {
namespace {

using namespace frontend;

/// A file that compiles, and the nests in it.
class ParsedFile {
public:
    ParsedFile(const std::string& path, const std::string& text, const ReadOptions& options)
        : options_(options), unit_(std::make_unique<Unit>(path, text, options)) {
        if (!unit_->errors().empty())
            completion_ = completionOf(*unit_, options);
        if (completion_)
            unit_ = std::make_unique<Unit>(path, completion_->text, options);
        if (const std::vector<Failure> errors = unit_->errors(); !errors.empty())
            fail(restored(errors.front()));
        syntax_ = readSyntax(*unit_);
        regions_ = findRegions(*unit_, syntax_);
    }

    Kernel chosenKernel() const {
        const std::string& wanted = options_.function;
        const auto best = std::ranges::find_if(
            regions_, [&](const Region& region) { return wanted.empty() || nameOf(region) == wanted; });
        if (best == regions_.end())
            fail({.message = whyNoNest(), .location = Location{.file = unit_->path()}});
        Result<Kernel> kernel = kernelOf(*best);
        if (kernel)
            noteLoopAround(*kernel, *best);
        // Another function's nest is a fair choice only if it is as deep; a loop that fills the arrays is not.
        for (auto other = best + 1; !kernel && wanted.empty() && !best->marked && other != regions_.end(); ++other) {
            if (other->function == best->function || !other->computes() || other->depth() < best->depth())
                continue;
            if (Result<Kernel> second = kernelOf(*other)) {
                addNote(*second, message("This is the nest of %1, as that of %2 cannot be read. %3", second->name,
                                         best->function->name, reasonOf(kernel.failure())));
                noteLoopAround(*second, *other);
                kernel = std::move(second);
            }
        }
        return *std::move(kernel);
    }

    std::vector<NestCandidate> candidates() const {
        std::vector<NestCandidate> found;
        for (const Region& region : regions_) {
            const std::string name = nameOf(region);
            if (name.empty())
                continue;
            const Result<Kernel> kernel = kernelOf(region);
            SourceRange range = unit_->rangeOf(region.statements().empty() ? region.function->span
                                                                           : unit_->wholeStatement(region.code().span));
            if (completion_)
                completion_->restore(range);
            found.push_back(
                {name, kernel ? kernel->source.nest : range, kernel ? std::nullopt : std::optional(kernel.failure())});
        }
        std::ranges::sort(found, {}, [](const NestCandidate& candidate) { return candidate.range.begin; });
        return found;
    }

private:
    /// Empty for a loop that only fills or prints arrays, beside a better one.
    std::string nameOf(const Region& region) const {
        const auto best = std::ranges::find(regions_, region.function, &Region::function);
        if (&*best == &region)
            return region.function->name;
        const auto isListed = [&](const Region& other) {
            return other.function == region.function && &other != &*best && !other.obstacle &&
                   (other.marked || other.computes());
        };
        if (!isListed(region))
            return "";
        const auto earlier = std::ranges::count_if(regions_, [&](const Region& other) {
            return isListed(other) && other.statements().front().span.begin < region.statements().front().span.begin;
        });
        return region.function->name + "@" + std::to_string(earlier + 2);
    }

    /// The statements and the lesser loops around the deepest are taken along only if they can be.
    Result<Kernel> kernelOf(const Region& region) const {
        Result<Kernel> kernel = assemble(region);
        if (!kernel && !region.marked) {
            const Region loops = region.loopsOnly();
            if (loops.statements().size() < region.statements().size())
                kernel = assemble(loops);
            for (const Region& part : loops.statements().size() > 1 ? loops.deepestLoops() : std::vector<Region>()) {
                if (kernel)
                    break;
                if (Result<Kernel> lesser = assemble(part)) {
                    addNote(*lesser,
                            message("The loops next to this nest are left out. %1", reasonOf(kernel.failure())));
                    kernel = std::move(lesser);
                }
            }
        }
        if (kernel) {
            kernel->name = nameOf(region).empty() ? kernel->name : nameOf(region);
            restore(*kernel);
        }
        return kernel;
    }

    /// A failure has a place in the user's file.
    Result<Kernel> assemble(const Region& region) const {
        Result<Kernel> kernel = attempt([&] { return assembleKernel(*unit_, syntax_, region, options_); });
        if (kernel)
            return kernel;
        Failure failure = kernel.failure();
        if (!failure.location)
            failure.location = region.code().span.location();
        if (failure.kind == Failure::Kind::Refused) {
            failure.kind = Failure::Kind::Input;
            failure.message = message("The bounds and conditions of this loop nest are too intricate to analyse: %1.",
                                      failure.message);
        }
        return restored(failure);
    }

    /// Reading the outer loop tells what is in its way.
    void noteLoopAround(Kernel& kernel, const Region& region) const {
        const std::optional<Region> outer = region.marked ? std::nullopt : region.loopAround();
        if (!outer)
            return;
        const Node& loop = outer->statements().front();
        const Message place = placeOf(restored({.location = loop.span.location()}));
        const Variables counters = loop.kind == Node::Kind::For ? changedIn(loop[2]) : Variables();
        const Message which = counters.size() == 1 ? message("The loop %1 at %2", (*counters.begin())->name, place)
                                                   : message("The loop at %1", place);
        const Result<Kernel> whole = assemble(*outer);
        const Message why = whole ? message("It only repeats the nest.") : reasonOf(whole.failure());
        addNote(kernel, outer->loopAround()
                            ? message("%1 is left out, as are those around it; the nest lies inside. %2", which, why)
                            : message("%1 is left out; the nest lies inside it. %2", which, why));
    }

    static void addNote(Kernel& kernel, const Message& note) {
        kernel.note = kernel.note.empty() ? note : message("%1 %2", kernel.note, note);
    }

    Message placeOf(const Failure& failure) const {
        const Location place = failure.location.value_or(Location());
        return place.file == unit_->path() ? message("line %1, column %2", place.line, place.column)
                                           : message("line %1, column %2 of %3", place.line, place.column, place.file);
    }

    Message reasonOf(const Failure& failure) const { return message("At %1: %2", placeOf(failure), failure.message); }

    void restore(Kernel& kernel) const {
        if (!completion_)
            return;
        kernel.source.isCompleted = true;
        completion_->restore(kernel.source.nest);
        for (SourceLoop& loop : kernel.loops)
            completion_->restore(loop.range);
        for (Statement& statement : kernel.statements)
            completion_->restore(statement.range);
    }

    Failure restored(Failure failure) const {
        if (completion_)
            completion_->restore(failure, unit_->path());
        return failure;
    }

    Message whyNoNest() const {
        if (regions_.empty())
            return message("The file has no function with a loop.");
        std::set<std::string> names;
        for (const Region& region : regions_)
            names.insert(nameOf(region));
        names.erase("");
        std::string list;
        for (const std::string& name : names)
            list += (list.empty() ? "" : ", ") + name;
        return message("There is no function %1 with a loop. These have loops: %2.", options_.function, list);
    }

    const ReadOptions& options_;
    std::unique_ptr<Unit> unit_;
    std::optional<Completion> completion_;
    Syntax syntax_;
    std::vector<Region> regions_;
};

} // namespace

Result<std::shared_ptr<const Kernel>> readKernel(const std::string& path, const std::string& text,
                                                 const ReadOptions& options) {
    return attempt([&] {
        return std::make_shared<const Kernel>(isOpenClPath(path) ? readOpenCl(path, text, options)
                                                                 : ParsedFile(path, text, options).chosenKernel());
    });
}

std::vector<NestCandidate> listNests(const std::string& path, const std::string& text, const ReadOptions& options) {
    auto candidates = attempt([&] {
        return isOpenClPath(path) ? listOpenCl(path, text, options) : ParsedFile(path, text, options).candidates();
    });
    return candidates ? *std::move(candidates) : std::vector<NestCandidate>();
}

} // namespace loopscope
