#include "tests/support/traffic.h"

#include "core/capture/pcapng.h"
#include "tests/support/support.h"

#include <pcap/pcap.h>

namespace reprowire::test {
namespace {

void put(Bytes& out, u64 value, std::size_t width)
{
    appendNumber(out, value, width, ByteOrder::Big);
}

TestFrame frameOf(double seconds, Traffic::Port from, Traffic::Port to, u8 protocol, ByteView afterPorts)
{
    Bytes data = hex("020000000002 020000000001 0800 4500");
    put(data, 24 + afterPorts.size(), 2);
    append(data, hex("0000 0000 40"));
    put(data, u64{protocol} << 16, 3);
    for (const u8 host : {from.host, to.host})
        put(data, host == Traffic::multicast ? 0xEFFF0001 : 0xC0000200U + host, 4);
    put(data, from.number, 2);
    put(data, to.number, 2);
    append(data, afterPorts);
    return {1'700'000'000 * second + std::llround(seconds * 1e9), data};
}

} // namespace

Traffic Traffic::read(const QString& path)
{
    std::array<char, PCAP_ERRBUF_SIZE> error{};
    pcap_t* file = pcap_open_offline_with_tstamp_precision(qPrintable(path), PCAP_TSTAMP_PRECISION_NANO, error.data());
    if (!file)
        qFatal("%s", error.data());
    Traffic traffic;
    pcap_pkthdr* header = nullptr;
    for (const u_char* data = nullptr; pcap_next_ex(file, &header, &data) == 1;)
        traffic.frames.push_back({header->ts.tv_sec * second + header->ts.tv_usec,
                                  {data, data + header->caplen},
                                  header->len - header->caplen});
    pcap_close(file);
    return traffic;
}

Traffic& Traffic::udp(double seconds, Port from, Port to, ByteView payload)
{
    Bytes rest;
    put(rest, (payload.size() + 8) << 16, 4);
    append(rest, payload);
    frames.push_back(frameOf(seconds, from, to, 17, rest));
    return *this;
}

Traffic& Traffic::tcp(double seconds, Port from, Port to, u32 sequence, ByteView payload, u8 flags)
{
    Bytes rest;
    put(rest, u64{sequence} << 32, 8);
    put(rest, u64{0x5000U + flags} << 48 | u64{0xFFFF} << 32, 8);
    append(rest, payload);
    frames.push_back(frameOf(seconds, from, to, 6, rest));
    return *this;
}

QString Traffic::write(u64 drops) const
{
    Traffic ordered = *this;
    std::ranges::stable_sort(ordered.frames, {}, &TestFrame::time);
    return ordered.writeUnsorted(drops);
}

QString Traffic::writeUnsorted(u64 drops) const
{
    Bytes out;
    capture::pcapng::writeSectionHeader(out);
    capture::pcapng::writeInterface(out, {1, 262144});
    for (const TestFrame& frame : frames)
        capture::pcapng::writeFrame(
            out, {.time = frame.time, .originalSize = static_cast<u32>(frame.data.size()) + frame.missing}, frame.data);
    if (drops > 0)
        capture::pcapng::writeDrops(out, 0, 0, drops);
    return writeFile("traffic.pcapng", out);
}

void mutate(Bytes& bytes, std::mt19937& random)
{
    constexpr std::array<u8, 8> boundaryValues{0, 1, 2, 4, 0x15, 0x7F, 0x80, 0xFF};
    for (auto changes = random() % 4 + 1; changes > 0 && !bytes.empty(); --changes) {
        const auto place = bytes.begin() + static_cast<std::ptrdiff_t>(random() % bytes.size());
        switch (random() % 8) {
        case 0: bytes.erase(place, bytes.end()); break;
        case 1: bytes.erase(place); break;
        case 2: bytes.insert(place, random() % 8, static_cast<u8>(random())); break;
        case 3:
        case 4: *place ^= static_cast<u8>(1U << random() % 8); break;
        default: *place = boundaryValues[random() % boundaryValues.size()];
        }
    }
}

} // namespace reprowire::test
