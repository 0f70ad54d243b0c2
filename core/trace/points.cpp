#include "core/trace/points.h"

#include "core/capture/added_frames.h"
#include "core/capture/merged_input.h"
#include "core/util/text.h"

namespace reprowire::trace {

namespace {

std::set<index::CapturePort> portsIn(const index::Snapshot& snapshot)
{
    std::set<index::CapturePort> ports;
    for (index::RowId id = 0; id < snapshot.rowCount; ++id) {
        if (snapshot.flowOf(id).transport != net::Transport::None)
            ports.insert(snapshot.portOf(id));
    }
    std::erase_if(ports, [&](const index::CapturePort& port) {
        return capture::isOfDiscover(snapshot.store->interfaces[port.interface]);
    });
    return ports;
}

} // namespace

std::vector<Point> pointsIn(const index::Snapshot& snapshot)
{
    std::vector<Point> points;
    for (const index::CapturePort& port : portsIn(snapshot)) {
        const std::string& interface = snapshot.store->interfaces[port.interface].name;
        std::string name = port.isOfModule     ? phrase("module 0x{:04x} port {}", port.device, port.port)
                           : interface.empty() ? phrase("interface {}", port.interface)
                                               : printable(interface);
        if (std::ranges::count(points, name, &Point::name) > 0)
            name += fmt::format(" #{}", points.size() + 1);
        points.push_back({name, snapshot, {port}, true});
    }
    return points;
}

std::vector<Point> pointsIn(const index::Snapshot& snapshot, const std::vector<std::string>& files)
{
    const std::set<index::CapturePort> ports = portsIn(snapshot);
    std::vector<Point> points;
    for (const std::string& file : files) {
        // No frame has this port. It keeps the set from being empty.
        Point point{printable(file), snapshot, {{UINT32_MAX}}};
        for (const index::CapturePort& port : ports) {
            if (capture::isOfPart(snapshot.store->interfaces[port.interface], file))
                point.ports.insert(port);
        }
        points.push_back(std::move(point));
    }
    return points;
}

} // namespace reprowire::trace
