#include "tune/notes.h"

#include "device/figure_words.h"
#include "device/profile_verdict.h"
#include "transform/editing.h"

#include <algorithm>

namespace loopscope::tune {
namespace {

using Indices = std::vector<std::size_t>;

Indices trialsOn(const Sweep& sweep, std::size_t device) {
    Indices trials;
    for (const Series& series : sweep.series)
        if (series.device == device)
            trials.insert(trials.end(), series.trials.begin(), series.trials.end());
    return trials;
}

/// "unroll k = 4, 8", or with more factors the first few points in full.
Message pointsText(const Sweep& sweep, const Indices& trials) {
    const std::vector<Factor>& factors = sweep.space.factors;
    const std::size_t shown = std::min<std::size_t>(trials.size(), factors.size() == 1 ? 8 : 3);
    std::vector<std::string> points;
    for (std::size_t at = 0; at < shown; ++at) {
        std::vector<std::string> values;
        values.reserve(factors.size());
        for (std::size_t each = 0; each < factors.size(); ++each)
            values.push_back((at == 0 || factors.size() > 1 ? factors[each].name + " = " : "") +
                             factors[each].text(sweep.trials[trials[at]].point[each]));
        points.push_back(joined(values, ", "));
    }
    const std::string listed = joined(points, factors.size() == 1 ? ", " : "; ");
    return shown == trials.size() ? verbatim(listed) : message("%1 and %2 more", listed, trials.size() - shown);
}

void addSharedCode(const Sweep& sweep, const Indices& trials, std::vector<Message>& notes) {
    std::map<std::size_t, Indices> twins;
    for (const std::size_t index : trials)
        if (const auto& first = sweep.trials[index].sameCodeAs)
            twins[*first].push_back(index);
    for (const auto& [first, others] : twins)
        notes.push_back(message("At %1 the code is the same as at %2, so they share one timing.",
                                pointsText(sweep, others), pointsText(sweep, {first})));
}

void addMeasured(const Sweep& sweep, const Indices& trials, const DeviceProfile* profile, std::vector<Message>& notes) {
    std::vector<Message> found;
    std::map<std::string, Indices> holders;
    for (const std::size_t index : trials) {
        if (sweep.trials[index].state != Trial::State::Measured)
            continue;
        const Measurement& measured = *sweep.trials[index].measurement;
        std::vector<Message> own = measured.notes;
        if (measured.timing && measured.pacing != Pacing())
            own.push_back(message("Timed with: %1.", pacingText(measured.pacing)));
        // A desktop's drift is mostly other programs, which the repeated rounds even out.
        if (measured.timing && measured.timing->drifts() && measured.device.isRemote())
            own.push_back(message("The runs grew slower within a series, as when a device heats up. A cool-down before "
                                  "each timing makes the points comparable."));
        for (const Message& note : own) {
            Indices& holding = holders[note.text()];
            if (holding.empty())
                found.push_back(note);
            if (holding.empty() || holding.back() != index)
                holding.push_back(index);
        }
    }
    for (const Message& note : found) {
        const Indices& holding = holders[note.text()];
        const bool isGeneral = holding.size() == trials.size();
        if (profile == nullptr || note.text() != device::approvalOf(*profile).text())
            notes.push_back(isGeneral ? note : message("At %1: %2", pointsText(sweep, holding), note));
        else if (isGeneral) // Otherwise the advice says where the profile objects.
            notes.push_back(message("Every point keeps to the profile %1.", profile->title()));
    }
}

} // namespace

std::vector<Message> notesOf(const Sweep& sweep) {
    std::vector<Message> notes = sweep.notes;
    for (std::size_t device = 0; device < sweep.devices.size(); ++device) {
        const Indices trials = trialsOn(sweep, device);
        std::vector<Message> own;
        addSharedCode(sweep, trials, own);
        addMeasured(sweep, trials, sweep.profiles[device].get(), own);
        for (const Message& note : own)
            notes.push_back(sweep.devices.size() > 1 ? message("%1: %2", sweep.devices[device].id, note) : note);
    }
    return notes;
}

} // namespace loopscope::tune
