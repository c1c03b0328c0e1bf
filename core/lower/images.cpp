#include "lower/images.h"

#include "analysis/ranges.h"
#include "lower/entry_points.h"
#include "lower/images_access.h"
#include "lower/precision.h"
#include "lower/widen.h"

#include <algorithm>
#include <utility>

namespace loopscope {
namespace {

using EntryPoint = DeviceCode::EntryPoint;

/// Moves one buffer, the caller's or a scratch one, into an image.
class Mover {
public:
    Mover(const Program& program, DeviceCode& code, const Variable& array, const ImageShape& shape)
        : program_(program), code_(code), array_(array), shape_(shape), buffer_(shape.buffer().name),
          image_(counterOf(buffer_) + "_image@" + buffer_), next_(counterOf(buffer_) + "_next@" + buffer_) {
        if (array.role == Variable::Role::Array)
            cells_ = touchedCells(programOf(program.kernel).body, array.name);
        for (const EntryPoint& entry : code.entryPoints) {
            const MemoryUse use = useOf(entry.body, buffer_);
            if (!entry.dispatch.converts && (use.read || use.written))
                (use.written ? writers_ : readers_).insert(entry.dispatch.kernel);
        }
    }

    bool isUsed() const { return !readers_.empty() || !writers_.empty(); }

    /// False if the array is still written in its buffer.
    bool run() {
        const bool inTexels = !writers_.empty() && writeTexels();
        if (!inTexels) {
            bool stale = true;
            packWhereStale(code_.plan.launches, stale);
        }
        if (inTexels || !readers_.empty())
            code_.plan.images.push_back(shape_.image(image_));
        for (const std::string& reader : readers_) {
            Block& body = entry(reader).body;
            changeCells(body, shape_, [&](const Expr& cell, bool, const Surroundings& around) {
                return readFromImage(shape_, image_, cell, around);
            });
            body = withSharedTexels(std::move(body), image_);
        }
        if (!writers_.empty() && !inTexels)
            code_.notes.push_back(message(
                "%1 A texel is written whole, so each work-item needs a few aligned groups of four cells to itself, "
                "and here it has not.",
                readers_.empty() ? message("%1 stays in a buffer.", array_.name)
                                 : message("%1 is written in a buffer, and converted for the dispatches that only "
                                           "read it.",
                                           array_.name)));
        return inTexels || writers_.empty();
    }

private:
    EntryPoint& entry(const std::string& name) {
        return *std::ranges::find_if(code_.entryPoints,
                                     [&](const EntryPoint& each) { return each.dispatch.kernel == name; });
    }

    static bool launches(const Launch& launch, const std::set<std::string>& entries) {
        return launch.dispatch
                   ? entries.contains(launch.dispatch->kernel)
                   : std::ranges::any_of(launch.body, [&](const Launch& inner) { return launches(inner, entries); });
    }

    Launch add(EntryPoint made, const std::string& what) {
        const std::string stem = what + "_" + array_.name;
        std::string& name = made.dispatch.kernel = stem;
        const auto hasName = [&](const EntryPoint& other) { return other.dispatch.kernel == name; };
        for (int number = 2; std::ranges::any_of(code_.entryPoints, hasName); ++number)
            name = stem + "_" + std::to_string(number);
        code_.entryPoints.push_back(std::move(made));
        return {.dispatch = code_.entryPoints.back().dispatch};
    }

    /// Moves each texel at once where all its cells are among `cells`, and else by `partly` with their conditions.
    Launch conversion(const std::string& what, const Expr& cells,
                      const std::function<Code(const std::vector<Expr>& position, const Expr& vector)>& wholly,
                      const std::function<Block(const std::vector<Expr>& position, const std::vector<Expr>& lanes,
                                                const std::vector<Expr>& tests)>& partly) {
        const Declare& buffer = shape_.buffer();
        return add(shape_.overTexels([&](const std::vector<Expr>& position) {
            std::vector<Expr> lanes;
            std::vector<Expr> tests;
            for (int lane = 0; lane < channels; ++lane) {
                std::vector<Expr> cell = position;
                cell.back() = cell.back() * channels + lane;
                Substitution subscripts;
                for (std::size_t axis = 0; axis < cell.size(); ++axis)
                    subscripts[cellName(axis)] = cell[axis];
                lanes.push_back(element(buffer_, buffer.type, cell));
                tests.push_back(
                    allOf({compare(Op::Lt, cell.back(), buffer.extents.back()), substitute(cells, subscripts)}));
            }
            ExprNode vector = *lanes.front();
            vector.lanes = channels;
            const Expr whole = constantOf(cells) == 1 ? tests.back() : allOf(tests);
            return Block{Code{If{whole}, {wholly(position, vector)}, partly(position, lanes, tests)}};
        }),
                   what);
    }

    /// A copy has room for all cells. In the caller's array, only some may exist or be changed.
    Expr conditionOn(const poly::Set& cells) const {
        if (buffer_ != array_.name)
            return integer(1);
        std::vector<Expr> within = conjunctsOf(cellIsWithin(shape_.buffer().extents));
        std::erase_if(within, [](const Expr& test) { return !isQuasiAffine(test); });
        return poly::conditionOf(cells, assumedSizes(program_) & poly::setOf(within));
    }

    Launch pack() {
        // Drivers may round otherwise as they write a narrow channel.
        const auto value = [&](const Expr& cell) { return castTo(castTo(cell, shape_.channel()), shape_.valueType()); };
        return conversion(
            "pack", array_.extentInferred ? conditionOn(cells_.read) : integer(1),
            [&](const auto& position, const Expr& vector) {
                return assign(shape_.texel(image_, position), value(vector));
            },
            [&](const auto& position, const auto& lanes, const auto& tests) {
                const Expr zero = castTo(integer(0, Type::I32), shape_.valueType());
                ExprNode gather{.op = Op::Gather, .type = zero->type, .lanes = channels};
                for (int lane = 0; lane < channels; ++lane)
                    gather.operands.push_back(select(tests[lane], value(lanes[lane]), zero));
                return Block{assign(shape_.texel(image_, position), gather)};
            });
    }

    Launch unpack(const std::string& image) {
        return conversion(
            "unpack", conditionOn(cells_.written),
            [&](const auto& position, const Expr& vector) {
                return assign(vector, castTo(shape_.texel(image, position), vector->type));
            },
            [&](const auto& position, const auto& lanes, const auto& tests) {
                Block block;
                for (int lane = 0; lane < channels; ++lane) {
                    const Expr value = laneOf(shape_.texel(image, position), integer(lane));
                    block.push_back({If{tests[lane]}, {assign(lanes[lane], castTo(value, lanes[lane]->type))}});
                }
                return block;
            });
    }

    /// `stale`: the buffer has changed since the image was filled.
    void packWhereStale(std::vector<Launch>& list, bool& stale) {
        for (auto launch = list.begin(); launch != list.end(); ++launch) {
            if (launches(*launch, writers_)) {
                stale = true;
                packWhereStale(launch->body, stale);
                stale = true;
            } else if (launches(*launch, readers_) && std::exchange(stale, false)) {
                launch = list.insert(launch, pack()) + 1;
            }
        }
    }

    static void insertAfter(std::vector<Launch>& list, const std::string& name, const Launch& added) {
        for (auto launch = list.begin(); launch != list.end(); ++launch) {
            insertAfter(launch->body, name, added);
            if (launch->dispatch && launch->dispatch->kernel == name)
                launch = list.insert(launch + 1, added);
        }
    }

    /// Has all writers write texels, or changes nothing.
    bool writeTexels() {
        std::vector<Launch>& list = code_.plan.launches;
        const auto usesArray = [&](const Launch& each) { return launches(each, readers_) || launches(each, writers_); };
        const auto isLoneWriter = [&](const Launch& each) {
            return writers_.size() == 1 && each.dispatch && launches(each, writers_);
        };
        const bool hasFirstValues = !poly::isEmpty(cells_.read);
        const bool keepsOldCells = hasFirstValues || std::ranges::none_of(list, isLoneWriter);
        std::map<std::string, TexelWriter> made;
        for (const std::string& name : writers_) {
            std::optional<TexelWriter> writer = writerOf(entry(name), shape_, image_, next_, keepsOldCells);
            if (!writer)
                return false;
            if (!writer->readsImage)
                writer->body = writerOf(entry(name), shape_, next_, image_, false)->body;
            made[name] = *std::move(writer);
        }

        const bool twoImages = made.begin()->second.readsImage;
        const bool endsInNext = twoImages && isLoneWriter(*std::find_if(list.rbegin(), list.rend(), usesArray));
        if (array_.role == Variable::Role::Array)
            list.insert(std::find_if(list.rbegin(), list.rend(), usesArray).base(),
                        unpack(endsInNext ? next_ : image_));
        if (hasFirstValues)
            list.insert(std::ranges::find_if(list, usesArray), pack());
        for (auto& [name, writer] : made) {
            entry(name).body = withSharedTexels(std::move(writer.body), image_);
            const Launch::Dispatch grid = entry(name).dispatch;
            if (twoImages && !endsInNext)
                insertAfter(list, name,
                            add({.dispatch = {.groups = grid.groups,
                                              .groupSize = grid.groupSize,
                                              .converts = true,
                                              .parameters = grid.parameters},
                                 .body = std::move(writer.copyBack)},
                                "update"));
        }
        if (twoImages) {
            code_.plan.images.push_back(shape_.image(next_));
            code_.notes.push_back(
                endsInNext ? message("%1 is read from one image and written to a second.", array_.name)
                           : message("%1 is read from one image and written to a second. What each dispatch wrote is "
                                     "then copied to the first, which counts as conversion.",
                                     array_.name));
        }
        return true;
    }

    const Program& program_;
    DeviceCode& code_;
    const Variable& array_;
    const ImageShape& shape_;
    std::string buffer_;
    std::string image_;
    std::string next_;              ///< What a dispatch writes while it reads `image_`.
    TouchedCells cells_;            ///< Of the caller's array; none for a temporary.
    std::set<std::string> readers_; ///< The entry points that only read it.
    std::set<std::string> writers_;
};

/// The buffers in which the nest finds the array.
std::vector<Declare> buffersOf(const Program& program, const DeviceCode& code, const Variable& array) {
    std::vector<Declare> buffers;
    if (array.role == Variable::Role::Array)
        buffers.push_back({array.name, array.declaredType(), array.extents});
    for (const Declare& scratch : code.scratch)
        if (scratch.source == array.name && !scratch.extents.empty())
            buffers.push_back(scratch);
    Substitution fixed;
    for (const auto& [size, value] : program.fixedSizes)
        fixed[size] = integer(value);
    for (Declare& buffer : buffers)
        for (Expr& extent : buffer.extents)
            extent = simplify(substitute(extent, fixed));
    return buffers;
}

void dropUnusedScratch(DeviceCode& code) {
    const auto isUnused = [&](const auto& scratch) {
        return std::ranges::none_of(code.entryPoints, [&](const EntryPoint& entry) {
            return std::ranges::count(entry.dispatch.parameters, scratch.name, &Launch::Parameter::name) > 0;
        });
    };
    std::erase_if(code.scratch, isUnused);
    std::erase_if(code.plan.scratch, isUnused);
}

} // namespace

std::set<std::string> moveToImages(const Program& program, DeviceCode& code) {
    std::set<std::string> writtenInBuffers;
    for (const auto& [name, storage] : program.storages) {
        if (storage != Storage::Image)
            continue;
        const Variable& array = *program.kernel->find(name);
        const auto narrowed = program.precisions.find(name);
        bool used = false;
        for (const Declare& buffer : buffersOf(program, code, array)) {
            const ImageShape shape(buffer, narrowed == program.precisions.end() ? array.type : narrowed->second);
            Mover mover(program, code, array, shape);
            used = used || mover.isUsed();
            if (mover.isUsed() && !mover.run())
                writtenInBuffers.insert(name);
        }
        if (!used)
            code.notes.push_back(message("%1 needs no image, as it never leaves a work-item or its group.", name));
    }
    if (code.plan.images.empty())
        return writtenInBuffers;
    code.plan.needs.insert(Feature::Images);
    for (EntryPoint& entry : code.entryPoints)
        updateParameters(*program.kernel, code, entry);
    dropUnusedScratch(code);
    updatePlan(code);
    return writtenInBuffers;
}

} // namespace loopscope
