// Forwards SOME/IP events between two network namespaces, first through the kernel's bridge and then through ours, with
// the window open. It prints the one-way latency, and the loss at a fixed rate.
// Usage: bench-bridge_bench [FRAMES_PER_SECOND [PAYLOAD_BYTES]]. With QT_QPA_PLATFORM=xcb, the window is on the
// display.

#include "core/transmit/clock.h"
#include "core/util/text.h"
#include "tests/support/bridge_run.h"
#include "tests/support/drafts.h"
#include "tests/support/handmade.h"
#include "tests/support/own_network.h"
#include "tests/ui/driver.h"

#include <QPushButton>

#include <sys/socket.h>

#include <future>
#include <thread>

using namespace reprowire;
using namespace reprowire::test;
using transmit::wallNow;

namespace {

struct Load {
    u64 rate = 0;
    u64 count = 0;
    std::size_t payloadSize = 0;
};

struct Figures {
    u64 lost = 0;
    double rate = 0;
    /// In microseconds.
    double median = 0;
    double percentile99 = 0;
};

/// Each event carries its time of sending. The kernel stamps its arrival, so the receiver's own delay does not count.
std::vector<Nanoseconds> receiveAll(const KernelSocket& socket, u64 count)
{
    const int yes = 1;
    const timeval timeout{1, 0};
    setsockopt(socket.handle(), SOL_SOCKET, SO_TIMESTAMPNS, &yes, sizeof yes);
    setsockopt(socket.handle(), SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
    std::vector<Nanoseconds> latencies;
    latencies.reserve(count);
    std::array<u8, 24> start{};
    alignas(cmsghdr) std::array<u8, CMSG_SPACE(sizeof(timespec))> control{};
    iovec part{start.data(), start.size()};
    while (latencies.size() < count) {
        msghdr message{nullptr, 0, &part, 1, control.data(), control.size(), 0};
        if (recvmsg(socket.handle(), &message, MSG_DONTWAIT) < 0) {
            // A real receiver is another machine, so this one reads in batches, which takes the least time.
            std::this_thread::sleep_for(std::chrono::milliseconds(5));
            if (message.msg_controllen = control.size(); recvmsg(socket.handle(), &message, 0) < 0)
                break;
        }
        timespec arrival{};
        std::memcpy(&arrival, CMSG_DATA(CMSG_FIRSTHDR(&message)), sizeof arrival);
        latencies.push_back(arrival.tv_sec * second + arrival.tv_nsec - load<i64>(&start[16], ByteOrder::Big));
    }
    return latencies;
}

/// Returns the rate that was reached.
double sendAll(const KernelSocket& socket, const Load& load)
{
    Bytes event = SomeIp{.payload = std::string(2 * load.payloadSize, '0')}.bytes();
    const auto start = std::chrono::steady_clock::now();
    for (u64 i = 0; i < load.count; ++i) {
        if (const auto due = start + std::chrono::nanoseconds(i * second / load.rate);
            due > std::chrono::steady_clock::now())
            std::this_thread::sleep_until(due);
        boost::endian::store_big_u16(&event[10], static_cast<u16>(i % UINT16_MAX + 1));
        boost::endian::store_big_s64(&event[16], wallNow());
        socket.write(event);
    }
    return static_cast<double>(load.count) /
           std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

Figures measure(const TwoHosts& hosts, const Load& load)
{
    const KernelSocket sender = hosts.left.udp(30501);
    const KernelSocket receiver = hosts.right.udp(30502);
    if (!sender.connectTo("10.8.0.2", 30502) || !sender.write(SomeIp{.method = 0x8002}.bytes()) ||
        receiver.read().empty())
        qFatal("nothing passes the bridge");
    auto received = std::async(std::launch::async, receiveAll, std::cref(receiver), load.count);
    auto sent = std::async(std::launch::async, sendAll, std::cref(sender), load);
    while (received.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
        QTest::qWait(50);
    std::vector<Nanoseconds> latencies = received.get();
    if (latencies.empty())
        qFatal("no event has arrived");
    std::sort(latencies.begin(), latencies.end());
    const auto at = [&](std::size_t percent) {
        return static_cast<double>(latencies[latencies.size() * percent / 100]) / 1000;
    };
    return {load.count - latencies.size(), sent.get(), at(50), at(99)};
}

void print(std::string_view name, const Figures& figures, const Figures& kernel)
{
    fmt::print(
        "{:<22} {:7.0f} frames/s, {} lost; median {:6.1f} µs ({:+.1f} µs, {:.1f} times the kernel's); 99% {:.0f} µs\n",
        name, figures.rate, figures.lost, figures.median, figures.median - kernel.median,
        figures.median / kernel.median, figures.percentile99);
}

} // namespace

int main(int count, char** arguments)
{
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    const u64 rate = count > 1 ? std::strtoull(arguments[1], nullptr, 10) : 50'000;
    const std::size_t payloadSize = count > 2 ? std::strtoull(arguments[2], nullptr, 10) : 100;
    if (rate == 0 || payloadSize < 8 || !enterOwnNetwork())
        qFatal("usage: %s [FRAMES_PER_SECOND [PAYLOAD_BYTES]], on a system that allows network namespaces",
               arguments[0]);
    const QApplication application(count, arguments);
    const TwoHosts hosts;
    const std::array loads{Load{1000, 3000, payloadSize}, Load{rate, 5 * rate, payloadSize}};

    if (!configureNetwork("link add switch type bridge\nlink set left master switch\nlink set right master switch\n"
                          "link set switch up\n"))
        qFatal("cannot create the kernel's bridge");
    std::vector<Figures> kernel;
    for (const Load& load : loads) {
        kernel.push_back(measure(hosts, load));
        print("kernel", kernel.back(), kernel.back());
    }
    configureNetwork("link del switch\n");

    Driver driver;
    driver.trigger("Compose");
    ui::ComposePage& page = driver.find<ui::ComposePage>();
    for (const auto& [name, steps] :
         {std::pair("ours", ""),
          {"ours, with a fault", "- fault: {match: someip.methodid == 7, drop: true, optional: true}\n"},
          {"ours, changing 1%", "- fault: {match: someip, one_in: 100, count: all, set: {someip.clientid: 1}}\n"},
          {"ours, with an expect", "- expect: {filter: someip.methodid == 7, absent: true, within: 600s}\n"}}) {
        page.composition().replace(
            scenarioOf("steps:\n- bridge: {between: [left, right]}\n"s + steps + "- wait: forever"));
        driver.find<QPushButton>("sendAll").click();
        if (!QTest::qWaitFor([&] { return page.sender().isBridging(); }))
            qFatal("%s", page.sender().status().error.c_str());
        for (std::size_t i = 0; i < loads.size(); ++i)
            print(name, measure(hosts, loads[i]), kernel[i]);
        page.sender().stop();
        std::ignore = QTest::qWaitFor([&] { return !page.sender().status().running; });
        QTest::qWait(300);
        fmt::print("    {}; the window has {}\n", page.sender().status().outcomes.at(0).text,
                   counted(page.sender().traffic().status().frames, "frame"));
    }
    page.composition().replace({});
}
