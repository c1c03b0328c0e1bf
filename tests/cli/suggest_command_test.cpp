// `suggest`, whose answers `-e` has to take.
#include "cli/programs.h"
#include "support/suite.h"

#include <QJsonArray>

using namespace loopscope::test;

class SuggestCommandTest : public QObject {
    Q_OBJECT

private slots:
    void eachSuggestionAppliesAndHasAReason() {
        const QStringList arguments{"suggest", kernelPath("matmul"), "--size", "n=512,m=512,p=512"};
        const Outcome text = runCli(arguments);
        VERIFY_STATUS(text, 0);
        VERIFY_CONTAINS(text.out, "modelled, not measured");
        const QJsonArray suggestions = runCli(arguments + QStringList{"--json"}).json()["suggestions"].toArray();
        QVERIFY(!suggestions.isEmpty() && suggestions.size() <= 3);
        for (const QJsonValue each : suggestions) {
            const QString steps = each["steps"].toVariant().toStringList().join("; ");
            QVERIFY(!each["reason"].toString().isEmpty());
            VERIFY_CONTAINS(text.out, steps + "\n   " + each["reason"].toString());
            const Outcome shown = runCli({"show", kernelPath("matmul"), "-e", steps});
            VERIFY_STATUS(shown, 0);
        }
    }
};

LOOPSCOPE_SUITE(SuggestCommandTest)
#include "suggest_command_test.moc"
