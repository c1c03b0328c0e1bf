#include "code_size/code_size_view.h"

#include "common/note.h"
#include "document/document.h"
#include "document/figure_text.h"
#include "document/text.h"

#include <QComboBox>

namespace loopscope::views {
namespace {

QStringList sizeFields(const CodeSize& code, bool built) {
    const auto text = [](const std::optional<std::int64_t>& count) {
        return count ? QString::number(*count) : QString();
    };
    const auto counted = [&](std::int64_t MachineCode::* count) {
        return code.machine ? text((*code.machine).*count) : QString();
    };
    return {text(code.binaryBytes),
            text(code.sourceBytes),
            built ? QString::number(code.buildSeconds) : QString(),
            text(code.spirvWords),
            counted(&MachineCode::instructions),
            counted(&MachineCode::spills),
            counted(&MachineCode::remainderBytes)};
}

std::vector<Failure> problemsOf(const Result<SizeCheck>& checked) {
    return checked ? checked->problems : std::vector{checked.failure()};
}

/// Whether a rule lies so far out that the bars would shrink to nothing.
bool dwarfsBars(const Chart& chart, std::size_t column) {
    constexpr double farthest = 8;
    double longest = 0;
    for (const Chart::Row& row : chart.rows)
        longest = std::max(longest, row.bars[column].value());
    return longest > 0 && std::ranges::any_of(chart.columns[column].rules,
                                              [&](const Chart::Rule& rule) { return rule.value > farthest * longest; });
}

} // namespace

CodeSizeView::CodeSizeView(Document& document, Selection& selection)
    : StageChartView(document, selection, "code-size"), figures_(new QComboBox), problems_(new Note),
      checks_(document) {
    figures_->setObjectName("size measure");
    figures_->setAccessibleName(tr("Measure of code size"));
    figures_->setToolTip(figures_->accessibleName());
    for (const SizeFigure& each : SizeFigure::all())
        figures_->addItem(each.name);
    addTool(figures_, true);
    problems_->setObjectName("size problems");
    addPart(problems_);
    const auto update = [this] {
        refresh();
        tellProblems();
        fitColumns();
    };
    connect(&document.measurements(), &Measurements::figuresChanged, this, &CodeSizeView::fitColumns);
    connect(figures_, &QComboBox::currentIndexChanged, this, update);
    connect(&checks_, &ProfileChecks::changed, this, update);
    connect(&document, &Document::shown, this, &CodeSizeView::followProfile);
    connect(&document.measurements(), &Measurements::figuresChanged, this, &CodeSizeView::tellProblems);
}

SizeFigure CodeSizeView::figure() const {
    return SizeFigure::all().at(figures_->currentIndex());
}

const Stage& CodeSizeView::stageOf(const Chart::Row& row) const {
    return row.key < 0 ? *document_.draft().pinned : document_.replay().stages[row.key];
}

void CodeSizeView::followProfile() {
    const auto& profile = document_.draft().running.profile;
    if (std::exchange(followed_, profile) == profile || !profile || profile->budget.empty())
        return;
    const std::vector<SizeFigure> all = SizeFigure::all();
    const auto budgeted = std::ranges::find(all, profile->budget.begin()->first, &SizeFigure::measure);
    figures_->setCurrentIndex(static_cast<int>(budgeted - all.begin()));
}

Chart CodeSizeView::makeChart() const {
    const SizeFigure shown = figure();
    const auto& chosen = document_.draft().running.profile;
    Chart chart = stageChart();
    chart.unit = shown.unit;
    chart.axisTitle = shown.axisTitle;
    chart.table.insert(chart.table.begin(),
                       headings() + QStringList{"binary_bytes", "source_bytes", "build_seconds", "spirv_words",
                                                "instructions", "spills", "remainder_bytes"});
    for (std::size_t column = 0; const Device& device : document_.measurements().chosenDevices()) {
        const auto profile = profileFor(device, chosen);
        // The chosen profile's own column has its lines, but no binaries to hold against them.
        const bool hasLines = profile && (*profile != chosen || shown.kind == SizeFigure::Kind::Binary);
        chart.columns[column].rules = shown.rulesFor(device, hasLines ? profile->get() : nullptr);
        if (profile && *profile)
            chart.columns[column].tip += '\n' + tr("Held to the profile %1.").arg(textOf((*profile)->title()));
        addUnbuiltSizes(chart, column++, device);
    }
    if (chosen)
        addProfileColumn(chart, *chosen);
    for (std::size_t column = 0; column < chart.columns.size(); ++column)
        chart.logarithmic = chart.logarithmic || (shown.unit == Chart::Unit::Bytes && dwarfsBars(chart, column));
    if (chart.logarithmic)
        chart.axisTitle = tr("%1, log scale").arg(chart.axisTitle);
    return chart;
}

void CodeSizeView::addUnbuiltSizes(Chart& chart, std::size_t column, const Device& device) const {
    for (Chart::Row& row : chart.rows) {
        Chart::Bar& bar = row.bars[column];
        const Result<SizeCheck>* checked = checks_.of(stageOf(row), device);
        if (!bar.faulty || bar.stale || checked == nullptr || !*checked)
            continue;
        const Chart::Bar sized = figure().barOf((*checked)->code, false);
        bar.tip = bar.tip.trimmed() + '\n' + sized.tip;
        chart.table.push_back(QStringList{row.label, toQt(device.name), device.software ? "yes" : "no",
                                          sizesText(document_.sizes()), "no"} +
                              sizeFields((*checked)->code, false));
        if (sized.parts.empty())
            continue;
        bar.parts = {{sized.value(), colors().error}};
        for (QString& note : bar.notes)
            note = sized.notes[0] + ' ' + note;
        bar.notes << "✗ " + sized.notes[0];
    }
}

void CodeSizeView::addProfileColumn(Chart& chart, const DeviceProfile& profile) const {
    const QString title = textOf(profile.title());
    // A narrow column cuts off the end of its heading.
    const bool saysFirst = !profile.fictional || title.startsWith("fictional", Qt::CaseInsensitive);
    chart.columns.push_back({saysFirst ? title : tr("Fictional: %1").arg(toQt(profile.name)),
                             tr("%1\nNot connected: checked against its profile, without a driver.").arg(title),
                             Chart::Kind::Modelled, figure().rulesFor(profile.device(), &profile)});
    for (Chart::Row& row : chart.rows) {
        const Result<SizeCheck>* checked = checks_.of(stageOf(row));
        Chart::Bar& bar = row.bars.emplace_back(Chart::Bar{.notes = {"…"}});
        if (checked == nullptr)
            continue;
        if (*checked) {
            bar = figure().barOf((*checked)->code, false);
            if (!document_.isStale())
                chart.table.push_back(QStringList{row.label, title, "", sizesText(document_.sizes()), ""} +
                                      sizeFields((*checked)->code, false));
        }
        const std::vector<Failure> problems = problemsOf(*checked);
        if (problems.empty()) {
            bar.notes = bar.parts.empty() ? QStringList{tr("✓ fits")} : QStringList{"✓ " + bar.notes[0], bar.notes[0]};
        } else {
            bar.notes = QStringList{bar.parts.empty() ? faultText(problems[0]) : "✗ " + bar.notes[0]};
            bar.faulty = true;
        }
        for (const Failure& problem : problems)
            bar.tip += '\n' + textOf(problem);
        for (Chart::Part& part : bar.parts)
            part.color = bar.faulty ? colors().error : part.color;
        bar.stale = document_.isStale();
    }
}

void CodeSizeView::fitColumns() {
    // More would crowd out the other views.
    const int columns = std::min(static_cast<int>(chart().columns.size()), 5);
    const int pitch = QFontMetrics(smallFont()).horizontalAdvance(tr("(software)")) + 10;
    const int labels = columns > 3 ? 2 * pitch : 3 * pitch / 2;
    setMinimumWidth(labels + (std::clamp(columns, 1, 2) * pitch));
}

void CodeSizeView::tellProblems() {
    QStringList lines;
    if (!document_.replay().stages.empty() && !document_.isStale()) {
        const Stage& stage = document_.replay().stages[document_.shownRow()];
        if (const Result<SizeCheck>* checked = checks_.of(stage))
            for (const Failure& problem : problemsOf(*checked))
                lines << textOf(problem.message);
        for (const Device& device : document_.measurements().chosenDevices())
            if (const Figure measured = document_.measurements().figure(stage, device);
                !measured.stale && measured.failure() != nullptr && measured.failure()->isOverLimit())
                lines << textOf(measured.failure()->message);
    }
    lines.removeDuplicates();
    problems_->say(abridged(lines), &Colors::error);
    problems_->setToolTip(plainTip(lines.join('\n')));
}

Chart::Bar CodeSizeView::barOf(const Cell& cell) const {
    return figure().barOf(cell.figure.measurement()->code, true);
}

QStringList CodeSizeView::fieldsOf(const Measurement& measured) const {
    return sizeFields(measured.code, true);
}

} // namespace loopscope::views
