#include "lessons/lesson_session.h"

#include "document/advisor.h"
#include "document/document.h"
#include "document/files.h"
#include "document/measurements.h"
#include "document/saved_form.h"
#include "document/text.h"
#include "lesson/file.h"
#include "lessons/pictures.h"
#include "saved/file.h"

#include <QFileInfo>
#include <QPointer>

namespace loopscope::views {
namespace {

/// Equal for drafts that differ only in the viewed row.
std::string comparable(const Draft& draft) {
    return saved::textOf(savedForm(draft, "lesson.c"), "lesson.loopscope");
}

/// Through the catalog, since Chinese has no space between sentences.
QString paragraphOf(const QStringList& sentences) {
    QString all;
    for (const QString& each : sentences)
        all = all.isEmpty() ? each : textOf(message("%1 %2", all.toStdString(), each.toStdString()));
    return all;
}

} // namespace

LessonSession::LessonSession(Document& document, Selection& selection, std::function<bool()> mayDiscard,
                             QObject* parent)
    : QObject(parent), document_(document), selection_(selection), mayDiscard_(std::move(mayDiscard)) {
    connect(&document, &Document::edited, this, &LessonSession::followDocument);
    connect(&document.measurements(), &Measurements::figuresChanged, this, &LessonSession::gatherEvidence);
    // The first list of devices comes with a choice of its own.
    connect(&document.measurements(), &Measurements::devicesChanged, this, [this] {
        if (isOpen() && !wandered_ && chosenBefore_.empty())
            chooseDevices();
    });
}

void LessonSession::open(const QString& path) {
    Result<lesson::Lesson> read = attempt([&] {
        lesson::Lesson found = *lesson::readLesson(nativePath(path));
        for (const lesson::Page& each : found.pages)
            if (const auto state = lesson::stateOf(each.setup, lesson::thisMachine()); !state)
                fail({.message = state.failure().message, .location = Location{.line = each.line}});
        return found;
    });
    const QString name = QFileInfo(path).fileName();
    if (!read) {
        const int line = read.failure().location.value_or(Location()).line;
        const QString reason = textOf(read.failure().message);
        document_.advisor().announce(Notice{.title = tr("%1 cannot be opened.").arg(name),
                                            .text = line > 0 ? tr("Line %1: %2").arg(line).arg(reason) : reason,
                                            .lasting = true});
        return;
    }
    if (!mayDiscard_())
        return;
    lesson_ = *std::move(read);
    path_ = path;
    visits_.assign(lesson_->pages.size(), {});
    enter(0, true);
    if (!lesson_->omissions.empty())
        document_.advisor().announce(Notice{.tone = Notice::Tone::Warning,
                                            .title = tr("Part of %1 is left out.").arg(name),
                                            .text = textsOf(lesson_->omissions).join('\n'),
                                            .lasting = true});
}

void LessonSession::close() {
    lesson_.reset();
    ++pictures_;
    Measurements& measurements = document_.measurements();
    measurements.conceal(false);
    if (const std::vector<Device> before = std::exchange(chosenBefore_, {}); !before.empty())
        for (const Device& device : measurements.devices())
            measurements.choose(device, std::ranges::count(before, device.id, &Device::id) > 0);
    emit changed();
}

bool LessonSession::mayReplace(const lesson::Page& next) const {
    // The name tells the language, which Undo would not bring back.
    return document_.files().isLent() && document_.files().enginePath() == next.setup.document.sourcePath;
}

bool LessonSession::hasOwnSource() const {
    return std::ranges::none_of(lesson_->pages, [&](const lesson::Page& each) {
        return each.setup.document.source == document_.draft().source;
    });
}

std::string lessonLanguage() {
    return QLocale().language() == QLocale::Chinese ? "zh_CN" : "en";
}

void LessonSession::takeOver(const LessonSession& other) {
    if (!other.isOpen())
        return;
    lesson_ = other.lesson_;
    path_ = other.path_;
    const QFileInfo open(path_);
    for (const auto& [name, path] : lesson::shippedLessons(lessonLanguage())) {
        const QFileInfo twin(QFile::decodeName(path.c_str()));
        if (twin.fileName() != open.fileName() || QFileInfo(twin.path()).path() != QFileInfo(open.path()).path())
            continue;
        if (auto read = lesson::readLesson(path); read && read->pages.size() == other.visits_.size()) {
            lesson_ = *std::move(read);
            path_ = twin.filePath();
        }
    }
    visits_ = other.visits_;
    if (!other.wandered_)
        return enter(other.index_, true);
    index_ = other.index_;
    pageText_ = other.pageText_;
    wandered_ = true;
    emit changed();
}

void LessonSession::turnTo(int index) {
    if (index < 0 || index >= pageCount())
        return;
    const lesson::Page& next = lesson_->pages[index];
    // Saving makes the document the reader's own, so `mayReplace` may change its answer.
    if ((mayReplace(next) && !hasOwnSource()) || mayDiscard_())
        enter(index, !mayReplace(next));
    else
        emit changed();
}

void LessonSession::enter(int index, bool afresh) {
    index_ = index;
    const lesson::State state = *lesson::stateOf(page().setup, lesson::thisMachine());
    lesson::Evidence& evidence = visits_[index].evidence;
    evidence = {.names = state.names, .firstDevice = page().setup.devices.front()};
    for (const Step& step : state.steps)
        evidence.steps.push_back(step.text());
    Draft draft = draftOf(state.document);
    // The text counts only the steps that apply.
    std::erase_if(draft.history.entries, [](const Entry& entry) { return !entry.enabled; });
    draft.viewedRow = state.row;
    pageText_ = comparable(draft);

    entering_ = true;
    wandered_ = false;
    document_.measurements().conceal(isAsking());
    if (afresh)
        document_.files().openLent(toQt(state.document.sourcePath), draft);
    else if (pageText_ != comparable(document_.draft()))
        document_.files().replaceLent(tr("turn the page"), draft);
    else
        document_.view(state.row);
    chooseDevices();
    entering_ = false;
    gatherEvidence();
    showPicture();
}

void LessonSession::chooseDevices() {
    Measurements& measurements = document_.measurements();
    if (measurements.localDevices().empty())
        return;
    if (chosenBefore_.empty())
        chosenBefore_ = measurements.chosenDevices();
    std::set<std::string> wanted;
    std::set<lesson::DeviceKind>& absent = visits_[index_].evidence.absent;
    for (const lesson::DeviceKind kind : page().setup.devices) {
        if (const Device* device = lesson::deviceFor(kind, measurements.localDevices()))
            wanted.insert(device->id);
        else
            absent.insert(kind);
    }
    if (wanted.empty())
        wanted.insert("cpu");
    for (const Device& device : measurements.devices())
        if (measurements.isChosen(device) != wanted.contains(device.id))
            measurements.choose(device, wanted.contains(device.id));
    emit changed();
}

void LessonSession::answer(std::optional<std::size_t> choice) {
    if (!isAsking() || (choice && *choice >= page().question->choices.size()))
        return;
    // What is revealed has to be the page's own measurement.
    if (wandered_)
        turnTo(index_);
    if (wandered_)
        return;
    visits_[index_].answered = true;
    visits_[index_].prediction = choice;
    chooseDevices();
    document_.measurements().conceal(false);
    gatherEvidence();
    showPicture();
}

void LessonSession::askAgain() {
    visits_[index_].answered = false;
    visits_[index_].prediction.reset();
    followDocument();
    showPicture();
}

const lesson::Picture& LessonSession::picture() const {
    return page().question && !isAsking() ? page().revealed : page().picture;
}

QString LessonSession::viewId() const {
    return stagingOf(picture()).request.view;
}

void LessonSession::showPicture() {
    const Staging staging = stagingOf(picture());
    if (staging.code)
        selection_.setTarget(*staging.code);
    emit pictureChanged(staging.request.view);
    document_.measurements().whenReady([self = QPointer(this), staging, ticket = ++pictures_] {
        if (self == nullptr || ticket != self->pictures_ || self->wandered_ || !staging.starts)
            return;
        const Device* device =
            lesson::deviceFor(self->page().setup.devices.front(), self->document_.measurements().devices());
        if (device != nullptr)
            self->document_.ask({staging.request.view, staging.request.argument, toQt(device->id)});
    });
}

void LessonSession::followDocument() {
    if (!isOpen() || entering_)
        return;
    wandered_ = comparable(document_.draft()) != pageText_;
    // A document of the reader's own is none of the question's business.
    document_.measurements().conceal(isAsking() && (document_.files().isLent() || !wandered_));
    emit changed();
}

void LessonSession::gatherEvidence() {
    if (!isOpen() || entering_)
        return;
    const Measurements& measurements = document_.measurements();
    if (!wandered_ && !document_.isReplaying()) {
        auto& results = visits_[index_].evidence.results;
        const std::vector<Stage>& stages = document_.replay().stages;
        const std::optional<Failure> obstacle =
            document_.sourceFailure() ? document_.sourceFailure() : document_.replay().stepFailure;
        for (const lesson::DeviceKind kind : page().setup.devices) {
            const Device* device = lesson::deviceFor(kind, measurements.localDevices());
            const auto take = [&](int row, const Stage& stage) {
                if (const Figure figure = measurements.figure(stage, *device); figure.result && !figure.stale)
                    results[{kind, row}] = figure.result;
            };
            if (device == nullptr)
                continue;
            const std::size_t reached = document_.sourceFailure() ? 0 : stages.size();
            for (int row = 0; std::cmp_less_equal(row, document_.draft().history.entries.size()); ++row) {
                if (std::cmp_less(row, reached))
                    take(row, stages[row]);
                else if (obstacle)
                    results[{kind, row}] = std::make_shared<const Result<Measurement>>(*obstacle);
            }
            if (document_.draft().pinned)
                take(lesson::pinnedRow, *document_.draft().pinned);
            else if (const auto& pinned = document_.replay().pinned; pinned && !*pinned)
                results[{kind, lesson::pinnedRow}] = std::make_shared<const Result<Measurement>>(pinned->failure());
        }
    }
    emit changed();
}

QString LessonSession::filled(const lesson::Text& text) const {
    return toQt(lesson::filled(text, visits_[index_].evidence, utf8Of));
}

QString LessonSession::outcome() const {
    const std::optional<lesson::Question>& question = page().question;
    if (!question || isAsking())
        return {};
    const Visit& visit = visits_[index_];
    const lesson::Verdict verdict = lesson::judge(*question, visit.prediction, visit.evidence);
    QStringList lines;
    for (std::size_t at = 0; at < question->choices.size(); ++at) {
        const bool cameTrue = std::ranges::count(verdict.cameTrue, at) > 0;
        const QString words = filled(question->choices[at].text);
        if (at == visit.prediction)
            lines << (cameTrue ? tr("✓ Your prediction: %1") : tr("Your prediction: %1")).arg(words);
        else if (cameTrue)
            lines << tr("✓ What happened: %1").arg(words);
    }
    lines << paragraphOf(textsOf(verdict.sentences));
    return "> " + lines.join("\n>\n> ") + "\n\n" + filled(page().explanation);
}

QString LessonSession::warning() const {
    QStringList lines;
    for (const lesson::DeviceKind kind : visits_[index_].evidence.absent)
        lines << textOf(lesson::absenceOf(kind));
    if (!lines.isEmpty())
        lines << tr("You can read on, but the figures for that device stay empty.");
    if (!wandered_ && !document_.isReplaying() && document_.replay().stepFailure && !page().setup.refused)
        lines << tr("A step of this page does not apply here: %1").arg(textOf(document_.replay().stepFailure->message));
    return paragraphOf(lines);
}

} // namespace loopscope::views
