#include "tests/support/link.h"

#include "tests/support/support.h"

namespace reprowire::test {

std::array<Traffic, 2> Link::split(const Traffic& traffic) const
{
    constexpr std::size_t lastOfSource = 29;
    constexpr std::size_t firstOfDestination = 30;
    constexpr std::size_t lastOfDestination = 33;
    std::array<Traffic, 2> points;
    const auto see = [&](std::size_t point, TestFrame frame, Nanoseconds later) {
        frame.time += later;
        if (point == 1)
            frame.time += offset + std::llround(drift * static_cast<double>(frame.time - traffic.frames.front().time));
        points.at(point).frames.push_back(std::move(frame));
    };
    std::minstd_rand jitter(1);
    for (std::size_t i = 0; i < traffic.frames.size(); ++i) {
        const TestFrame& frame = traffic.frames[i];
        if (frame.data.size() <= lastOfDestination || frame.data[12] != 0x08 || frame.data[13] != 0)
            continue;
        const std::size_t side = frame.data[lastOfSource] == host ? 0 : 1;
        see(side, frame, 0);
        const bool crosses =
            side == 0 || frame.data[lastOfDestination] == host || frame.data[firstOfDestination] >= 224;
        if (crosses && !(drops && drops(i)))
            see(1 - side, frame, delay + static_cast<Nanoseconds>(jitter() % 1000) * delay / 100'000);
    }
    return points;
}

QString writeAs(const QString& name, const Traffic& traffic)
{
    QFile::remove(scratch(name));
    if (!QFile::rename(traffic.write(), scratch(name)))
        qFatal("%s cannot be written", qPrintable(name));
    return scratch(name);
}

} // namespace reprowire::test
