// Generates a large capture, and times the window on it.
// Usage: bench-scale_bench COPIES CAPTURE.pcap FILTER | participants | services

#include "core/util/text.h"
#include "tests/bench/window_timing.h"
#include "tests/support/handmade.h"

#include <QtEndian>

using namespace reprowire;
using namespace reprowire::test;

namespace {

/// Copies of a capture, one after another. Each copy gets its own GUID prefixes, so that no sample is a duplicate.
QString repeated(const QString& path, int copies)
{
    constexpr qsizetype fileHeader = 24;
    QFile in(path);
    QFile out(scratch("repeated.pcap"));
    if (!in.open(QIODevice::ReadOnly) || !out.open(QIODevice::WriteOnly))
        qFatal("cannot copy the capture");
    const Loaded original(path, {.analyses = false});
    const index::Store& store = *original.snapshot.store;
    const auto length =
        static_cast<u32>((store.frames[store.frames.size() - 1].time - store.frames[0].time) / second + 1);
    std::set<std::string> prefixes;
    for (const auto& [guid, endpoint] : original.snapshot.discoveryDatabase->endpoints())
        prefixes.insert(guid.prefix.text());
    QByteArray bytes = in.readAll();
    for (int copy = 0; copy < copies; ++copy) {
        if (const QByteArrayView part = QByteArrayView(bytes).sliced(copy ? fileHeader : 0);
            out.write(part.data(), part.size()) != part.size())
            qFatal("the temporary folder cannot hold the capture");
        store.frames.forEach(store.frames.size(), [&](const index::StoredFrame& frame) {
            char* seconds = bytes.data() + frame.offset - 16;
            qToLittleEndian(qFromLittleEndian<u32>(seconds) + length, seconds);
        });
        for (const std::string& prefix : prefixes) {
            QByteArray before = QByteArray::fromHex(prefix.c_str());
            before.back() = static_cast<char>(before.back() + copy);
            bytes.replace(before, before.chopped(1) + static_cast<char>(before.back() + 1));
        }
    }
    return out.fileName();
}

/// 500 participants with 10 writers and 10 readers each, on 1,000 topics.
QString participants()
{
    namespace hex = rtps_hex;
    Traffic traffic;
    for (int round = 0; round < 20; ++round) {
        for (int one = 0; one < 500; ++one) {
            const auto host = static_cast<u8>(1 + one % 250);
            const auto send = [&](const std::string& submessages, int endpoint) {
                // The handmade messages have only one prefix, writer and reader for each host, so their ids are
                // replaced here.
                QByteArray text = QByteArray::fromStdString(toHex(hex::message(host, submessages)));
                text.replace("011000000000000000", fmt::format("0110000000000000{:02x}", one / 250).c_str());
                text.replace("00000103", fmt::format("00{:02x}0103", endpoint).c_str());
                text.replace("00000204", fmt::format("00{:02x}0204", endpoint).c_str());
                traffic.udp(round + one * 1e-3, {host, 7410}, {Traffic::multicast, 7400},
                            test::hex(text.toStdString()));
            };
            send(hex::participant(host, host), 0);
            for (int endpoint = 0; endpoint < 10; ++endpoint) {
                const auto topic = [&](int shift) {
                    return fmt::format("Topic{}", (one * 10 + endpoint + shift) % 1000);
                };
                send(round == 0
                         ? hex::endpoint(host, true, topic(0), false) + hex::endpoint(host, false, topic(10), false)
                         : hex::data(round),
                     endpoint);
            }
        }
    }
    return traffic.write();
}

/// 2,000 services on 100 hosts, each with three events.
QString services()
{
    Traffic traffic;
    for (int round = 0; round < 20; ++round) {
        for (u16 service = 1; service <= 2000; ++service) {
            const auto host = static_cast<u8>(1 + service % 100);
            const double time = round + service * 4e-4;
            Bytes offer = Sd{.session = round * 20 + (service - 1) / 100 + 1, .address = 0xC0000200U + host}.bytes();
            constexpr std::size_t entryService = 28;
            qToBigEndian(service, &offer[entryService]);
            traffic.udp(time, {host, 30490}, {Traffic::multicast, 30490}, offer);
            for (u16 event = 0x8001; event <= 0x8003; ++event)
                traffic.udp(time, {host, 30509}, {200, 40000},
                            SomeIp{.method = event, .session = round + 1, .service = service}.bytes());
        }
    }
    return traffic.write();
}

} // namespace

int main(int count, char** arguments)
{
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(count, arguments);
    const QStringList words = QApplication::arguments();
    if (words.value(1).toInt() > 0 && count == 4)
        timeWindow(repeated(words[2], words[1].toInt()), words[3]);
    else if (words.value(1) == "participants")
        timeWindow(participants(), "topic == Topic7");
    else if (words.value(1) == "services")
        timeWindow(services(), "someip.serviceid == 7");
    else
        qFatal("usage: %s COPIES CAPTURE.pcap FILTER | participants | services", arguments[0]);
}
