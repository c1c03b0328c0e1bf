// What is made of a driver's error codes and logs.
#include "runner/opencl_program.h"
#include "support/suite.h"

using namespace loopscope;
using namespace loopscope::runner;

class OpenClErrorsTest : public QObject {
    Q_OBJECT

    static Failure failureOf(cl_int status, Doing doing, const std::string& log = {}) {
        return attempt([&] { return checkOpenCl(status, "clCall", doing, log), true; }).failure();
    }

private slots:
    void everyStandardErrorHasAName() {
        for (cl_int status = -1; status >= -72; --status)
            QCOMPARE(openClErrorName(status).starts_with("CL_"), status > -20 || status < -29);
        QCOMPARE(openClErrorName(-9999), "-9999");
    }

    void exhaustionBlamesTheCodeOnlyWhileItIsCompiled() {
        for (const cl_int status : {CL_OUT_OF_HOST_MEMORY, CL_OUT_OF_RESOURCES}) {
            QCOMPARE(failureOf(status, Doing::Build).cause, Failure::Cause::CodeSize);
            QCOMPARE(failureOf(status, Doing::FirstLaunch).cause, Failure::Cause::CodeSize);
            QCOMPARE(failureOf(status, Doing::Other).cause, Failure::Cause::Other);
        }
        QCOMPARE(failureOf(CL_MEM_OBJECT_ALLOCATION_FAILURE, Doing::FirstLaunch).cause, Failure::Cause::Other);
        QCOMPARE(failureOf(CL_OUT_OF_HOST_MEMORY, Doing::Build).text(),
                 "OpenCL's clCall failed with CL_OUT_OF_HOST_MEMORY. The code is probably too large for the driver: "
                 "try less unrolling.");
    }

    void theLogTellsSizeFromSyntax() {
        const auto causeOf = [](const char* log) {
            return failureOf(CL_BUILD_PROGRAM_FAILURE, Doing::Build, log).cause;
        };
        QCOMPARE(causeOf("error: Ran out of registers during allocation"), Failure::Cause::CodeSize);
        QCOMPARE(causeOf("error: expected ';'"), Failure::Cause::Other);
    }

    void registersBelongToTheirKernel() {
        const std::string log = "ptxas info    : Compiling entry function 'f_10' for 'sm_90'\n"
                                "ptxas info    : Used 32 registers, used 1 barriers\n"
                                "ptxas info    : Compiling entry function 'quiet' for 'sm_90'\n"
                                "ptxas info    : Compiling entry function 'f_1' for 'sm_90'\n"
                                "ptxas info    : Function properties for f_1\n"
                                "ptxas info    : Used 168 registers\n";
        QVERIFY(registersInLog(log, "f_10") == 32);
        QVERIFY(registersInLog(log, "f_1") == 168);
        QVERIFY(!registersInLog(log, "quiet") && !registersInLog(log, "f") && !registersInLog("", "f"));
    }
};

LOOPSCOPE_SUITE(OpenClErrorsTest)
#include "opencl_errors_test.moc"
