#include "core/someip/header.h"
#include "core/util/text.h"
#include "tests/support/decoded.h"
#include "tests/support/support.h"
#include "tests/support/traffic.h"

using namespace reprowire;
using namespace reprowire::test;

namespace {

const std::string request = "1234 0421 0000000C 0013 0001 01010000 0000002A";
const std::string errorAnswer = "1234 0421 00000008 0013 0001 01018103";
const std::string offer = "FFFF8100000000300000000101010200 C0000000 00000010 01000010 1234 0001 01 000003 00000000 "
                          "0000000C 0009 04 00 C0000201 00 11 772D";
const std::string subscribe = "FFFF8100000000300000000101010200 C0000000 00000010 06000010 1234 0001 01 000003 "
                              "00000010 0000000C 0009 04 00 C0000202 00 11 9C40";

Decoded decode(const std::string& digits)
{
    return {index::Protocol::SomeIp, hex(digits)};
}

std::string withOptions(const std::string& options)
{
    const std::size_t size = hex(options).size();
    return fmt::format("FFFF8100 {:08x} 0000000101010200 C0000000 00000000 {:08x} {}", 20 + size, size, options);
}

} // namespace

class SomeIpVectorsTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    /// Covers PRS_SOMEIP_00030, 00046, 00140, 00160, 00191, 00368 and 00535.
    void summarizesTheReferenceMessages()
    {
        Traffic traffic;
        for (const std::string& datagram :
             {request + errorAnswer, offer, subscribe, "FFFF 0000 00000008 DEAD BEEF 01010100"s})
            traffic.udp(0, {1, 4000}, {2, 5000}, hex(datagram));
        const std::vector<std::string> expected{
            "Request 0x1234 method 0x0421, session 1", "Error 0x1234 method 0x0421, session 1, E_UNKNOWN_METHOD",
            "Offer 0x1234.0x0001 v1.0 at 192.0.2.1:30509", "Subscribe 0x1234.0x0001 v1 group 0x0010 at 192.0.2.2:40000",
            "Magic cookie from the client"};
        QCOMPARE(Loaded(traffic.write()).summaries(), expected);
        QCOMPARE(decode(request)["someip.payload"], "0000002a"s);
        QCOMPARE(decode(request)["someip.clientid"], "0x0013"s);
        QCOMPARE(decode(offer)["someipsd.entry.ttl"], "3"s);
    }

    void theNamedOffsetsAreWhereTheWalkFindsTheFields()
    {
        const wire::Node tree = decode(request).tree;
        QCOMPARE(findFirst(tree, "someip.length")->offset, someip::lengthOffset);
        QCOMPARE(findFirst(tree, "someip.protoversion")->offset, someip::protocolVersionOffset);
        QCOMPARE(findFirst(tree, "someip.messagetype")->offset, someip::messageTypeOffset);
        QCOMPARE(findFirst(tree, "someip.payload")->offset, someip::headerSize);
    }

    void readsEveryOption()
    {
        const std::string ipv6 = "00 FD000000000000000000000000000001 00 06 0050";
        const Decoded message = decode(withOptions("0009 01 00 03613D62 026B3D 00"
                                                   "0005 02 00 0001 0002"
                                                   "0015 06" +
                                                   ipv6 +
                                                   "0009 14 00 E0000001 00 11 0051"
                                                   "0015 16" +
                                                   ipv6 +
                                                   "0009 24 00 C0000201 00 11 0052"
                                                   "0015 26" +
                                                   ipv6 + "0003 77 00 ABCD"));
        QCOMPARE(message.problems(), ""s);
        QCOMPARE(message["someipsd.option.type"], "1,2,6,20,22,36,38,119"s);
        QCOMPARE(message["someipsd.option.config_string_element"], "a=b,k="s);
        QCOMPARE(message["someipsd.option.weight"], "2"s);
        QCOMPARE(message["someipsd.option.port"], "80,81,80,82,80"s);
        QCOMPARE(message["someipsd.option.ipv6address"], "fd00::1,fd00::1,fd00::1"s);
    }

    /// Covers PRS_SOMEIP_00723, 00724, 00725, 00727, 00728, 00746 and 00747.
    void reassemblesSegmentsInEveryOrder()
    {
        Bytes payload(5880);
        std::iota(payload.begin(), payload.end(), u8{1});
        Bytes whole = hex("0101 0009 00001700 0001 0005 01010000");
        append(whole, payload);
        std::vector<std::string> words{"00000001", "00000571", "00000AE1", "00001051", "000015C0"};
        do {
            Traffic traffic;
            for (const std::string& word : words) {
                const ByteView part = clip(payload, std::stoul(word, nullptr, 16) & ~15UL, 1392);
                traffic.udp(
                    0, {1, 4000}, {2, 5000},
                    hex(fmt::format("0101 0009 {:08x} 0001 0005 01012000 {} {}", 12 + part.size(), word, toHex(part))));
            }
            const Loaded capture(traffic.write());
            QCOMPARE(capture.rows().size(), 6U);
            QCOMPARE(capture.messages("someip.messagetype == REQUEST"), std::vector<Bytes>{whole});
        } while (std::next_permutation(words.begin(), words.end()));
    }

    /// Covers PRS_SOMEIP_00752.
    void theLastOfOverlappingSegmentsWins()
    {
        const auto segment = [](const char* word, char digit) {
            return hex("0101 0009 0000001C 0001 0005 01012000"s + word + std::string(32, digit));
        };
        const Loaded capture(Traffic()
                                 .udp(0, {1, 1}, {2, 2}, segment("00000001", 'a'))
                                 .udp(0, {1, 1}, {2, 2}, segment("00000001", 'b'))
                                 .udp(0, {1, 1}, {2, 2}, segment("00000010", 'c'))
                                 .write());
        QCOMPARE(capture.fields("someip.messagetype.tp == 0", {"someip.payload"}),
                 std::vector{std::string(32, 'b') + std::string(32, 'c')});
    }

    /// Covers PRS_SOMEIP_00042, 00051, 00729 and 00910.
    void aProblemNamesItsBytesAndItsRule()
    {
        VERIFY_CONTAINS(decode("1234 0421 00000004 0013 0001 01010000").problems(), "4+4 Length must be at least 8");
        VERIFY_CONTAINS(decode("1234 0421 00000016 0013 0001 01010000 2A").problems(),
                        "4+4 Length calls for 22 bytes more, but the packet leaves 9");
        VERIFY_CONTAINS(decode("1234 0421 00000008 0013 0001 02010000").problems(),
                        "12+1 The protocol version must be 1");
        VERIFY_CONTAINS(decode("1234 0421 0000000D 0013 0001 01012000 00000001 2A").problems(),
                        "20+1 Every segment but the last");
        VERIFY_CONTAINS(
            decode("FFFF8100000000240000000101010200 C0000000 00000010 01000010 1234 0001 01 000003 00000000 00000000")
                .problems(),
            "refers to an option");
        QVERIFY(!decode(withOptions("0008 04 00 C0000201 00 11 77")).problems().empty());
    }
};

QTEST_GUILESS_MAIN(SomeIpVectorsTest)
#include "vectors_test.moc"
