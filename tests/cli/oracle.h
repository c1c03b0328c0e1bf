// A judge of results that shares nothing with Loopscope: gcc builds the original with sanitizers, and a small C
// program compares every cell.
#pragma once

#include <QList>
#include <QString>

namespace loopscope::test {

class Oracle {
public:
    /// `declaration` is a file whose first function has the kernel's parameters, with the extents of its arrays.
    Oracle(QString original, const QString& declaration);

    /// The `int` parameters.
    QStringList sizes() const;

    /// Calls the original and `code` on the same random data at awkward sizes. Gives what went wrong, if anything.
    QString compareWithCode(const QByteArray& code, double tolerance) const;

    /// Calls the original on the inputs that `run --dump` saved, and compares with the saved outputs.
    QString compareWithDump(const QString& folder, const QList<int>& sizeValues) const;

private:
    struct Parameter {
        QString type;
        QString name;
        QStringList extents;

        bool isSize() const { return type == "int" && extents.isEmpty(); }
    };

    /// A C function `trial(const int *sizes)`. `fill` and `expect` are statements for each parameter, in which %1 is
    /// its name; `transform` comes after the call of the original.
    QString trial(const QString& fill, const QString& transform, const QString& expect) const;
    QString call(const QString& function, const QString& side) const;
    QString judge(const QString& driver, const QByteArray& code, const QStringList& arguments) const;

    QString original_;
    QString function_;
    QList<Parameter> parameters_;
};

} // namespace loopscope::test
