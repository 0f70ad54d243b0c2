#include "core/util/text.h"
#include "tests/support/support.h"
#include "tests/support/traffic.h"

using namespace reprowire;
using namespace reprowire::test;

namespace {

/// What a real stack sent in one direction of a TCP connection.
struct Stream {
    Stream(const char* capture, const char* filter) : messages(Loaded(recorded(capture)).messages(filter))
    {
        for (const Bytes& message : messages)
            append(bytes, message);
    }
    std::vector<Bytes> messages;
    Bytes bytes;
};

struct Piece {
    std::size_t offset;
    std::size_t size;
};

std::vector<Piece> cutUp(std::size_t total, std::mt19937& random)
{
    std::vector<Piece> pieces;
    for (std::size_t offset = 0; offset < total; offset += pieces.back().size)
        pieces.push_back({offset, std::min<std::size_t>(total - offset, 1 + random() % (random() % 4 ? 1400 : 20))});
    return pieces;
}

/// The sequence numbers start so high that they wrap early in the stream.
std::vector<Bytes> messagesIn(const Stream& stream, const std::vector<Piece>& pieces, bool handshake)
{
    constexpr u32 first = 0xFFFFFF00;
    Traffic traffic;
    if (handshake)
        traffic.tcp(0, {1, 4000}, {2, 5000}, first - 1, {}, 0x02);
    for (const Piece& piece : pieces)
        traffic.tcp(0, {1, 4000}, {2, 5000}, first + static_cast<u32>(piece.offset),
                    clip(stream.bytes, piece.offset, piece.size));
    return Loaded(traffic.write()).messages();
}

std::vector<Bytes> sorted(std::vector<Bytes> messages)
{
    std::sort(messages.begin(), messages.end());
    return messages;
}

} // namespace

class StreamTest : public QObject {
    Q_OBJECT
    const std::array<Stream, 2> m_streams{Stream("someip/02_tcp.", "tcp.srcport == 30520"),
                                          Stream("rtps/12b", "tcp and ip.src == 192.0.2.11")};

private Q_SLOTS:
    void survivesReorderingAndRetransmission()
    {
        std::mt19937 random(3);
        for (const Stream& stream : m_streams) {
            QVERIFY(stream.messages.size() > 20);
            for (int round = 0; round < 200; ++round) {
                std::vector<Piece> pieces = cutUp(stream.bytes.size(), random);
                for (int change = 0; change < round % 12; ++change) {
                    const std::size_t place = random() % (pieces.size() - 3);
                    if (random() % 2)
                        std::swap(pieces[place], pieces[place + 1 + random() % 3]);
                    else
                        pieces.insert(pieces.begin() + static_cast<std::ptrdiff_t>(place) + 2,
                                      {pieces[place].offset, pieces[place].size + random() % 50});
                }
                QVERIFY2(sorted(messagesIn(stream, pieces, true)) == sorted(stream.messages),
                         qPrintable(QString::number(round)));
            }
        }
    }

    void losesOnlyWhatAHoleTouches()
    {
        std::mt19937 random(4);
        for (const Stream& stream : m_streams) {
            for (int round = 0; round < 200; ++round) {
                std::vector<Piece> pieces = cutUp(stream.bytes.size(), random);
                // With the first piece gone and no handshake, the capture starts in mid-message.
                const auto lost =
                    pieces.begin() + static_cast<std::ptrdiff_t>(round % 4 ? random() % pieces.size() : 0);
                const Piece hole = *lost;
                pieces.erase(lost);
                std::vector<Bytes> expected;
                std::size_t offset = 0;
                for (const Bytes& message : stream.messages) {
                    if (offset + message.size() <= hole.offset || offset >= hole.offset + hole.size)
                        expected.push_back(message);
                    offset += message.size();
                }
                QVERIFY2(messagesIn(stream, pieces, hole.offset > 0) == expected, qPrintable(QString::number(round)));
            }
        }
    }

    void aMagicCookieEndsGarbage()
    {
        const Bytes request = hex("1234 0421 0000000C 0013 0001 01010000 0000002A");
        const Bytes cookie = hex("FFFF 0000 00000008 DEAD BEEF 01010100");
        const Bytes bytes = hex(toHex(request) + std::string(74, 'e') + toHex(cookie) + toHex(request));
        QCOMPARE(
            Loaded(
                Traffic().tcp(0, {1, 4000}, {2, 5000}, 99, {}, 0x02).tcp(0, {1, 4000}, {2, 5000}, 100, bytes).write())
                .messages(),
            (std::vector{request, cookie, request}));
    }
};

QTEST_GUILESS_MAIN(StreamTest)
#include "stream_test.moc"
