#include "code_size/code_size_view.h"

#include "common/theme.h"
#include "document/text.h"

namespace loopscope::views {

CodeSizeView::CodeSizeView(Document& document, Selection& selection)
    : StageChartView(document, selection, "code-size") {}

Chart CodeSizeView::makeChart() const {
    Chart chart = stageChart();
    chart.unit = Chart::Unit::Bytes;
    chart.axisTitle = tr("measured size of the built code");
    chart.table.insert(chart.table.begin(), headings() + QStringList{"binary_bytes", "source_bytes", "build_seconds"});
    return chart;
}

Chart::Bar CodeSizeView::barOf(const Cell& cell) const {
    const CodeSize& code = cell.figure.measurement()->code;
    const QString built = tr("Built in %1 from %2 of source.")
                              .arg(secondsText(code.buildSeconds), bytesText(static_cast<double>(code.sourceBytes)));
    if (!code.binaryBytes)
        return {.notes = {tr("not told")}, .tip = tr("The driver does not tell its binary's size.") + '\n' + built};
    const auto bytes = static_cast<double>(*code.binaryBytes);
    const QString what = cell.device.kind == Device::Kind::Cpu ? tr("%1 bytes of machine code in the kernel.")
                                                               : tr("%1 bytes in the driver's binary.");
    return {.parts = {{bytes, colors().good}},
            .notes = {bytesText(bytes)},
            .tip = what.arg(*code.binaryBytes) + '\n' + built};
}

QStringList CodeSizeView::fieldsOf(const Measurement& measured) const {
    const CodeSize& code = measured.code;
    return {code.binaryBytes ? QString::number(*code.binaryBytes) : "", QString::number(code.sourceBytes),
            QString::number(code.buildSeconds)};
}

} // namespace loopscope::views
