#include "core/rtps/message.h"
#include "core/rtps/received_submessage.h"
#include "core/util/text.h"
#include "core/wire/first_problem.h"
#include "tests/support/decoded.h"
#include "tests/support/support.h"
#include "tests/support/traffic.h"

using namespace reprowire;
using namespace reprowire::test;

namespace {

const std::string header = "52545053 0203 010F 010F0102030405060708090A";
const std::string timestamp = "09010800 00F15365 00000080";
const std::string sample = "15052000 0000 1000 00000000 00000102 0000000001000000 00010001 03000000 486900 00";
const std::string disposal = "15033400 0000 1000 00000000 00000102 0000000002000000 70001000 "
                             "0000002A000000000000000000000000 71000400 00000003 01000000";
const std::string heartbeat = "07011C00 00000000 00000102 0000000001000000 0000000007000000 01000000";
const std::string ackNack = "06031C00 00000107 00000102 0000000005000000 03000000 000000A0 01000000";
const std::string gap = "08011C00 00000107 00000102 0000000002000000 0000000005000000 00000000";
const std::string reply = "0F011C00 01000000 01000000 F31C0000 000000000000000000000000C0000201";
const std::string replyIp4 = "0D010800 010200C0 F31C0000";

Decoded decode(const std::string& submessages)
{
    return {index::Protocol::Rtps, hex(header + submessages)};
}

std::string textOf(const rtps::Submessage& one, const rtps::Receiver& receiver)
{
    return fmt::format("{} at {}, {} > {}, {}..{} #{}, {} {} {}, {} at {}\n", one.name(), one.offset, one.writer.text(),
                       one.reader.text(), one.number, one.last, one.count, one.addressed, one.final, one.valid,
                       toHex(one.payload), receiver.timestamp.value_or(-1));
}

/// The submessages other than INFO_TS, and then the first broken rule.
std::string walked(ByteView message, wire::Listener* listener)
{
    std::string text;
    rtps::Visit visit([&](const rtps::Submessage& submessage, const rtps::Receiver& receiver) {
        if (submessage.kind != rtps::Kind::InfoTimestamp)
            text += textOf(submessage, receiver);
    });
    wire::Cursor cursor(message, listener);
    rtps::walkMessage(cursor, &visit);
    return text.append(cursor.errorCount() > 0 ? "broken: " : "").append(cursor.brokenRule());
}

} // namespace

class RtpsVectorsTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void decodesTheReferenceMessage()
    {
        const std::string all = timestamp + sample + disposal + heartbeat + ackNack + gap + reply + replyIp4;
        const Decoded message = decode(all);
        QCOMPARE(message.problems(), ""s);
        QCOMPARE(message["rtps.version"], "0x0203"s);
        QCOMPARE(message["rtps.vendorId"], "0x010f"s);
        QCOMPARE(message["rtps.sm.id"], "0x09,0x15,0x15,0x07,0x06,0x08,0x0f,0x0d"s);
        QCOMPARE(message["rtps.info_ts.timestamp"], "1700000000.500000000"s);
        QCOMPARE(message["rtps.issueData"], "0300000048690000"s);
        QCOMPARE(message["rtps.padding_bytes"], "1"s);
        QCOMPARE(message["rtps.param.status_info"], "0x00000003"s);
        QCOMPARE(message["rtps.locator.ipv4"], "192.0.2.1"s);
        QCOMPARE(message["rtps.locator.port"], "7411"s);
        VERIFY_CONTAINS(wire::outline(decode(replyIp4).tree), "192.0.2.1");
        VERIFY_CONTAINS(wire::outline(decode(replyIp4).tree), "7411");
        QCOMPARE(
            Loaded(Traffic().udp(0, {1, 7411}, {2, 7411}, hex(header + all)).write()).summaries().at(0),
            "Writer 0x00000102 DATA 1, DATA 2 (disposed, unregistered), HEARTBEAT 1..7; Writer 0x00000102 ACKNACK has ..4 wants 5,7; Writer 0x00000102 GAP 2..4"s);
    }

    void aWalkWithoutAListenerFindsTheSameInAnyDamagedMessage()
    {
        const std::string bigEndianHeartbeat = "0700001C 00000000 00000102 0000000000000001 0000000000000007 00000002";
        const Bytes whole = hex(header + timestamp + sample + heartbeat + bigEndianHeartbeat + ackNack + disposal);
        std::vector<Bytes> messages;
        for (std::size_t position = 0; position < whole.size(); ++position) {
            messages.emplace_back(whole.data(), &whole[position]);
            for (int bit = 0; bit < 8; ++bit)
                messages.emplace_back(whole)[position] ^= static_cast<u8>(1 << bit);
        }
        for (const Bytes& message : messages) {
            wire::FirstProblem listener;
            const std::string expected = walked(message, &listener);
            QCOMPARE(walked(message, nullptr), expected);

            std::vector<rtps::ReceivedSubmessage> list;
            const bool isUsable = rtps::appendSubmessages(message, list);
            QCOMPARE(isUsable, expected.find("broken: ") == std::string::npos);
            std::string listed;
            for (const auto& [receiver, submessage] : list)
                listed += submessage.kind == rtps::Kind::InfoTimestamp ? "" : textOf(submessage, receiver);
            if (isUsable)
                QCOMPARE(listed, expected);
        }
    }

    void recognizesTheHeaderButNotTextOrAPing()
    {
        QVERIFY(rtps::looksLikeMessage(hex(header)));
        QVERIFY(rtps::looksLikeMessage(hex("52545058 0205 FFFF")));
        QVERIFY(!rtps::looksLikeMessage(hex("52545053 0203 01")));
        QVERIFY(!rtps::looksLikeMessage(hex("52545053 0A03 010F")));
        QVERIFY(!rtps::looksLikeMessage(hex("52545053 0220 010F")));
        QVERIFY(!rtps::looksLikeMessage(hex("52545053 0201 0101" + toHex(asBytes("NDDSPING")))));
    }

    void eachSubmessageHasItsOwnByteOrder()
    {
        const Decoded message =
            decode("0700001C 00000000 00000102 0000000100000002 0000000100000009 00000003" + heartbeat);
        QCOMPARE(message["rtps.heartbeat.firstSN"], "4294967298,1"s);
        QCOMPARE(message["rtps.heartbeat_count"], "3,1"s);
    }

    void lengthZeroIsEmptyOrRunsToTheEnd()
    {
        const Decoded message =
            decode("01010000 09030000 15050000 0000 1000 00000000 00000102 0000000001000000 00010000 0102030405");
        QCOMPARE(message.problems(), ""s);
        QCOMPARE(message["rtps.sm.id"], "0x01,0x09,0x15"s);
        QCOMPARE(message["rtps.issueData"], "0102030405"s);
    }

    void skipsUnknownSubmessagesAndFields()
    {
        const Decoded message =
            decode("7F010400 DEADBEEF 07012000 00000000 00000102 0000000001000000 0000000007000000 01000000 CAFECAFE"
                   "15052000 0000 1400 00000000 00000102 0000000001000000 FFFFFFFF 00010000 2A000000");
        QCOMPARE(message.problems(), ""s);
        QCOMPARE(message["rtps.sm.id"], "0x7f,0x07,0x15"s);
        QCOMPARE(message["bytes.extra"], "cafecafe"s);
        QCOMPARE(message["rtps.issueData"], "2a000000"s);
    }

    void readsTheHeaderExtension()
    {
        const Decoded message = decode("00271000 48000000 00F15365 00000080 A1B2C3D4" + heartbeat);
        QCOMPARE(message.problems(), ""s);
        QCOMPARE(message["rtps.header_extension.timestamp"], "1700000000.500000000"s);
        QCOMPARE(message["rtps.header_extension.checksum"], "a1b2c3d4"s);
    }

    void infoSubmessagesChangeTheReceiver()
    {
        const std::string other = "0110AAAAAAAAAAAAAAAAAAAA";
        const Loaded capture(Traffic()
                                 .udp(0, {1, 7411}, {2, 7411},
                                      hex(header + "0E010C00" + other + ackNack +
                                          "0C011400 00000000 0201 0110 0110BBBBBBBBBBBBBBBBBBBB" + heartbeat))
                                 .write());
        QCOMPARE(
            capture.fields("", {"rtps.writer", "rtps.reader"}).at(0),
            "0110aaaaaaaaaaaaaaaaaaaa00000102,0110bbbbbbbbbbbbbbbbbbbb00000102\t010f0102030405060708090a00000107"s);
    }

    void aProblemNamesItsBytesAndItsRule_data()
    {
        QTest::addColumn<QString>("submessages");
        QTest::addColumn<QString>("problem");
        const auto row = [](const char* bytes, const char* problem) { QTest::newRow(problem) << bytes << problem; };
        row("0701", "22+0 Octets to next header needs 2 bytes");
        row("07014000 00000000 00000102 0000000001000000 0000000007000000 01000000",
            "22+2 Octets to next header calls for 64 bytes more");
        row("07010C00 00000000 00000102 00000000",
            "32+4 First sequence number needs 8 bytes, but Octets to next header leaves 4");
        row("07011C00 00000000 00000102 0000000000000000 0000000007000000 01000000",
            "32+8 The first sequence number must be at least 1");
        row("07011C00 00000000 00000102 0000000009000000 0000000007000000 01000000",
            "40+8 The last sequence number is more than one below");
        row("08011C00 00000107 00000102 0000000000000000 0000000005000000 00000000", "32+8 A gap must start at 1");
        row("06031800 00000107 00000102 0000000005000000 01010000 01000000", "40+4");
        row("150D1800 0000 1000 00000000 00000102 0000000001000000 00010000", "21+1 DATA cannot have both");
        row("15051800 0000 1000 00000000 00000102 0000000000000000 00010000",
            "36+8 A sample's sequence number must be at least 1");
        row("15031C00 0000 1000 00000000 00000102 0000000001000000 71000400 00000001", "must end with PID_SENTINEL");
        row("16012400 0000 1C00 00000000 00000102 0000000001000000 03000000 0100 0400 08000000 01020304",
            "44+4 A fragment starts beyond the end");
        row("16012400 0000 1C00 00000000 00000102 0000000001000000 01000000 0200 0400 08000000 01020304",
            "56+4 There are fewer bytes");
        row("13011800 00000000 00000102 0000000001000000 00000000 01000000", "40+4 Fragments count from 1");
    }

    void aProblemNamesItsBytesAndItsRule()
    {
        QFETCH(QString, submessages);
        QFETCH(QString, problem);
        VERIFY_CONTAINS(decode(submessages.toStdString()).problems(), problem.toStdString());
    }

    void showsWhatFollowsAnInvalidSubmessage()
    {
        const Decoded message =
            decode("07011C00 00000000 00000102 0000000000000000 0000000007000000 01000000" + sample);
        QCOMPARE(message["rtps.issueData"], "0300000048690000"s);
        VERIFY_CONTAINS(message.problems(wire::ProblemLevel::Info), "A receiver ignores this");
    }

    void toleratesAFirstAckNackWithBaseZero()
    {
        const Decoded message = decode("06011800 00000107 00000102 0000000000000000 00000000 01000000");
        QCOMPARE(message.problems(), ""s);
        QVERIFY(!message.problems(wire::ProblemLevel::Info).empty());
    }
};

QTEST_GUILESS_MAIN(RtpsVectorsTest)
#include "vectors_test.moc"
