#include "gallery/exhibit.h"

#include "document/document.h"
#include "document/files.h"
#include "document/measurements.h"
#include "document/text.h"
#include "frontend/onednn/examples.h"

#include <QFile>

namespace loopscope::views {
namespace {

/// Empty if there is no such file.
QString shippedText(const QString& fileName) {
    QFile file(":/examples/" + fileName);
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

QString sourceOf(const QString& example) {
    const QString kernel = example.section('.', 0, 0);
    const QString inC = shippedText(kernel + ".c");
    return inC.isEmpty() ? shippedText(kernel + ".cl") : inC;
}

/// Without the first line, which is the title.
QString stepsOf(const QString& example) {
    return shippedText(example + ".sched").section('\n', 1).trimmed();
}

Exhibit::Way shippedWay(const QString& label, const QString& example) {
    return {label, stepsOf(example), [example](Document& document) { document.files().openExample(example); }};
}

void openGeneratedPlain(Document& document, const QString& name) {
    document.files().openExample(name);
    document.edit(Exhibit::tr("remove the steps"), [](Draft& draft) {
        draft.history = {};
        draft.viewedRow = 0;
    });
}

} // namespace

void openGenerated(Document& document, const QString& name, bool onAmx) {
    document.files().openExample(onAmx ? name : name + ".dot");
    // Compute devices ignore these steps.
    Measurements& measurements = document.measurements();
    for (const Device& device : measurements.devices())
        measurements.choose(device, device.id == "cpu");
    measurements.choose({.id = "amx"}, onAmx);
}

Exhibit::Exhibit(const ExampleTexts::Entry& entry, QString themeTitle)
    : name(entry.name), theme(std::move(themeTitle)), title(entry.title()), description(entry.description) {
    const std::vector<FieldReport> reports = fieldReports();
    const std::vector<onednn::Example>& generated = onednn::examples();
    const QString plain = tr("&Plain");
    if (const auto found = std::ranges::find(generated, name.toStdString(), &onednn::Example::name);
        found != generated.end()) {
        const onednn::GeneratedKernel kernel = found->kernel();
        source = toQt(kernel.source);
        ways = {{tr("On &AMX"), toQt(kernel.steps).join('\n'),
                 [example = name](Document& document) { openGenerated(document, example, true); }},
                {tr("With &dot products"), toQt(kernel.dotSteps).join('\n'),
                 [example = name](Document& document) { openGenerated(document, example, false); }},
                {plain, {}, [example = name](Document& document) { openGeneratedPlain(document, example); }}};
        return;
    }
    const auto report = std::ranges::find(reports, name, &FieldReport::name);
    const QString example = report == reports.end() ? name : report->example;
    source = sourceOf(example);
    if (report != reports.end())
        ways.push_back({tr("&Replay the report"), stepsOf(example),
                        [told = translated(*report)](Document& document) { replayReport(document, told); }});
    if (!stepsOf(example).isEmpty())
        ways.push_back(shippedWay(tr("With its &steps"), example));
    if (const QString best = example.section('.', 0, 0) + ".best"; !stepsOf(best).isEmpty())
        ways.push_back(shippedWay(tr("With the &best steps found"), best));
    // No file of steps has this name, so only the kernel opens.
    ways.push_back(shippedWay(plain, example + ".plain"));
}

bool Exhibit::matches(const QStringList& words) const {
    const QString all = QStringList{name, theme, title, description, source, ways.front().steps}.join('\n');
    return std::ranges::all_of(words, [&](const QString& word) { return all.contains(word, Qt::CaseInsensitive); });
}

} // namespace loopscope::views
