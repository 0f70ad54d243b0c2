// Compares our sending with tcpreplay's. Both send over a veth pair in a network namespace, and are measured at its far
// end.

#include "core/util/text.h"
#include "tests/support/drafts.h"
#include "tests/support/own_network.h"
#include "tests/support/support.h"
#include "tests/support/traffic.h"
#include "tests/support/veth.h"

#include <QElapsedTimer>
#include <QProcess>

#include <fstream>

using namespace reprowire;
using namespace reprowire::test;

namespace {

const std::string udp = "udp: '10.9.0.2:30509'";
const std::string raw = "raw: near, headers: {ethernet: {destination: '02:00:00:00:00:02'}, ipv4: {source: 10.9.0.1, "
                        "destination: 10.9.0.2}, udp: {destination_port: 30509}}";

std::string bodyOf(const std::string& link, const std::string& timing)
{
    return "links: {main: {" + link + "}}\nsteps: [send: {" + timing +
           ", someip: {service_id: 1, session_id: {count: 1}, payload: {fill: count, size: 32}}}]\n";
}

QStringList ours(const std::string& link, const std::string& timing)
{
    return {built("reprowire-cli"), "run", writeFile("bench.yaml", asBytes("reprowire: 1\n" + bodyOf(link, timing))),
            "-i", "near"};
}

QStringList tcpreplay(const std::string& timing, const QStringList& options)
{
    return QStringList{"tcpreplay", "-q", "-K", "-i", "near"} + options +
           QStringList{written(scenarioOf(bodyOf(raw, timing)))};
}

void execute(const QStringList& command)
{
    if (const Ran ran = run(command.front(), command.mid(1)); ran.status != 0)
        qFatal("%s", ran.err.c_str());
}

void measurePeriod(const char* name, const QStringList& command)
{
    QProcess capture;
    capture.start(built("reprowire-cli"), {"capture", "-i", "far", "-f", "udp port 30509", "-c", "5000", "--duration",
                                           "20s", "-w", scratch("far.pcapng")});
    QTest::qWait(500);
    execute(command);
    capture.waitForFinished();
    const std::vector<TestFrame> frames = Traffic::read(scratch("far.pcapng")).frames;
    const auto median = [&](std::size_t from, std::size_t to, const auto& valueAt) {
        std::vector<i64> values;
        for (std::size_t i = from; i < to; ++i)
            values.push_back(valueAt(i));
        std::sort(values.begin(), values.end());
        return static_cast<double>(values.at(values.size() / 2)) / 1000;
    };
    const auto offset = [&](std::size_t i) {
        return frames[i].time - frames[0].time - static_cast<i64>(i) * millisecond;
    };
    const std::size_t count = frames.size();
    fmt::print("1 ms period, {:<10} {} frames, median error {:.1f} µs, drift {:.1f} µs\n", name, count,
               median(1, count, [&](std::size_t i) { return std::abs(offset(i) - offset(i - 1)); }),
               median(count - 500, count, offset) - median(0, 500, offset));
}

u64 framesAtFarEnd()
{
    std::ifstream table("/proc/net/dev");
    std::string word;
    while (table >> word && word != "far:") {
    }
    u64 bytes = 0;
    u64 frames = 0;
    table >> bytes >> frames;
    return frames;
}

double rateOf(const QStringList& command)
{
    std::array<double, 3> rates{};
    for (double& rate : rates) {
        const u64 before = framesAtFarEnd();
        QElapsedTimer timer;
        timer.start();
        execute(command);
        rate = static_cast<double>(framesAtFarEnd() - before) * 1e9 / static_cast<double>(timer.nsecsElapsed());
    }
    std::sort(rates.begin(), rates.end());
    return rates[1];
}

} // namespace

int main(int count, char** arguments)
{
    if (!enterOwnNetwork())
        return statusWithoutNamespace();
    const QCoreApplication application(count, arguments);
    if (!createVethPair())
        return 1;
    execute({"ip", "neigh", "add", "10.9.0.2", "lladdr", "02:00:00:00:00:02", "dev", "near"});
    const std::string periodic = "times: 5000, every: 1ms";
    measurePeriod("tcpreplay", tcpreplay(periodic, {}));
    measurePeriod("UDP", ours(udp, periodic));
    measurePeriod("raw", ours(raw, periodic));
    const double theirs = rateOf(tcpreplay("times: 10000", {"--topspeed", "--loop", "100"}));
    fmt::print("top rate, tcpreplay {:.0f} a second\n", theirs);
    for (const auto& [name, link] : {std::pair("UDP", udp), {"raw", raw}}) {
        const double rate = rateOf(ours(link, "times: 1000000"));
        fmt::print("top rate, {:<9} {:.0f} a second, {:.2f} of tcpreplay's\n", name, rate, rate / theirs);
    }
    return 0;
}
