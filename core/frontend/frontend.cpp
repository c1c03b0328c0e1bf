#include "frontend/frontend.h"

#include "frontend/assemble.h"
#include "frontend/unit.h"

#include <algorithm>

namespace loopscope {
namespace {

using namespace frontend;

/// A file that compiles, and the nests in it.
class ParsedFile {
public:
    ParsedFile(const std::string& path, const std::string& text, const ReadOptions& options)
        : options_(options), unit_(std::make_unique<Unit>(path, text, options)) {
        if (const std::vector<Failure> errors = unit_->errors(); !errors.empty())
            fail(errors.front());
        syntax_ = readSyntax(*unit_);
        regions_ = findRegions(*unit_, syntax_);
    }

    Kernel chosenKernel() const {
        const std::string& wanted = options_.function;
        const auto best = std::ranges::find_if(regions_, [&](const Region& region) { return wanted.empty() || region.function->name == wanted; });
        if (best == regions_.end())
            fail({.message = whyNoNest(), .location = Location{.file = unit_->path()}});
        Result<Kernel> kernel = kernelOf(*best);
        // Another function's nest is a fair choice only if it is as deep; a loop that fills the arrays is not.
        for (auto other = best + 1; !kernel && wanted.empty() && !best->marked && other != regions_.end(); ++other)
            if (other->function != best->function && other->computes() && other->depth() >= best->depth())
                if (Result<Kernel> second = kernelOf(*other))
                    kernel = std::move(second);
        return *std::move(kernel);
    }

    std::vector<NestCandidate> candidates() const {
        std::vector<NestCandidate> found;
        for (const Region& region : regions_) {
            if (std::ranges::count(found, region.function->name, &NestCandidate::function) > 0)
                continue;
            const Result<Kernel> kernel = kernelOf(region);
            const Span span = region.statements().empty() ? region.function->span : unit_->wholeStatement(region.code().span);
            found.push_back({region.function->name, kernel ? kernel->source.nest : unit_->rangeOf(span),
                             kernel ? std::nullopt : std::optional(kernel.failure())});
        }
        std::ranges::sort(found, {}, [](const NestCandidate& candidate) { return candidate.range.begin; });
        return found;
    }

private:
    /// The statements around the loops are taken along only if they can be.
    Result<Kernel> kernelOf(const Region& region) const {
        const auto assemble = [&](const Region& part) { return attempt([&] { return assembleKernel(*unit_, syntax_, part, options_); }); };
        Result<Kernel> kernel = assemble(region);
        if (const Region loops = region.loopsOnly(); !kernel && !region.marked && loops.statements().size() < region.statements().size())
            kernel = assemble(loops);
        if (kernel || kernel.failure().location)
            return kernel;
        Failure failure = kernel.failure();
        failure.location = region.code().span.location();
        failure.kind = failure.kind == Failure::Kind::Internal ? failure.kind : Failure::Kind::Input;
        return failure;
    }

    Message whyNoNest() const {
        if (regions_.empty())
            return message("The file has no function with a loop.");
        std::set<std::string> names;
        for (const Region& region : regions_)
            names.insert(region.function->name);
        std::string list;
        for (const std::string& name : names)
            list += (list.empty() ? "" : ", ") + name;
        return message("There is no function %1 with a loop. These have loops: %2.", options_.function, list);
    }

    const ReadOptions& options_;
    std::unique_ptr<Unit> unit_;
    Syntax syntax_;
    std::vector<Region> regions_;
};

} // namespace

Result<std::shared_ptr<const Kernel>> readKernel(const std::string& path, const std::string& text, const ReadOptions& options) {
    return attempt([&] { return std::make_shared<const Kernel>(ParsedFile(path, text, options).chosenKernel()); });
}

std::vector<NestCandidate> listNests(const std::string& path, const std::string& text, const ReadOptions& options) {
    auto candidates = attempt([&] { return ParsedFile(path, text, options).candidates(); });
    return candidates ? *std::move(candidates) : std::vector<NestCandidate>();
}

} // namespace loopscope
