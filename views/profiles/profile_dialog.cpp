#include "profiles/profile_dialog.h"

#include "common/note.h"
#include "device/device_profile.h"
#include "document/document.h"
#include "document/figure_text.h"
#include "document/text.h"
#include "frontend/text_file.h"
#include "profiles/profile_chooser.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QInputDialog>
#include <QListWidget>
#include <QMenu>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTextBlock>

namespace loopscope::views {
namespace {

/// Empty if the user has no file for it.
QString userFileOf(const std::string& id) {
    const auto path = attempt([&] { return userProfilePath(id); });
    return path && QFile::exists(toQt(*path)) ? toQt(*path) : QString();
}

QMessageBox::StandardButton ask(QWidget* parent, const QString& question, QMessageBox::StandardButtons buttons) {
    QMessageBox box(QMessageBox::Question, parent->windowTitle(), question, buttons, parent);
    box.setTextFormat(Qt::PlainText);
    return static_cast<QMessageBox::StandardButton>(box.exec());
}

} // namespace

ProfileDialog::ProfileDialog(Document& document, QWidget* parent, const std::string& id)
    : QDialog(parent), document_(document), list_(new QListWidget), place_(new QLabel), editor_(new QPlainTextEdit),
      verdict_(new Note) {
    setWindowTitle(tr("Device Profiles"));
    resize(940, 560);
    list_->setAccessibleName(tr("Profiles"));
    list_->setFixedWidth(210);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    place_->setTextFormat(Qt::PlainText);
    place_->setWordWrap(true);
    place_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    editor_->setAccessibleName(tr("The profile's text"));
    editor_->setFont(codeFont());
    editor_->setTabChangesFocus(true);

    auto* text = new QVBoxLayout;
    text->addWidget(place_);
    text->addWidget(editor_, 1);
    text->addWidget(verdict_);
    auto* sides = new QHBoxLayout;
    sides->addWidget(list_);
    sides->addLayout(text, 1);
    (new QVBoxLayout(this))->addLayout(sides, 1);
    addButtons();

    connect(list_, &QListWidget::currentRowChanged, this, &ProfileDialog::display);
    connect(editor_, &QPlainTextEdit::textChanged, this, &ProfileDialog::check);
    const auto& chosen = document.draft().running.profile;
    fillList(id.empty() && chosen ? chosen->id : id);
}

void ProfileDialog::addButtons() {
    auto* row = new QHBoxLayout;
    const auto button = [&](const QString& text, const std::function<void()>& act) {
        auto* added = new QPushButton(text);
        added->setAutoDefault(false);
        if (act)
            connect(added, &QPushButton::clicked, this, act);
        row->addWidget(added);
        return added;
    };
    auto* sources = new QMenu(this);
    sources->addAction(tr("A &Copy of This One…"), this,
                       [this] { add(currentId() + "-copy", editor_->toPlainText().toStdString()); });
    sources->addAction(tr("From a &File…"), this, &ProfileDialog::addFile);
    sources->addSeparator();
    for (const Device& device : document_.measurements().devices())
        sources->addAction(plainLabel(tr("What %1 Reports").arg(shortName(device))), this, [this, device] {
            if (const std::string id = ownProfileId(device); userFileOf(id).isEmpty())
                store(id, profileTextOf(device));
            else
                add(id + "-new", profileTextOf(device));
        });
    button(tr("&New"), {})->setMenu(sources);
    remove_ = button(tr("&Delete…"), [this] { remove(); });
    row->addStretch();
    save_ = button(tr("&Save"), [this] { save(); });
    use_ = button(tr("&Use This Profile"), [this] { use(); });
    button(tr("Close"), [this] { reject(); });
    static_cast<QVBoxLayout*>(layout())->addLayout(row);
}

void ProfileDialog::fillList(const std::string& id) {
    const std::vector<std::string> ids = profileIds();
    {
        const QSignalBlocker quiet(list_);
        list_->clear();
        list_->addItems(toQt(ids));
        const auto found = std::ranges::find(ids, id);
        list_->setCurrentRow(found == ids.end() ? 0 : static_cast<int>(found - ids.begin()));
    }
    display();
}

std::string ProfileDialog::currentId() const {
    return list_->item(std::max(0, list_->currentRow()))->text().toStdString();
}

void ProfileDialog::display() {
    const std::string id = currentId();
    const QString file = userFileOf(id);
    // A file with a mistake in it has to open too.
    const auto kept =
        attempt([&] { return file.isEmpty() ? (*loadProfile(id))->text : readTextFile(file.toStdString())->text; });
    stored_ = kept ? *kept : "";
    place_->setText(
        file.isEmpty() ? tr("It comes with Loopscope. Saving makes a copy of your own, which takes its place.") : file);
    remove_->setEnabled(!file.isEmpty());
    editor_->setPlainText(toQt(unsaved_.contains(id) ? unsaved_[id] : stored_));
    if (!kept)
        verdict_->say(textOf(kept.failure()), &Colors::error);
}

void ProfileDialog::check() {
    const std::string text = editor_->toPlainText().toStdString();
    if (text == stored_)
        unsaved_.erase(currentId());
    else
        unsaved_[currentId()] = text;
    const Result<DeviceProfile> profile = parseProfile(text, currentId() + ".profile");
    save_->setEnabled(profile && text != stored_);
    use_->setEnabled(static_cast<bool>(profile));
    const int line = profile ? 0 : profile.failure().location->line;
    QList<QTextEdit::ExtraSelection> marks;
    if (line > 0) {
        QTextEdit::ExtraSelection& mark = marks.emplace_back();
        mark.cursor = QTextCursor(editor_->document()->findBlockByNumber(line - 1));
        mark.format.setBackground(colors().tint(colors().error, 0.15F));
        mark.format.setProperty(QTextFormat::FullWidthSelection, true);
    }
    editor_->setExtraSelections(marks);
    if (!profile) {
        const QString reason = textOf(profile.failure().message);
        verdict_->say(line > 0 ? tr("Line %1: %2").arg(line).arg(reason) : reason, &Colors::error);
        return;
    }
    QStringList budgets;
    for (const auto& [measure, size] : profile->budget)
        budgets << textOf(sizeText(measure, size));
    const QString title = textOf(profile->title());
    verdict_->say(budgets.isEmpty() ? tr("✓ %1, with no budget for code.").arg(title)
                                    : tr("✓ %1, with a budget of %2.").arg(title, budgets.join(", ")),
                  profile->fictional ? &Colors::warning : &Colors::good);
}

bool ProfileDialog::store(const std::string& id, const std::string& text) {
    const auto saved = attempt([&] { return *saveProfile(text, userProfilePath(id)); });
    if (!saved) {
        verdict_->say(textOf(saved.failure()), &Colors::error);
        return false;
    }
    unsaved_.erase(id);
    applyChange(id);
    fillList(id);
    return true;
}

bool ProfileDialog::save() {
    return store(currentId(), editor_->toPlainText().toStdString());
}

void ProfileDialog::applyChange(const std::string& id) {
    if (const auto& chosen = document_.draft().running.profile; chosen && chosen->id == id) {
        const auto profile = loadProfile(id);
        chooseProfile(document_, profile ? *profile : nullptr);
    }
    Measurements& measurements = document_.measurements();
    if (std::ranges::count(measurements.devices(), id, ownProfileId) > 0)
        measurements.measureAgain();
}

void ProfileDialog::add(const std::string& suggestedId, const std::string& text) {
    const std::string id = QInputDialog::getText(this, tr("New Profile"), tr("The name of its file:"),
                                                 QLineEdit::Normal, toQt(suggestedId))
                               .trimmed()
                               .toStdString();
    if (id.empty() || (!userFileOf(id).isEmpty() && ask(this, tr("Replace your profile %1?").arg(toQt(id)),
                                                        QMessageBox::Yes | QMessageBox::Cancel) != QMessageBox::Yes))
        return;
    store(id, text);
}

void ProfileDialog::addFile() {
    const QString path =
        QFileDialog::getOpenFileName(this, tr("Add a Profile"), {}, tr("Device profiles (*.profile);;All files (*)"));
    if (path.isEmpty())
        return;
    if (const auto profile = loadProfile(QFile::encodeName(path).toStdString()))
        add((*profile)->id, (*profile)->text);
    else
        verdict_->say(textOf(profile.failure()), &Colors::error);
}

void ProfileDialog::remove() {
    const std::string id = currentId();
    QFile file(userFileOf(id));
    if (ask(this, tr("Delete %1?").arg(file.fileName()), QMessageBox::Yes | QMessageBox::Cancel) != QMessageBox::Yes)
        return;
    if (!file.remove()) {
        verdict_->say(file.errorString(), &Colors::error);
        return;
    }
    unsaved_.erase(id);
    applyChange(id);
    fillList(id);
}

void ProfileDialog::use() {
    const std::string id = currentId();
    if ((unsaved_.contains(id) && !save()) || !settleEdits())
        return;
    if (const auto profile = loadProfile(id)) {
        chooseProfile(document_, *profile);
        accept();
    } else {
        verdict_->say(textOf(profile.failure()), &Colors::error);
    }
}

bool ProfileDialog::settleEdits() {
    while (!unsaved_.empty()) {
        const std::string id = unsaved_.begin()->first;
        fillList(id);
        const auto answer = ask(this, tr("Save your changes to %1?").arg(toQt(id)),
                                QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
        if (answer != QMessageBox::Discard && (answer != QMessageBox::Save || !save()))
            return false;
        unsaved_.erase(id);
    }
    return true;
}

void ProfileDialog::reject() {
    if (settleEdits())
        QDialog::reject();
}

} // namespace loopscope::views
