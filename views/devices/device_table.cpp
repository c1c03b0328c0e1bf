#include "devices/device_table.h"

#include "device/compute_api.h"
#include "device/contrast.h"
#include "device/figure_words.h"
#include "device/trace.h"
#include "document/figure_text.h"
#include "document/text.h"
#include "explain/product_words.h"

#include <QCoreApplication>

#include <cmath>

namespace loopscope::views {
namespace {

/// What one device has to say in one row.
struct Reading {
    QString text;
    std::optional<double> number; ///< For the CSV file, in the row's unit. Without one, the text goes there.
    QString tip;
    QColor Colors::* ink = &Colors::text;
    bool isCost = false; ///< It is a time, and gets a bar.
};

using Count = std::optional<std::int64_t>;

Reading counted(Count count) {
    return count ? Reading{QString::number(*count), static_cast<double>(*count)} : Reading();
}

Reading sized(Count bytes) {
    return bytes ? Reading{bytesText(static_cast<double>(*bytes)), static_cast<double>(*bytes)} : Reading();
}

Reading timed(std::optional<double> seconds) {
    return seconds ? Reading{.text = secondsText(*seconds), .number = seconds, .isCost = true} : Reading();
}

Count known(std::int64_t limit) {
    return limit > 0 ? Count(limit) : std::nullopt;
}

Reading extents(const auto& sides) {
    QStringList words;
    for (const std::int64_t side : sides)
        words << QString::number(side);
    return {sides[0] > 0 ? words.join(" × ") : QString()};
}

class Builder {
    Q_DECLARE_TR_FUNCTIONS(Builder)
public:
    Builder(const Program& program, const std::vector<DeviceColumn>& columns) : program_(program), columns_(columns) {
        result_.table.columns.emplace_back();
        result_.csv.push_back({"section", "figure", "unit"});
        for (const DeviceColumn& column : columns) {
            result_.table.columns.push_back({shortName(column.device), describe(column.device)});
            result_.csv[0] << toQt(column.device.id);
        }
    }

    DeviceTable build() && {
        addIdentity();
        addTimes();
        addCode();
        std::vector<std::string> names;
        for (const DeviceColumn& column : columns_)
            if (const Measurement* measured = column.figure.measurement())
                for (const DispatchTime& dispatch : measured->dispatches)
                    if (dispatch.groups > 0 && std::ranges::count(names, dispatch.name) == 0)
                        names.push_back(dispatch.name);
        for (const std::string& name : names)
            addDispatch(name, names.size() > 1);
        addLimits();
        scaleBars();
        return std::move(result_);
    }

private:
    struct Label {
        QString text;
        const char* unit = "";
        QString tip;
    };

    /// It appears with its first row.
    void section(const QString& title) {
        section_ = title;
        sectionShown_ = false;
    }

    /// Leaves out a row in which no device has anything.
    void add(const Label& label, bool measured, const std::function<Reading(const DeviceColumn&)>& read) {
        FigureTable::Row row{.cells = {{.text = label.text, .tip = label.tip, .ink = &Colors::faint}}};
        QStringList line{section_, label.text, label.unit};
        bool any = false;
        for (const DeviceColumn& column : columns_) {
            const Reading reading = read(column);
            const bool stale = measured && column.figure.stale;
            any = any || !reading.text.isEmpty();
            row.cells.push_back({.text = reading.text.isEmpty() ? "–" : reading.text,
                                 .tip = reading.tip.isEmpty() ? label.tip : reading.tip,
                                 .bar = reading.isCost ? reading.number : std::nullopt,
                                 .kind = column.device.software ? Chart::Kind::Software : Chart::Kind::Measured,
                                 .ink = reading.text.isEmpty() ? &Colors::faint : reading.ink,
                                 .stale = stale});
            line << (stale ? "" : (reading.number ? QString::number(*reading.number, 'g', 15) : reading.text));
        }
        if (!any)
            return;
        if (!std::exchange(sectionShown_, true) && !section_.isEmpty())
            result_.table.rows.push_back({.cells = {{section_}}, .heading = true});
        result_.table.rows.push_back(row);
        result_.csv.push_back(line);
    }
    void ofDevice(const Label& label, const std::function<Reading(const Device&)>& read) {
        add(label, false, [&](const DeviceColumn& column) { return read(column.device); });
    }
    void ofRun(const Label& label, const std::function<Reading(const Measurement&)>& read) {
        add(label, true, [&](const DeviceColumn& column) {
            return column.figure.measurement() != nullptr ? read(*column.figure.measurement()) : Reading();
        });
    }

    static Reading kindOf(const Device& device) {
        const QString api = device.kind == Device::Kind::Cpu ? tr("CPU, from C") : toQt(apiOf(device.kind).name);
        if (!device.emulated && !device.software)
            return {api};
        return {.text = (device.emulated ? tr("%1, emulated") : tr("%1, software device")).arg(api),
                .tip = describe(device),
                .ink = &Colors::warning};
    }

    Reading verdictOf(const Figure& figure) const {
        // An old tick must not vouch for a new program.
        if (!figure.result || figure.stale)
            return {.text = tr("not measured yet"), .ink = &Colors::faint};
        if (const QString fault = faultText(figure); !fault.isEmpty())
            return {.text = fault, .tip = describe(figure), .ink = &Colors::error};
        const bool checked = figure.measurement()->standard == Measurement::Standard::Original;
        return {.text = verdictText(program_, *figure.measurement()),
                .tip = describe(figure),
                .ink = checked ? &Colors::good : &Colors::warning};
    }

    void addIdentity() {
        ofDevice({tr("Name")}, [](const Device& device) { return Reading{toQt(device.name).simplified()}; });
        ofDevice({tr("Driver")}, [](const Device& device) { return Reading{toQt(device.driver).simplified()}; });
        ofDevice({tr("Kind")}, kindOf);
        add({tr("Verdict")}, true, [this](const DeviceColumn& column) { return verdictOf(column.figure); });
        add({tr("Cause")}, true, [](const DeviceColumn& column) -> Reading {
            const Figure& figure = column.figure;
            if (faultText(figure).isEmpty())
                return {};
            return {.text = figure.failure() ? textOf(*figure.failure()) : textOf(figure.measurement()->mismatch),
                    .tip = describe(figure),
                    .ink = &Colors::error};
        });
        ofRun({tr("Instructions")}, [](const Measurement& measured) {
            QStringList stories;
            for (const ProductUse& use : measured.products)
                stories << textOf(storyOf(use));
            return Reading{.text = textOf(badgesOf(measured)), .tip = stories.join('\n')};
        });
        ofRun({tr("Notes")}, [](const Measurement& measured) {
            QStringList notes;
            for (const Message& note : measured.notes)
                notes << textOf(note);
            return Reading{.text = abridged(notes), .tip = notes.join('\n')};
        });
    }

    void addTimes() {
        section(tr("Measured time (bars share a logarithmic scale)"));
        const auto stage = [this](const QString& name, double StageTimes::* part, const QString& tip) {
            ofRun({name, "s", tip}, [part](const Measurement& measured) {
                return measured.stages && measured.timing ? timed(*measured.stages.*part) : Reading();
            });
        };
        ofRun({tr("Build"), "s", tr("From the source to code that the device can run.")},
              [](const Measurement& measured) {
                  if (!measured.timing)
                      return Reading();
                  Reading reading = timed(measured.code.buildSeconds);
                  if (measured.code.cached) {
                      reading.text = tr("%1, earlier").arg(reading.text);
                      reading.tip =
                          tr("The time of an earlier build. This run took the program from the cache on disk.");
                  }
                  return reading;
              });
        stage(tr("Allocation"), &StageTimes::allocation, tr("Making the device's buffers and images."));
        stage(tr("Upload"), &StageTimes::upload, tr("Copying the arrays to the device."));
        ofRun({tr("Conversion"), "s", tr("Bringing arrays into their layout, storage or precision, and back.")},
              [](const Measurement& measured) { return timed(measured.conversionSeconds); });
        const auto trendRow = [&](const QString& name, const QString& tip, double Trend::* part) {
            ofRun({name, "s", tip}, [part](const Measurement& measured) {
                const bool tells = measured.timing && !trendText(*measured.timing, measured.pacing).empty();
                return timed(tells ? std::optional(*measured.timing->trend.*part) : std::nullopt);
            });
        };
        trendRow(tr("Burst"), tr("The median of the first tenth of the runs."), &Trend::burst);
        trendRow(tr("Sustained"), tr("The median of the last third of the runs."), &Trend::sustained);
        ofRun({tr("Kernel"), "s", tr("The median time of one run.")}, [](const Measurement& measured) {
            return measured.timing ? Reading{.text = timingText(*measured.timing),
                                             .number = measured.timing->median,
                                             .isCost = true}
                                   : Reading();
        });
        stage(tr("Download"), &StageTimes::download, tr("Copying the results back."));
        ofRun({tr("Packing"), "s", tr("Packing the constant arrays, which is done once.")},
              [](const Measurement& measured) {
                  return measured.packing ? timed(measured.packing->timing.median) : Reading();
              });
        const auto rateRow = [this](const Label& label, bool ofIntegers, const QString& form) {
            ofRun(label, [&](const Measurement& measured) {
                const std::optional<Rate> rate = rateOf(measured);
                return rate && rate->ofIntegers == ofIntegers
                           ? Reading{form.arg(numberText(rate->billionsPerSecond)), rate->billionsPerSecond}
                           : Reading();
            });
        };
        rateRow({tr("Rate"), "GFLOP/s", tr("The source's floating-point operations, over the kernel's time.")}, false,
                tr("%1 GFLOP/s"));
        rateRow({tr("Integer rate"), "GOP/s", tr("The operations of the contractions, over the kernel's time.")}, true,
                tr("%1 GOP/s"));
        addRanking();
    }

    void addRanking() {
        std::vector<const Timing*> timings;
        for (const DeviceColumn& column : columns_)
            if (column.figure.timing() != nullptr && !column.figure.stale)
                timings.push_back(column.figure.timing());
        if (timings.size() < 2)
            return;
        const Timing* best = std::ranges::min(timings, {}, &Timing::median);
        add({tr("Kernel against the fastest")}, true, [&](const DeviceColumn& column) -> Reading {
            const Timing* timing = column.figure.timing();
            if (timing == nullptr || column.figure.stale || best->median <= 0)
                return {};
            switch (standingOf(*timing, timings)) {
            case Standing::Fastest: return {tr("fastest")};
            case Standing::Tie: return {tr("tie")};
            case Standing::TooNoisy: return {.text = tr("too noisy to compare"), .ink = &Colors::warning};
            case Standing::Slower: break;
            }
            return {tr("%1 times as long").arg(numberText(timing->median / best->median))};
        });
    }

    void addCode() {
        section(tr("Code size"));
        ofRun({tr("Source"), "B"}, [](const Measurement& measured) { return sized(measured.code.sourceBytes); });
        ofRun({tr("SPIR-V words")}, [](const Measurement& measured) { return counted(measured.code.spirvWords); });
        ofRun({tr("Binary"), "B", tr("The kernel's machine code on the CPU, and the driver's binary elsewhere.")},
              [](const Measurement& measured) { return sized(measured.code.binaryBytes); });
    }

    void addDispatch(const std::string& name, bool oneOfSeveral) {
        section(tr("Dispatch %1").arg(toQt(name)));
        const auto row = [&](const Label& label,
                             const std::function<Reading(const DispatchTime&, const Measurement&)>& read) {
            ofRun(label, [&](const Measurement& measured) {
                const auto found = std::ranges::find(measured.dispatches, name, &DispatchTime::name);
                return found != measured.dispatches.end() && found->groups > 0 ? read(*found, measured) : Reading();
            });
        };
        if (oneOfSeveral)
            row({tr("Time"), "s", tr("Summed over its calls; the median of the timed runs.")},
                [](const DispatchTime& dispatch, const Measurement& measured) {
                    return measured.timing
                               ? Reading{.text = timingText(dispatch), .number = dispatch.seconds, .isCost = true}
                               : Reading();
                });
        row({tr("Work-items"), "",
             tr("The whole grid of its largest call. Where a loop does not fill its last group, some of them do "
                "nothing.")},
            [](const DispatchTime& dispatch, const Measurement&) { return counted(workItemsOf(dispatch)); });
        row({tr("Group size")}, [](const DispatchTime& dispatch, const Measurement&) {
            return dispatch.groupSize[0] > 0 ? extents(dispatch.groupSize) : Reading{tr("the driver's choice")};
        });
        row({tr("Groups"), "", tr("In its largest call.")}, [](const DispatchTime& dispatch, const Measurement&) {
            return dispatch.groupSize[0] > 0 ? counted(dispatch.groups) : Reading();
        });
        row({tr("Groups per compute unit"), "",
             tr("Below 1, some compute units have nothing to do. Vulkan drivers need not tell their units.")},
            [](const DispatchTime& dispatch, const Measurement& measured) -> Reading {
                const double each = groupsPerUnit(dispatch, measured.device).value_or(0);
                if (each <= 0 || dispatch.groupSize[0] <= 0)
                    return {};
                return {.text = each < 1 ? tr("%1, some units idle").arg(numberText(each)) : numberText(each),
                        .number = each,
                        .ink = each < 1 ? &Colors::warning : &Colors::text};
            });
        for (const Stride& wanted : stridesOf(name))
            row({(wanted.written ? tr("Stride, writing %1") : tr("Stride, reading %1")).arg(toQt(wanted.array)), "B",
                 tr("From one work-item's cell to its neighbour's along x, worked out from the code. A GPU serves "
                    "adjacent cells in one memory access: it coalesces them. A gap wastes part of each access, "
                    "unless the work-item uses the cells within it, as in a vector.")},
                [&](const DispatchTime& dispatch, const Measurement&) { return strideOf(dispatch, wanted); });
        row({tr("Local memory"), "B", tr("Of one group: as the driver reports it, or else as the code declares it.")},
            [](const DispatchTime& dispatch, const Measurement&) { return sized(dispatch.localBytes); });
        row({tr("Private memory"), "B"},
            [](const DispatchTime& dispatch, const Measurement&) { return sized(dispatch.privateBytes); });
        row({tr("Registers")}, [](const DispatchTime& dispatch, const Measurement&) {
            return dispatch.registers ? counted(dispatch.registers)
                                      : Reading{.text = tr("not reported"), .ink = &Colors::faint};
        });
    }

    static bool isSameUse(const Stride& a, const Stride& b) { return a.array == b.array && a.written == b.written; }

    std::vector<Stride> stridesOf(const std::string& name) const {
        std::vector<Stride> all;
        for (const DeviceColumn& column : columns_)
            if (const Measurement* measured = column.figure.measurement())
                for (const DispatchTime& dispatch : measured->dispatches)
                    for (const Stride& stride : dispatch.strides)
                        if (dispatch.name == name && std::ranges::none_of(all, std::bind_front(isSameUse, stride)))
                            all.push_back(stride);
        return all;
    }

    Reading strideOf(const DispatchTime& dispatch, const Stride& wanted) const {
        int cellBytes = 0;
        if (const auto narrow = program_.precisions.find(wanted.array); narrow != program_.precisions.end())
            cellBytes = bytesOf(narrow->second);
        else if (const Variable* variable = program_.find(wanted.array))
            cellBytes = bytesOf(variable->type);
        QStringList texts;
        std::optional<double> number;
        for (const Stride& stride : dispatch.strides) {
            if (isSameUse(stride, wanted)) {
                texts << strideText(stride.bytes, cellBytes);
                number = stride.bytes;
            }
        }
        texts.removeDuplicates();
        return {texts.join("; "), texts.size() == 1 ? number : std::nullopt};
    }

    static QString featureName(Feature feature) {
        switch (feature) {
        case Feature::Double: return "fp64";
        case Feature::HalfArithmetic: return "fp16";
        case Feature::Images: return tr("images");
        case Feature::Integer64: return "int64";
        case Feature::Storage8: return tr("8-bit storage");
        case Feature::Storage16: break;
        }
        return tr("16-bit storage");
    }

    void addLimits() {
        section(tr("Limits"));
        ofDevice({tr("Compute units")}, [](const Device& device) { return counted(known(device.computeUnits)); });
        ofDevice({tr("Work-items in a group")},
                 [](const Device& device) { return counted(known(device.limits.groupSize)); });
        ofDevice({tr("Work-items along each axis")},
                 [](const Device& device) { return extents(device.limits.groupExtents); });
        ofDevice({tr("Groups along each axis")},
                 [](const Device& device) { return extents(device.limits.groupCounts); });
        ofDevice({tr("Local memory"), "B"},
                 [](const Device& device) { return sized(known(device.limits.localBytes)); });
        ofDevice({tr("One buffer"), "B"}, [](const Device& device) { return sized(known(device.limits.bufferBytes)); });
        ofDevice({tr("All memory"), "B"}, [](const Device& device) { return sized(known(device.limits.memoryBytes)); });
        ofDevice({tr("Buffers in a dispatch")},
                 [](const Device& device) { return counted(known(device.limits.buffersPerDispatch)); });
        ofDevice({tr("Texels of an image")}, [](const Device& device) {
            return extents(std::array{device.limits.imageWidth, device.limits.imageHeight});
        });
        ofDevice({tr("Features")}, [](const Device& device) {
            QStringList names = toQt(namesOf(device.dots));
            for (const Feature feature : device.limits.features.value_or(std::set<Feature>()))
                names << featureName(feature);
            return Reading{names.join(", ")};
        });
    }

    /// Until now, each bar holds its seconds.
    void scaleBars() {
        std::vector<double*> bars;
        for (FigureTable::Row& row : result_.table.rows) {
            for (FigureTable::Cell& cell : row.cells) {
                if (cell.bar.value_or(0) > 0)
                    bars.push_back(&*cell.bar);
                else
                    cell.bar.reset();
            }
        }
        if (bars.empty())
            return;
        const auto [least, most] = std::ranges::minmax(bars, {}, [](const double* bar) { return *bar; });
        const double floor = *least / 3;
        const double range = std::log(*most / floor);
        for (double* bar : bars)
            *bar = std::log(*bar / floor) / range;
    }

    const Program& program_;
    const std::vector<DeviceColumn>& columns_;
    DeviceTable result_;
    QString section_;
    bool sectionShown_ = false;
};

struct Strides {
    Q_DECLARE_TR_FUNCTIONS(Strides)
};

} // namespace

DeviceTable deviceTable(const Program& program, const std::vector<DeviceColumn>& columns) {
    return Builder(program, columns).build();
}

QString strideText(std::optional<std::int64_t> bytes, int cellBytes) {
    if (!bytes)
        return Strides::tr("varies");
    if (*bytes == 0)
        return Strides::tr("0, all share one cell");
    // No work-item's vector is longer than this.
    constexpr std::int64_t longestVector = 128;
    const std::int64_t distance = std::abs(*bytes);
    QString length = (*bytes < 0 ? "−" : "") + bytesText(static_cast<double>(distance));
    if (distance > longestVector)
        return Strides::tr("%1, not coalesced").arg(length);
    if (cellBytes == 0)
        return length;
    if (distance <= cellBytes)
        return Strides::tr("%1, coalesced").arg(length);
    return Strides::tr("%1, %2 cells apart").arg(length).arg(distance / cellBytes);
}

} // namespace loopscope::views
