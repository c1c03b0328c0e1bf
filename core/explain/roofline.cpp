#include "explain/roofline.h"

#include "explain/product_words.h"

namespace loopscope {

std::optional<double> RooflinePoint::intensity(std::size_t bandwidth) const {
    return traffic[bandwidth] > 0 && flops > 0 ? std::optional(flops / traffic[bandwidth]) : std::nullopt;
}

Result<RooflinePoint> rooflinePointOf(const Measurement& measured, const Simulation* simulation) {
    const auto none = [](Message why) { return Failure{.message = std::move(why)}; };
    if (!measured.timing)
        return none(message("It has no time."));
    for (const auto& [product, ran, whyNot] : measured.products) {
        // AVX2 widens bf16 and multiplies floats, which is what the roof measures.
        if (ran != ProductUse::Ran::Hardware ||
            (product.instructions == InstructionSet::Avx2 && isFloating(product.rowType)))
            continue;
        const Message apart = message("These roofs do not apply to %1.", product.instruction());
        return none(measured.peak ? message("%1 It reaches %2.", apart, peakText(*measured.peak)) : apart);
    }
    RooflinePoint point{.flops = measured.flops.value_or(0), .seconds = measured.timing->median};
    if (measured.device.kind == Device::Kind::Cpu) {
        if (simulation == nullptr)
            return none(message("Its traffic cannot be modelled."));
        point.traffic = {simulation->bytes};
        for (const LevelMisses& level : simulation->levels)
            point.traffic.push_back(level.repeatedMisses() * level.cache.lineBytes);
        return point;
    }
    point.traffic = {0};
    for (const DispatchTime& dispatch : measured.dispatches) {
        if (!dispatch.converts && !dispatch.trafficBytes)
            return none(message("Its traffic cannot be modelled."));
        point.traffic[0] += dispatch.converts ? 0 : static_cast<double>(*dispatch.trafficBytes);
    }
    return point;
}

Bound boundOf(const RooflinePoint& point, const Roofs& roofs) {
    Bound bound{.share = point.rate() / roofs.flopsPerSecond};
    for (std::size_t at = 0; at < roofs.bandwidths.size(); ++at)
        if (const double share = point.traffic[at] / point.seconds / roofs.bandwidths[at].bytesPerSecond;
            share > bound.share)
            bound = {at, share};
    return bound;
}

Message boundText(const RooflinePoint& point, const Roofs& roofs) {
    const Bound bound = boundOf(point, roofs);
    if (!bound.bandwidth)
        return message("%1 of the arithmetic roof", percentText(bound.share));
    const Message& name = roofs.bandwidths[*bound.bandwidth].name;
    constexpr double withinNoise = 1.1;
    return bound.share > withinNoise ? message("above the %1 roof, so it has less traffic there than modelled", name)
                                     : message("%1 of the %2 roof", percentText(bound.share), name);
}

std::size_t tellingBandwidthOf(const std::vector<RooflinePoint>& points, const Roofs& roofs) {
    std::size_t telling = 0;
    double longest = 0;
    for (const RooflinePoint& point : points)
        for (std::size_t at = 0; at < roofs.bandwidths.size(); ++at)
            if (const double seconds = point.traffic[at] / roofs.bandwidths[at].bytesPerSecond; seconds > longest) {
                telling = at;
                longest = seconds;
            }
    return telling;
}

} // namespace loopscope
