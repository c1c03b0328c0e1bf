#include "runner/onednn/fusion.h"

#include "ir/result.h"

#include <algorithm>
#include <cfloat>
#include <cmath>

namespace loopscope::runner::onednn {
namespace {

using Kind = EpilogueStage::Kind;

/// An EpilogueStage whose scalar is known.
struct Stage {
    Kind kind = Kind::Multiply;
    double number = 1;
    std::optional<Tensor> tensor;
};

bool isLimit(const Stage& stage) {
    return stage.kind == Kind::AtLeast || stage.kind == Kind::AtMost;
}

class Fuser {
public:
    Fuser(Api& api, Operands& operands, const LibraryOperation& operation, const Order& order)
        : api_(api), operands_(operands), operation_(operation), order_(order), fusion_{api.attributes()} {}

    Fusion fuse(Phrasing phrasing) {
        setZeroPoint(DNNL_ARG_SRC, operation_.source.zeroPoint);
        setZeroPoint(DNNL_ARG_WEIGHTS, operation_.weights.zeroPoint);
        for (const EpilogueStage& stage : operation_.epilogue)
            stages_.push_back({stage.kind, operands_.valueOf(stage.scalar), stage.tensor});
        if (phrasing == Phrasing::Seeded)
            takeSeed();
        separateFactors();
        dropWhatStoringDoes();
        if (!scalesBeforeBias)
            takeBias();
        if (phrasing != Phrasing::PostOps)
            takeScales();
        if (scalesBeforeBias)
            takeBias();
        // oneDNN would call one more a lack of memory.
        constexpr std::size_t mostPostOps = 32;
        if (stages_.size() > mostPostOps)
            fail(Failure::Kind::Device, message("It fuses at most %1 operations after a sum.", mostPostOps));
        for (const Stage& stage : stages_)
            appendPostOp(stage);
        return fusion_;
    }

private:
    void setZeroPoint(int operand, const Expr& zeroPoint) {
        if (zeroPoint)
            api_.setZeroPoint(fusion_.attributes, operand, static_cast<std::int32_t>(operands_.valueOf(zeroPoint)));
    }

    bool isResult(const Stage& stage) const { return stage.tensor && stage.tensor->array == operation_.result.array; }

    /// Whether it has one value for each channel, or with `orOne` one for all.
    bool isPerChannel(const Tensor& tensor, bool orOne) const {
        Numbers extents(tensor.extents.size(), 1);
        const bool isOne = tensor.extents == extents;
        extents[operation_.channelAxis()] = operation_.result.extents[operation_.channelAxis()];
        return tensor.extents == extents || (orOne && isOne);
    }

    void takeSeed() {
        const auto whole = std::ranges::find_if(stages_, [&](const Stage& stage) {
            return stage.kind == Kind::Add && stage.tensor && !isPerChannel(*stage.tensor, true) &&
                   operands_.typeOf(*stage.tensor, Width::Narrow) == operands_.typeOf(operation_.result, Width::Narrow);
        });
        if (whole == stages_.end() || std::ranges::any_of(stages_, [&](const Stage& each) { return isResult(each); }))
            return;
        fusion_.seed = std::exchange(whole->tensor, operation_.result);
        // Strides of 0 broadcast it.
        fusion_.seed->extents = operation_.result.extents;
    }

    /// oneDNN scales only the result's earlier contents as it adds them, so `x + b * t` becomes `(x / b + t) * b`.
    void separateFactors() {
        std::vector<Stage> stages;
        const auto multiply = [&](double factor) {
            if (!stages.empty() && stages.back().kind == Kind::Multiply && !stages.back().tensor)
                stages.back().number *= factor;
            else if (factor != 1)
                stages.push_back({Kind::Multiply, factor});
        };
        for (const Stage& stage : stages_) {
            if (stage.kind == Kind::Add && stage.number == 0)
                continue;
            if (stage.kind == Kind::Multiply && !stage.tensor) {
                multiply(stage.number);
            } else if (stage.kind == Kind::Add && stage.tensor && !isResult(stage)) {
                multiply(1 / stage.number);
                stages.push_back({Kind::Add, 1, stage.tensor});
                multiply(stage.number);
            } else {
                stages.push_back(stage);
            }
        }
        stages_ = std::move(stages);
    }

    /// Storing an integer rounds and saturates. Whole numbers may be added before the rounding as well as after it.
    void dropWhatStoringDoes() {
        const Type type = operands_.typeOf(operation_.result, Width::Wide);
        if (isFloating(type))
            return;
        const auto [lowest, highest] = withType(type, []<class T>(T) {
            return std::pair<double, double>(std::numeric_limits<T>::lowest(), std::numeric_limits<T>::max());
        });
        bool added = false;
        for (std::size_t at = stages_.size(); at-- > 0;) {
            const Stage& stage = stages_[at];
            if (stage.tensor || stage.kind == Kind::Multiply || stage.number != std::trunc(stage.number))
                return;
            added = added || stage.kind == Kind::Add;
            const bool beyond = stage.kind == Kind::AtLeast ? stage.number <= lowest : stage.number >= highest;
            if (stage.kind == Kind::Round || (isLimit(stage) && beyond && !added))
                stages_.erase(stages_.begin() + static_cast<std::ptrdiff_t>(at));
        }
    }

    void takeBias() {
        const std::size_t axis = operation_.channelAxis();
        for (auto stage = stages_.begin(); stage != stages_.end() && stage->kind == Kind::Add; ++stage) {
            if (!stage->tensor || isResult(*stage) || !isPerChannel(*stage->tensor, false) ||
                stridesOf(*stage->tensor, plainOrder(order_.size()))[axis] != 1)
                continue;
            Tensor bias = *stage->tensor;
            if (operation_.kind != LibraryOperation::Kind::Matmul)
                bias = {bias.array, bias.offset, {bias.extents[axis]}, {1}};
            fusion_.bias = memoryOf(bias, plainOrder(bias.extents.size()));
            stages_.erase(stage);
            return;
        }
    }

    void takeScales() {
        const auto end = std::ranges::find_if(stages_, [&](const Stage& stage) {
            return stage.kind != Kind::Multiply || (stage.tensor && !isPerChannel(*stage.tensor, true));
        });
        if (end == stages_.begin())
            return;
        std::vector<float> scales{1};
        for (const Stage& stage : std::span(stages_.begin(), end)) {
            const std::vector<float> factors = stage.tensor
                                                   ? operands_.valuesOf(*stage.tensor, operation_.channelAxis())
                                                   : std::vector{static_cast<float>(stage.number)};
            scales.resize(std::max(scales.size(), factors.size()), float{scales[0]});
            for (std::size_t at = 0; at < scales.size(); ++at)
                scales[at] *= factors[at % factors.size()];
        }
        api_.setScales(fusion_.attributes, operation_, scales);
        stages_.erase(stages_.begin(), end);
    }

    Memory memoryOf(const Tensor& tensor, const Order& order) {
        return api_.memory(
            api_.strided(tensor.extents, stridesOf(tensor, order), operands_.typeOf(tensor, Width::Wide)),
            operands_.dataOf(tensor, Width::Wide));
    }

    void appendPostOp(const Stage& stage) {
        Attributes& attributes = fusion_.attributes;
        const auto number = static_cast<float>(stage.number);
        if (isResult(stage)) {
            fusion_.readsResult = true;
            return api_.appendSum(attributes, number);
        }
        if (stage.tensor) {
            const dnnl_alg_kind_t scaling = stage.kind == Kind::Divide ? dnnl_binary_div : dnnl_binary_mul;
            return api_.appendBinary(attributes, stage.kind == Kind::Add ? dnnl_binary_add : scaling,
                                     memoryOf(*stage.tensor, order_));
        }
        switch (stage.kind) {
        case Kind::Add: return api_.appendFunction(attributes, dnnl_eltwise_linear, 1, number);
        case Kind::AtMost: return api_.appendFunction(attributes, dnnl_eltwise_clip, -FLT_MAX, number);
        case Kind::AtLeast:
            return number == 0 ? api_.appendFunction(attributes, dnnl_eltwise_relu)
                               : api_.appendFunction(attributes, dnnl_eltwise_clip, number, FLT_MAX);
        case Kind::Round: return api_.appendFunction(attributes, dnnl_eltwise_round);
        default: return api_.appendFunction(attributes, dnnl_eltwise_linear, number);
        }
    }

    Api& api_;
    Operands& operands_;
    const LibraryOperation& operation_;
    const Order& order_;
    Fusion fusion_;
    std::vector<Stage> stages_;
};

} // namespace

Fusion fuse(Api& api, Operands& operands, const LibraryOperation& operation, const Order& order, Phrasing phrasing) {
    return Fuser(api, operands, operation, order).fuse(phrasing);
}

} // namespace loopscope::runner::onednn
