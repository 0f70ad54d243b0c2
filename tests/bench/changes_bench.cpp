// Times compare and trace against a report, on a capture and on its first half. The second capture point and the second
// run are made from the same capture, with a link that delays each frame and loses one in a thousand.
// Usage: bench-changes_bench CAPTURE

#include "tests/support/link.h"
#include "tests/support/support.h"

#include <QElapsedTimer>

namespace {

using namespace reprowire;

struct Cost {
    double seconds = 0;
    int mebibytes = 0;
};

Cost costOf(const QStringList& arguments)
{
    std::array<Cost, 5> runs{};
    for (Cost& cost : runs) {
        QElapsedTimer timer;
        timer.start();
        const test::Ran ran = test::run("time", QStringList{"-q", "-f", "%M", test::built("reprowire-cli")} +
                                                    arguments + QStringList{"--json"});
        if (ran.status != 0 && ran.status != 1)
            qFatal("%s failed: %s", qPrintable(arguments.front()), ran.err.c_str());
        cost = {static_cast<double>(timer.nsecsElapsed()) / 1e9, std::stoi(test::lines(ran.err).back()) / 1024};
    }
    std::ranges::sort(runs, {}, &Cost::seconds);
    return runs[runs.size() / 2];
}

void measure(const test::Traffic& traffic)
{
    constexpr std::size_t lastOfSource = 29;
    const test::Link link{.host = traffic.frames[traffic.frames.size() / 2].data.at(lastOfSource),
                          .offset = second,
                          .drops = [](std::size_t position) { return position % 1000 == 999; }};
    // All traffic passes both points here, which is the most work.
    test::Traffic far;
    for (std::size_t i = 0; i < traffic.frames.size(); ++i) {
        test::TestFrame frame = traffic.frames[i];
        const bool isFromHost = frame.data.size() > lastOfSource && frame.data[lastOfSource] == link.host;
        frame.time += link.offset + (isFromHost ? link.delay : -link.delay);
        if (!link.drops(i))
            far.frames.push_back(std::move(frame));
    }
    const QStringList files{test::writeAs("near.pcapng", traffic), test::writeAs("far.pcapng", far)};
    const Cost report = costOf({"report", files.front()});
    fmt::print("{} frames: report {:.2f} s in {} MiB\n", traffic.frames.size(), report.seconds, report.mebibytes);
    for (const char* command : {"compare", "trace"}) {
        const Cost cost = costOf(QStringList{command} + files);
        fmt::print("  {:<8} {:.1f}x the report ({:.2f} s) in {} MiB\n", command, cost.seconds / report.seconds,
                   cost.seconds, cost.mebibytes);
    }
}

} // namespace

int main(int count, char** arguments)
{
    const QCoreApplication application(count, arguments);
    if (count != 2)
        qFatal("usage: %s CAPTURE", arguments[0]);
    test::Traffic traffic = test::Traffic::read(arguments[1]);
    measure(traffic);
    traffic.frames.resize(traffic.frames.size() / 2);
    measure(traffic);
}
