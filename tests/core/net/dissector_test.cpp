#include "core/net/dissector.h"
#include "core/session/columns.h"
#include "core/util/text.h"
#include "tests/support/loggers.h"
#include "tests/support/support.h"
#include "tests/support/traffic.h"

#include <fmt/core.h>

using namespace reprowire;
using namespace reprowire::test;

namespace {

/// Made-up protocols, one for each way to enter the table. The product knows nothing else about them.

constexpr u16 helloType = 0x88B5;
const wire::Group hello{"hello", "Hello"};
const wire::U32 helloSender{"hello.sender", "Sender", wire::FieldType::Ipv4};

net::Dissector helloDissector()
{
    return {.name = "HELLO",
            .bindings = {{net::Selector::EtherType, helloType}},
            .fieldPrefixes = {"hello"},
            .walk =
                [](wire::Cursor& cursor, net::Packet& packet) {
                    const auto group = cursor.group(hello);
                    packet.flow.source.address = net::IpAddress::v4(cursor.read(helloSender));
                },
            .summarize = [](const net::Packet&) { return "Greeting"s; }};
}

constexpr u16 diagnosisPort = 13999;
const wire::U16 diagnosisCode{"diagnosis.code", "Code"};

net::Dissector diagnosisDissector()
{
    return {.name = "DIAG",
            .bindings = {{net::Selector::IpProtocol, 253},
                         {net::Selector::UdpPort, diagnosisPort},
                         {net::Selector::TcpPort, diagnosisPort}},
            .fieldPrefixes = {"diagnosis"},
            .walk = [](wire::Cursor& cursor, net::Packet&) { cursor.read(diagnosisCode); }};
}

const wire::Octets logMagic{"log.magic", "Magic", 2, wire::FieldType::Text};

net::Dissector logDissector()
{
    return {.name = "LOG",
            .bindings = {{net::Selector::AnyUdpPort}},
            .fieldPrefixes = {"log"},
            .recognize = [](const net::Packet& packet) { return asText(packet.payload).starts_with("LG"); },
            .walk = [](wire::Cursor& cursor, net::Packet&) { cursor.read(logMagic); }};
}

/// A channel number, and then an IP packet.
constexpr u16 tunnelPort = 14999;
const wire::U8 tunnelChannel{"tunnel.channel", "Channel"};

net::Dissector tunnelDissector()
{
    constexpr u16 rawIpLink = 101;
    const auto framesIn = [](const net::Packet& packet) {
        return std::vector<net::InnerFrame>{{.data = clip(packet.payload, 1), .linkType = rawIpLink}};
    };
    return {.name = "TUNNEL",
            .bindings = {{net::Selector::UdpPort, tunnelPort}},
            .fieldPrefixes = {"tunnel"},
            .walk = [](wire::Cursor& cursor, net::Packet&) { cursor.read(tunnelChannel); },
            .encapsulation = net::Encapsulation{framesIn, [](wire::Cursor& cursor) { cursor.read(tunnelChannel); }}};
}

const Bytes request = hex("1234 0421 00000008 0013 0001 01010000");
/// A sound SOME/IP message whose service id reads "LG".
const Bytes requestLikeLog = hex("4C47 0421 00000008 0013 0001 01010000");

TestFrame ethernetFrame(std::string_view typeAndPayload, u32 missing = 0)
{
    return {0, hex("ffffffffffff 020000000001" + std::string(typeAndPayload)), missing};
}

/// "PROTOCOL|summary|value of the field" for each row.
std::vector<std::string> rowsOf(const Loaded& capture, std::string_view field)
{
    index::RowReader reader(capture.snapshot);
    session::CellReader cells({session::TableColumn::Kind::Field, wire::Registry::find(field)});
    std::vector<std::string> rows;
    for (const index::RowId id : capture.rows({}, true))
        rows.push_back(fmt::format("{}|{}|{}", reader.protocolName(id), reader.summary(id), cells.text(reader, id)));
    return rows;
}

using Texts = std::vector<std::string>;

} // namespace

class DissectorTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void initTestCase()
    {
        for (const auto& make : {helloDissector, diagnosisDissector, logDissector, tunnelDissector})
            net::addDissector(make());
    }

    void anEtherTypeSelectsAProtocol()
    {
        const Traffic traffic{{ethernetFrame("88b5 c0000207 aabb"), ethernetFrame("8100 0005 88b5 c0000208"),
                               ethernetFrame("88b5 c000"), ethernetFrame("88b5 c000", 2), ethernetFrame("88b6 c000")}};
        const Loaded capture(traffic.write());
        QCOMPARE(rowsOf(capture, "hello.sender"),
                 (Texts{"HELLO|Greeting|192.0.2.7", "HELLO|Greeting|192.0.2.8", "HELLO|Greeting [malformed]|",
                        "HELLO|Greeting|", "Ethernet|16 bytes|"}));
        QCOMPARE(capture.snapshot.flowOf(0).source.address.text(), "192.0.2.7"s);
        QCOMPARE(capture.rows("hello and data == aa:bb", true), session::Rows{0});
    }

    void anIpProtocolSelectsAProtocol()
    {
        constexpr std::size_t protocolOffset = 23;
        Traffic traffic = Traffic().udp(0, {1, 777}, {2, 9}, {});
        traffic.frames[0].data[protocolOffset] = 253;
        QCOMPARE(rowsOf(Loaded(traffic.write()), "diagnosis.code"), Texts{"DIAG|8 bytes|777"});
    }

    void aPortTakesPrecedenceOverContentButNotOverARule()
    {
        const QString path = Traffic()
                                 .udp(0, {1, diagnosisPort}, {2, 9}, request)
                                 .tcp(1, {1, 9}, {2, diagnosisPort}, 1, request)
                                 .udp(2, {1, 8}, {2, 9}, request)
                                 .write();
        const Loaded capture(path);
        QCOMPARE(capture.rows("diagnosis.code == 0x1234", true), (session::Rows{0, 1}));
        QCOMPARE(capture.rows("someip", true), session::Rows{2});
        const Loaded forced(path, {{index::DecodeRule::parse("udp.port==9,someip").value(),
                                    index::DecodeRule::parse("tcp.port==9,someip").value()}});
        QCOMPARE(forced.rows("someip and not diagnosis.code", true), (session::Rows{0, 1, 2}));
    }

    void aHeuristicGetsWhatIsNotClearlyAMessage()
    {
        const Loaded capture(Traffic()
                                 .udp(0, {1, 8}, {2, 9}, requestLikeLog)
                                 .udp(1, {1, 8}, {2, 9}, asBytes("LG up"))
                                 .udp(2, {1, 6}, {2, 7}, asBytes("other"))
                                 .write());
        const Texts rows = rowsOf(capture, "log.magic");
        QVERIFY2(rows.at(0).starts_with("SOME/IP|"), rows[0].c_str());
        QCOMPARE(rows.at(1), "LOG|5 bytes|LG"s);
        QCOMPARE(rows.at(2), "UDP|5 bytes|"s);
    }

    void anEncapsulationGivesItsInnerFrames()
    {
        constexpr std::size_t ethernetHeaderSize = 14;
        const Traffic plain = Traffic::read(recorded("someip/01"));
        Traffic tunnel;
        for (const TestFrame& frame : plain.frames) {
            Bytes payload{7};
            append(payload, clip(frame.data, ethernetHeaderSize));
            tunnel.udp(static_cast<double>(tunnel.frames.size()), {8, 1}, {9, tunnelPort}, payload);
        }
        const Loaded expected(plain.write());
        const Loaded read(tunnel.write());
        QVERIFY(!expected.rows().empty());
        QCOMPARE(read.fields("tunnel.channel == 7", {"frame.number", "ip.src", "summary"}),
                 expected.fields({}, {"frame.number", "ip.src", "summary"}));
    }

    void tecmpHeadersAgreeWithTshark()
    {
        const QString path =
            asTecmp(Traffic().udp(1, {1, 8}, {2, 9}, request).udp(2, {1, 8}, {2, 9}, request), 1).write();
        const Loaded capture(path);
        for (const char* name : {"device_id", "counter", "version", "message_type", "data_type", "dev_flags",
                                 "dev_flags.spy", "dev_flags.device_overflow", "payload.interface_id",
                                 "payload.timestamp_ns", "payload.length", "payload.data_flags"}) {
            const auto numbersOf = [](const Texts& texts) {
                std::vector<u64> numbers;
                // Since version 4.2, tshark prints a flag as a word.
                for (const std::string& text : texts)
                    numbers.push_back(text == "True" ? 1 : std::stoull(text == "False" ? "0" : text, nullptr, 0));
                return numbers;
            };
            const std::string field = "tecmp."s + name;
            const std::vector<u64> ours = numbersOf(capture.fields({}, {field}));
            QCOMPARE(ours.size(), 2U);
            QVERIFY2(ours == numbersOf(tshark(path, "tecmp", {field.c_str()})), name);
        }
    }

    void eachTecmpRowHasItsOwnEntry()
    {
        const Traffic traffic = Traffic().udp(1, {1, 8}, {2, 9}, request).udp(2, {1, 8}, {2, 9}, request);
        QCOMPARE(Loaded(asTecmp(traffic, 2).write()).fields({}, {"frame.number", "tecmp.payload.timestamp_ns"}),
                 (Texts{fmt::format("1\t{}", traffic.frames[0].time), fmt::format("1\t{}", traffic.frames[1].time)}));
    }

    void asamCmpGetsNoTecmpFields()
    {
        const Traffic traffic{{ethernetFrame("99fe 0062 0001 02 01 0000 0000 000f 0102"),
                               ethernetFrame("99fe 0100 0062 03 00 0001 00000000 0102")}};
        QCOMPARE(rowsOf(Loaded(traffic.write()), "tecmp.device_id"),
                 (Texts{"TECMP|28 bytes|98", "ASAM CMP|28 bytes|"}));
    }
};

QTEST_GUILESS_MAIN(DissectorTest)
#include "dissector_test.moc"
