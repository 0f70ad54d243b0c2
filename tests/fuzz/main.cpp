// The entry point for libFuzzer. The environment variable FUZZ_TARGET names the target.

#include "tests/fuzz/targets.h"

#include <QByteArray>

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    static const auto run = [] {
        for (const reprowire::test::FuzzTarget& target : reprowire::test::fuzzTargets()) {
            if (target.name == qgetenv("FUZZ_TARGET").toStdString())
                return target.run;
        }
        qFatal("FUZZ_TARGET names no target");
    }();
    run({data, size});
    return 0;
}
