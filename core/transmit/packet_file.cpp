#include "core/transmit/packet_file.h"

#include "core/platform/file.h"
#include "core/transmit/traffic_log.h"

namespace reprowire::transmit {

using Kind = compose::Link::Kind;

namespace {

/// Fills in the source address and port that a socket would choose.
net::Flow plannedFlow(const Target& target)
{
    net::Flow flow{target.from, target.address, target.kind == Kind::Udp ? net::Transport::Udp : net::Transport::Tcp};
    if (flow.source.address.isUnspecified() && flow.destination.address.isLoopback())
        flow.source.address = flow.destination.address;
    if (flow.source.port == 0)
        flow.source.port = firstEphemeralPort;
    return target.kind == Kind::TcpServer ? flow.reversed() : flow;
}

} // namespace

Result<u64> writeCapture(Schedule& schedule, Nanoseconds start, const std::string& path,
                         const std::atomic<bool>& cancel)
{
    if (schedule.scenario().hasActions())
        return failure("the scenario has peers or checks, which need a network, so no step was run; run it on an "
                       "interface, and record the traffic");
    if (schedule.isEndless())
        return failure("the scenario repeats forever, so it cannot be written to a file");
    Result<platform::OutputFile> file = platform::OutputFile::create(path);
    if (!file)
        return tl::make_unexpected(file.error());
    TrafficLog trafficLog;
    for (u64 count = 0; !cancel; ++count) {
        const Result<const Schedule::ScheduledPacket*> next = schedule.next(start, start);
        if (!next)
            return tl::make_unexpected(next.error());
        if (const Schedule::ScheduledPacket* packet = *next) {
            const Target target = schedule.targets()[packet->link].value_or(Target());
            trafficLog.add(TrafficLog::Way::Out, start + packet->due,
                           target.kind == Kind::Raw ? net::Flow() : plannedFlow(target), packet->bytes);
        }
        if (trafficLog.counts().unrecorded > 0)
            return failure("the packets come to more than the limit of {} MB", TrafficLog::mostBytes >> 20);
        // A write for each packet would be slow, so the log collects some first.
        if (*next && count % 256 != 0)
            continue;
        if (const Result<> written = file->write(trafficLog.take()); !written)
            return tl::make_unexpected(written.error());
        if (!*next)
            return file->commit().map([&] { return count; });
    }
    return failure("saving was cancelled");
}

} // namespace reprowire::transmit
