#include "explain/product_words.h"

#include "cache/figures.h"

#include <fmt/format.h>

#include <algorithm>

namespace loopscope {
namespace {

bool hasMark(const Program& program, bool onlyAmx) {
    return std::ranges::any_of(loopsOf(program.body), [&](const Placed& placed) {
        const auto& mark = placed.node->loop->product;
        return mark && (!onlyAmx || mark->isAmx());
    });
}

} // namespace

bool hasProducts(const Program& program) {
    return hasMark(program, false);
}

bool hasAmx(const Program& program) {
    return hasMark(program, true);
}

bool isAmxDevice(const Device& device) {
    return device.ownId() == "amx";
}

std::vector<std::string> namesOf(const DotSupport& dots) {
    std::vector<std::string> names;
    if (dots.avx512Vnni)
        names.emplace_back("AVX-512 VNNI");
    if (dots.avx512Bf16)
        names.emplace_back("AVX-512 BF16");
    if (dots.avxVnni)
        names.emplace_back("AVX-VNNI");
    return names;
}

Message badgeOf(const ProductUse& use) {
    const std::string unit = use.product.instructions == InstructionSet::Amx ? "AMX" : use.product.name();
    switch (use.ran) {
    case ProductUse::Ran::Hardware: return message("%1 ran", unit);
    case ProductUse::Ran::Model: return message("%1 emulated", unit);
    case ProductUse::Ran::Fallback:
    case ProductUse::Ran::Never: break;
    }
    return message("%1 did not run", unit);
}

Message badgesOf(const Measurement& measured) {
    Message all;
    std::set<std::string> said;
    for (const ProductUse& use : measured.products)
        if (const Message badge = badgeOf(use); said.insert(badge.text()).second)
            all = all.empty() ? badge : message("%1, %2", all, badge);
    return all;
}

bool tookFallback(const Measurement& measured) {
    return std::ranges::count(measured.products, ProductUse::Ran::Fallback, &ProductUse::ran) > 0;
}

Message storyOf(const ProductUse& use) {
    Message what;
    switch (use.ran) {
    case ProductUse::Ran::Hardware: return message("The hardware executed %1.", use.product.instruction());
    case ProductUse::Ran::Never: return message("The nest is not reached at these sizes.");
    case ProductUse::Ran::Model: what = message("A software model stood in for %1", use.product.instruction()); break;
    case ProductUse::Ran::Fallback: what = message("The code took its fallback in plain loops"); break;
    }
    return use.whyNot.empty() ? message("%1.", what) : message("%1, because %2.", what, use.whyNot);
}

Message instructionText(const BlockProduct& product) {
    const auto name = [](Type type) { return std::string(shortName(type)); };
    return message("%1 (%2): %3 × %4 → %5, in blocks of %6 × %7 sums", product.instruction(), product.name(),
                   name(product.rowType), name(product.columnType), name(product.sumType()), product.rows(),
                   product.columns());
}

RegisterUse registerUseOf(const BlockProduct& product) {
    RegisterUse use{.sums = product.rowRegisters * product.columnRegisters,
                    .rowOperand = product.instructions == InstructionSet::Amx ? product.rowRegisters : 1,
                    .columnOperand = product.columnRegisters,
                    .free = product.registersAvailable() - product.registersUsed()};
    use.products = product.registersUsed() - use.sums - use.rowOperand - use.columnOperand;
    return use;
}

Message registersText(const BlockProduct& product) {
    const RegisterUse use = registerUseOf(product);
    Message uses = message("%1 for sums, %2 + %3 for operands", use.sums, use.rowOperand, use.columnOperand);
    if (use.products > 0)
        uses = message("%1, %2 for products", uses, use.products);
    return product.instructions == InstructionSet::Amx
               ? message("%1 of %2 tile registers: %3", product.registersUsed(), product.registersAvailable(), uses)
               : message("%1 of %2 vector registers: %3", product.registersUsed(), product.registersAvailable(), uses);
}

Message peakText(const PeakShare& peak) {
    return message("%1 of a nominal %2 operations a cycle (%3), at a measured %4 GHz",
                   fmt::format("{:.{}f}", peak.perCycle, peak.perCycle < 100 ? 1 : 0),
                   fmt::format("{:.0f}", peak.peakPerCycle), percentText(peak.share()),
                   fmt::format("{:.2f}", peak.hertz / 1e9));
}

Message breakEvenText(const Packing& packing) {
    const auto calls = [](std::int64_t count) {
        return count <= 1 ? message("the first call") : message("call %1", count);
    };
    const Message fading = message("Packing is at most 5 % of all the time from %1.", calls(packing.callsToFade));
    return packing.callsToBreakEven
               ? message("The kernel is ahead of the original from %1. %2", calls(*packing.callsToBreakEven), fading)
               : message("The kernel never catches up with the original. %1", fading);
}

Message amxText(const LibraryTime& library) {
    if (library.usesAmx)
        return message("AMX used");
    return library.whyNoAmx.empty() ? message("AMX not used") : message("AMX not used, because %1", library.whyNoAmx);
}

std::optional<Rate> rateOf(const Measurement& measured) {
    if (!measured.timing || measured.timing->median <= 0)
        return std::nullopt;
    const bool ofIntegers = std::ranges::any_of(
        measured.products, [](const ProductUse& use) { return !isFloating(use.product.sumType()); });
    const double operations = measured.peak ? measured.peak->operations : ofIntegers ? 0 : measured.flops.value_or(0);
    if (operations <= 0)
        return std::nullopt;
    return Rate{operations / measured.timing->median / 1e9, ofIntegers};
}

} // namespace loopscope
