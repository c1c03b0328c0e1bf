#include "runner/onednn.h"

#include "ir/result.h"

#ifdef LOOPSCOPE_ONEDNN_FOLDER

#include "runner/amx_probe.h"
#include "runner/onednn/amx_use.h"
#include "runner/onednn/fusion.h"

#include <algorithm>
#include <fmt/format.h>

namespace loopscope::runner {
namespace onednn {
namespace {

using Kind = LibraryOperation::Kind;

/// One way to ask for the operation, and oneDNN's answer.
struct Offer {
    Width width = Width::Narrow;
    bool ownLayouts = true; ///< For the source and the result.
    Fusion fusion;
    dnnl_primitive_desc_t choice = nullptr;
    std::string name;

    /// Plain loops that are there to be right, and are no line to beat.
    bool isReference() const { return name.starts_with("ref") || name.find("+ref") != std::string::npos; }
};

/// As oneDNN spells it.
std::string typeName(Type type) {
    const std::string name(shortName(type));
    return name.starts_with('i') ? 's' + name.substr(1) : name;
}

/// oneDNN believes a processor that advertises AMX, and would crash where the instructions fault.
std::string safeCap(const std::string& asked) {
    return probeAmx().faults && (asked.empty() || asked.ends_with("amx")) ? "avx512_core_bf16" : asked;
}

class Call {
public:
    Call(const Job& job, const Arrays& arrays)
        : operation_(*job.library), api_(safeCap(operation_.isaCap)), operands_(api_, job, arrays),
          source_(wholeDepth(operation_.source, 1)), weights_(wholeDepth(operation_.weights, 2)), offer_(bestOffer()) {
        const Layouts chosen = api_.layoutsOf(offer_.choice);
        Arguments arguments = offer_.fusion.attributes.arguments;
        if (offer_.fusion.bias.handle != nullptr)
            arguments.push_back({DNNL_ARG_BIAS, offer_.fusion.bias.handle});
        const Memory source = operandIn(chosen.source, operation_.source, source_, 1, steps_);
        const Memory weights =
            operandIn(chosen.weights, operation_.weights, weights_, 2, reordersWeights() ? weightSteps_ : steps_);
        const Memory own = memoryOf(operation_.result);
        const Memory result = api_.areSame(own.layout, chosen.result) ? own : api_.memory(chosen.result);
        if (offer_.fusion.readsResult && offer_.fusion.seed)
            steps_.push_back(api_.reorder(memoryOf(*offer_.fusion.seed), result));
        else if (offer_.fusion.readsResult && result.handle != own.handle)
            steps_.push_back(api_.reorder(own, result));
        arguments.insert(
            arguments.end(),
            {{DNNL_ARG_SRC, source.handle}, {DNNL_ARG_WEIGHTS, weights.handle}, {DNNL_ARG_DST, result.handle}});
        steps_.push_back(api_.step(offer_.choice, arguments));
        if (result.handle != own.handle)
            steps_.push_back(api_.reorder(result, own));
        api_.run(weightSteps_);
    }

    static LibraryCall interfaceOf(const std::shared_ptr<Call>& self) {
        LibraryCall call{.facts = self->facts(), .notes = self->notes(), .saturatesPairs = self->saturatesPairs()};
        if (!self->weightSteps_.empty())
            call.reorderWeights = [self] { self->api_.run(self->weightSteps_); };
        call.resetResult = self->operands_.keep(self->operation_.result, self->offer_.width);
        call.fetchResult = [self] { self->operands_.fetch(self->operation_.result, self->offer_.width); };
        call.run = [self] { self->api_.run(self->steps_); };
        return call;
    }

private:
    bool isMatmul() const { return operation_.kind == Kind::Matmul; }
    Type askedType(const Tensor& tensor) const { return operands_.typeOf(tensor, Width::Narrow); }

    /// A plain f32 product gets its weights as the kernel does, unless the kernel too may prepare them.
    bool reordersWeights() const {
        return !isMatmul() || askedType(weights_) != Type::F32 || operation_.constantWeights;
    }

    /// Whether the slices must be copied side by side to become one long depth. That is axis `fromEnd`, from 1.
    bool needsGathering(const LibraryOperation::Operand& operand, std::size_t fromEnd) const {
        const std::size_t depth = operand.cells.extents.size() - fromEnd;
        return operation_.slices > 1 &&
               operand.sliceStride != operand.cells.extents[depth] * operand.cells.strides[depth];
    }

    /// The operand with all of its slices in its depth.
    Tensor wholeDepth(const LibraryOperation::Operand& operand, std::size_t fromEnd) const {
        Tensor whole = operand.cells;
        whole.extents[whole.extents.size() - fromEnd] *= operation_.slices;
        if (needsGathering(operand, fromEnd))
            whole.strides = denseStrides(whole.extents);
        return whole;
    }

    Order channelsLast() const {
        Order order = plainOrder(source_.extents.size());
        std::rotate(order.begin() + 1, order.begin() + 2, order.end());
        return order;
    }

    /// With one channel a tensor lies in both orders, so the source and the result decide together.
    bool isChannelsLast() const {
        return !isMatmul() && liesInOrder(source_, channelsLast()) && liesInOrder(operation_.result, channelsLast());
    }

    Order orderOf(const Tensor& tensor) const {
        Order order = plainOrder(tensor.extents.size());
        if (&tensor != &weights_ && isChannelsLast())
            return channelsLast();
        if (isMatmul() && !liesInOrder(tensor, order))
            std::swap(order.back(), order[order.size() - 2]);
        return order;
    }

    Layout layoutOf(const Tensor& tensor, Width width, bool own) {
        const Type type = operands_.typeOf(tensor, width);
        return own ? api_.strided(tensor.extents, stridesOf(tensor, orderOf(tensor)), type)
                   : api_.any(tensor.extents, type);
    }

    Offer ask(Width width, bool ownLayouts, Phrasing phrasing) {
        Offer offer{width, ownLayouts, fuse(api_, operands_, operation_, orderOf(operation_.result), phrasing)};
        offer.choice = api_.choose(operation_,
                                   {layoutOf(source_, width, ownLayouts),
                                    layoutOf(weights_, width, ownLayouts && !reordersWeights()),
                                    offer.fusion.bias.layout, layoutOf(operation_.result, width, ownLayouts)},
                                   offer.fusion.attributes);
        if (offer.choice != nullptr)
            offer.name = api_.nameOf(offer.choice);
        return offer;
    }

    /// The offer nearest to the kernel's own types and layouts that is more than a reference implementation.
    Offer bestOffer() {
        std::optional<Offer> reference;
        for (const Width width : {Width::Narrow, Width::Wide})
            for (const bool ownLayouts : {true, false})
                for (const Phrasing phrasing : {Phrasing::Scales, Phrasing::PostOps, Phrasing::Seeded}) {
                    Offer offer = ask(width, ownLayouts, phrasing);
                    if (offer.choice != nullptr && !offer.isReference())
                        return offer;
                    if (offer.choice != nullptr && !reference)
                        reference = std::move(offer);
                }
        if (!reference)
            fail(Failure::Kind::Device,
                 message("It has no %1 of this shape and epilogue.", operationText(Width::Narrow)));
        return *reference;
    }

    Memory memoryOf(const Tensor& tensor) {
        return api_.memory(layoutOf(tensor, offer_.width, true), operands_.dataOf(tensor, offer_.width));
    }

    Memory gathered(const LibraryOperation::Operand& operand, const Tensor& whole, std::size_t fromEnd,
                    std::vector<Step>& steps) {
        Tensor sliced = operand.cells;
        sliced.extents.insert(sliced.extents.end() - static_cast<std::ptrdiff_t>(fromEnd), operation_.slices);
        sliced.strides.insert(sliced.strides.end() - static_cast<std::ptrdiff_t>(fromEnd), operand.sliceStride);
        const Type type = operands_.typeOf(whole, offer_.width);
        void* data = api_.allocate(elementsOf(whole.extents) * bytesOf(type));
        steps.push_back(api_.reorder(
            memoryOf(sliced), api_.memory(api_.strided(sliced.extents, denseStrides(sliced.extents), type), data)));
        return api_.memory(layoutOf(whole, offer_.width, true), data);
    }

    /// Adds the steps that bring an operand into the layout that the primitive wants.
    Memory operandIn(Layout wanted, const LibraryOperation::Operand& operand, const Tensor& whole, std::size_t fromEnd,
                     std::vector<Step>& steps) {
        Memory memory = needsGathering(operand, fromEnd) ? gathered(operand, whole, fromEnd, steps) : memoryOf(whole);
        const auto reorderTo = [&](Layout layout) {
            const Memory next = api_.memory(layout);
            steps.push_back(api_.reorder(std::exchange(memory, next), next));
        };
        if (api_.areSame(memory.layout, wanted))
            return memory;
        // Packed 8-bit weights, which carry sums of their own, can be made only from a few layouts.
        if (!api_.canReorder(memory.layout, wanted))
            reorderTo(api_.strided(whole.extents, denseStrides(whole.extents), operands_.typeOf(whole, offer_.width)));
        reorderTo(wanted);
        return memory;
    }

    std::string operationText(Width width) const {
        const auto name = [&](const Tensor& tensor) { return typeName(operands_.typeOf(tensor, width)); };
        const char* convolution = operation_.kind == Kind::Convolution ? "convolution" : "deconvolution";
        return fmt::format("{} {} × {} → {}", isMatmul() ? "matmul" : convolution, name(source_), name(weights_),
                           name(operation_.result));
    }

    bool saturatesPairs() const {
        return bytesOf(askedType(source_)) == 1 && !api_.mayUse(dnnl_cpu_isa_avx512_core_vnni) &&
               !api_.mayUse(dnnl_cpu_isa_avx2_vnni);
    }

    /// The narrow type that oneDNN was given as f32, if any.
    std::optional<Type> widenedType() const {
        for (const Tensor* tensor : {&source_, &weights_, &operation_.result})
            if (offer_.width == Width::Wide && isNarrow(askedType(*tensor)))
                return askedType(*tensor);
        return {};
    }

    LibraryTime facts() const {
        const Message why = whyNoAmx({.implementation = offer_.name,
                                      .whyNotOnMachine = probeAmx().whyNot,
                                      .isaCap = operation_.isaCap,
                                      .libraryMayUseAmx = api_.mayUse(dnnl_cpu_isa_avx512_core_amx),
                                      .asked = askedType(source_),
                                      .ran = operands_.typeOf(source_, offer_.width),
                                      .channelsFirst = !isMatmul() && offer_.ownLayouts && !isChannelsLast()});
        const std::optional<Type> widened = widenedType();
        return {.implementation = api_.version() + " " + offer_.name,
                .operation = operationText(offer_.width) + (widened ? " (for " + typeName(*widened) + ")" : ""),
                .usesAmx = why.empty(),
                .whyNoAmx = why,
                .isaCap = operation_.isaCap};
    }

    std::vector<Message> notes() const {
        std::vector<Message> notes;
        if (widenedType())
            notes.push_back(message("oneDNN has no fast %1 on the instructions that it may use here, so its line is "
                                    "that of f32 on the same values.",
                                    operationText(Width::Narrow)));
        if (offer_.isReference())
            notes.push_back(message("oneDNN has only its reference implementation for this, which is not made for "
                                    "speed."));
        if (!offer_.ownLayouts)
            notes.push_back(message("oneDNN has no fast implementation for the layouts of %1 and %2, so its time "
                                    "includes reordering them.",
                                    source_.array, operation_.result.array));
        if (needsGathering(operation_.source, 1) || (needsGathering(operation_.weights, 2) && !reordersWeights()))
            notes.push_back(message("oneDNN cannot sum over a batch, so its time includes copying the batch into one "
                                    "matrix."));
        if (offer_.fusion.seed)
            notes.push_back(message("oneDNN's time includes copying %1 into the result.", offer_.fusion.seed->array));
        if (!weightSteps_.empty() && !operation_.constantWeights)
            notes.push_back(message("oneDNN's time leaves out its reordering of %1, while the kernel's includes any "
                                    "packing. The step “constant %1” sets that apart too.",
                                    weights_.array));
        return notes;
    }

    const LibraryOperation& operation_;
    Api api_;
    Operands operands_;
    Tensor source_, weights_;
    Offer offer_;
    std::vector<Step> weightSteps_;
    std::vector<Step> steps_;
};

} // namespace
} // namespace onednn

LibraryCall prepareOneDnn(const Job& job, const Arrays& arrays) {
    return onednn::Call::interfaceOf(std::make_shared<onednn::Call>(job, arrays));
}

} // namespace loopscope::runner

#else

namespace loopscope::runner {

LibraryCall prepareOneDnn(const Job&, const Arrays&) {
    fail(Failure::Kind::Device, message("Loopscope was built without it; install libdnnl-dev and build again."));
}

} // namespace loopscope::runner

#endif
