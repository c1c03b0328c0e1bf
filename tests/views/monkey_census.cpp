#include "monkey_census.h"

#include "monkey_processes.h"

#include <QApplication>
#include <QBackingStore>
#include <QDir>
#include <QPixmapCache>
#include <QWidget>

#include <malloc.h>

// A sanitizer has a heap of its own, and this function.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" [[gnu::weak]] std::size_t __sanitizer_get_current_allocated_bytes();

namespace loopscope::test {
namespace {

// Fonts and their glyphs, the manual, the gallery, and each view's threads and runner are set up on first use, and then
// stay. A thread has a descriptor.
constexpr qint64 heapAllowance = 24 << 20;
constexpr int threadAllowance = 16;
constexpr int descriptorAllowance = 20;
constexpr int processAllowance = 6;
/// Of each class. The list of recent files alone has ten entries.
constexpr int objectAllowance = 20;

qint64 heapInUse() {
    if (__sanitizer_get_current_allocated_bytes != nullptr)
        return static_cast<qint64>(__sanitizer_get_current_allocated_bytes());
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<qint64>(heap.uordblks) + static_cast<qint64>(heap.hblkhd);
}

qsizetype entriesOf(const QString& folder) {
    return QDir(folder).entryList(QDir::AllEntries | QDir::System | QDir::NoDotAndDotDot).size();
}

void count(const QObject& object, QMap<QString, int>& objects) {
    ++objects[object.metaObject()->className()];
    const auto* widget = qobject_cast<const QWidget*>(&object);
    if (widget == nullptr || !widget->isWindow() || widget->isVisible() || widget->inherits("QMenu"))
        for (const QObject* child : object.children())
            count(*child, objects);
}

} // namespace

Census Census::take(QObjectList roots) {
    QPixmapCache::clear();
    Census census{heapInUse(), entriesOf("/proc/self/task"), entriesOf("/proc/self/fd"), std::ssize(descendants())};
    roots << qApp;
    for (QWidget* window : QApplication::topLevelWidgets()) {
        if (window->parent() == nullptr)
            roots << window;
        // A menu or dialog keeps its pixels from the first time that it is shown.
        if (const QBackingStore* pixels = window->backingStore(); pixels != nullptr && !pixels->size().isEmpty())
            census.heapBytes -= qint64{4} * pixels->size().width() * pixels->size().height();
    }
    for (const QObject* root : roots)
        count(*root, census.objects);
    return census;
}

QString Census::text() const {
    return QString("heap %1 KiB, %2 objects, %3 threads, %4 descriptors, %5 processes")
        .arg(heapBytes >> 10)
        .arg(std::reduce(objects.begin(), objects.end()))
        .arg(threads)
        .arg(descriptors)
        .arg(processes);
}

QString Census::growthSince(const Census& earlier) const {
    QStringList grown;
    const auto compare = [&](const QString& what, qint64 before, qint64 after, qint64 allowance) {
        if (after > before + allowance)
            grown << QString("%1 from %2 to %3").arg(what).arg(before).arg(after);
    };
    compare("heap bytes", earlier.heapBytes, heapBytes, heapAllowance);
    compare("threads", earlier.threads, threads, threadAllowance);
    compare("descriptors", earlier.descriptors, descriptors, descriptorAllowance);
    compare("processes", earlier.processes, processes, processAllowance);
    for (const auto& [name, number] : objects.asKeyValueRange())
        compare(name, earlier.objects.value(name), number, objectAllowance);
    return grown.join(", ");
}

} // namespace loopscope::test
