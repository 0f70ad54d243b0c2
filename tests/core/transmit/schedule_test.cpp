#include "core/compose/templates.h"
#include "core/transmit/schedule.h"
#include "core/util/text.h"
#include "tests/support/drafts.h"
#include "tests/support/support.h"

using namespace reprowire;
using namespace reprowire::test;

namespace {

const QStringList asSomeIp{"-d", "udp.port==30509,someip",  "-d", "udp.port==30490,someip",
                           "-d", "tcp.port==30509,someip",  "-o", "ip.check_checksum:TRUE",
                           "-o", "udp.check_checksum:TRUE", "-o", "tcp.check_checksum:TRUE"};

/// The frames in which tshark finds no problem, joined by "|".
std::string seen(const compose::Scenario& scenario, const QStringList& fields, const QString& filter = "frame")
{
    std::string text = joined(
        tshark(written(scenario), filter + " && !_ws.malformed && !(_ws.expert.severity == error)", fields, asSomeIp),
        "|");
    std::replace(text.begin(), text.end(), '\t', ' ');
    return QString::fromStdString(text).simplified().toStdString();
}

compose::Scenario sending(const std::string& send)
{
    const std::string port = send.find("rtps") == std::string::npos ? "30509" : "7411";
    return scenarioOf("links: {main: {udp: '127.0.0.1:" + port + "'}}\nsteps: [send: {" + send + "}]");
}

std::string refusal(const std::string& send)
{
    const auto planned = transmit::Schedule::plan(sending(send));
    return planned ? "none" : planned.error();
}

} // namespace

class ScheduleTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void tsharkReadsEveryTemplate()
    {
        // Each row has a tshark filter that the packet must pass.
        const std::string call =
            "someip.serviceid == 0x1234 && someip.methodid == 0x0421 && someip.clientid == 1 && someip.messagetype == ";
        const std::string entry = "someip.messageid == 0xffff8100 && someipsd.flags == 0xc0 && "
                                  "someipsd.entry.serviceid == 0x1234 && someipsd.entry.";
        const std::string endpoint = " && someipsd.entry.numopt1 == 1 && someipsd.option.ipv4address == 127.0.0.1 && "
                                     "someipsd.option.proto == 17 && someipsd.option.port == ";
        const std::string writer = "rtps.sm.wrEntityId == 0x103 && rtps.sm.id == ";
        const std::string announced = " && rtps.param.topicName == \"Example\" && rtps.param.typeName == "
                                      "\"example::Counter\" && rtps.reliability_kind == 2";
        const std::map<std::string, std::string> intended{
            {"Request", call + "0 && someip.length == 12 && someip.payload == 00:00:00:2a"},
            {"Fire and forget", call + "1"},
            {"Notification", "someip.methodid == 0x8001 && someip.messagetype == 2"},
            {"Response", call + "0x80 && someip.returncode == 0"},
            {"Error", call + "0x81 && someip.returncode == 1"},
            {"TP segment", call + "0x20 && someip.tp.flags.more_segments == 1 && someip.length == 44"},
            {"Magic cookie from a client", "tcp.payload == ff:ff:00:00:00:00:00:08:de:ad:be:ef:01:01:01:00"},
            {"Magic cookie from a server", "tcp.payload == ff:ff:80:00:00:00:00:08:de:ad:be:ef:01:01:02:00"},
            {"Find", entry + "findservice && someipsd.entry.instanceid == 0xffff && someipsd.entry.majorver == 255"},
            {"Offer", entry + "offerservice && someipsd.entry.ttl == 3" + endpoint + "30509"},
            {"StopOffer", entry + "stopofferservice" + endpoint + "30509"},
            {"Subscribe", entry + "subscribeeventgroup && someipsd.entry.eventgroupid == 1" + endpoint + "40000"},
            {"StopSubscribe", entry + "stopsubscribeeventgroup" + endpoint + "40000"},
            {"SubscribeAck", entry + "subscribeeventgroupack"},
            {"SubscribeNack", entry + "subscribeeventgroupnack"},
            {"DATA", writer + "0x15 && rtps.sm.seqNumber == 1 && rtps.issueData == 2a:00:00:00"},
            {"DATA_FRAG", writer + "0x16 && rtps.data_frag.size == 8 && rtps.data_frag.sample_size == 16"},
            {"HEARTBEAT", writer + "7 && rtps.sm.seqNumber == 1 && rtps.sm.seqNumber == 5"},
            {"HEARTBEAT_FRAG", writer + "0x13 && rtps.heartbeat_frag.number == 2"},
            {"ACKNACK",
             writer + "6 && rtps.sm.seqNumber == 2 && rtps.bitmap.num_bits == 4 && rtps.bitmap == 00:00:00:b0"},
            {"NACK_FRAG", writer + "0x12 && rtps.fragment_number.base32 == 2"},
            {"GAP", writer + "8 && rtps.sm.seqNumber == 2 && rtps.sm.seqNumber == 4"},
            {"INFO_TS", "rtps.sm.id == 9 && rtps.sm.octetsToNextHeader == 8 && udp.payload[24:4] == e8:03:00:00"},
            {"INFO_SRC", "rtps.sm.id == 0x0c && rtps.guidPrefix == 00:00:00:01:00:00:00:02:00:00:00:04"},
            {"INFO_DST", "rtps.guidPrefix.dst == 00:00:00:01:00:00:00:02:00:00:00:04"},
            {"INFO_REPLY", "rtps.sm.id == 0x0f && rtps.locator.port == 7413 && rtps.locator.ipv4 == 127.0.0.1"},
            // tshark 4.0 shows the address in place of the port.
            {"INFO_REPLY_IP4",
             "rtps.sm.id == 0x0d && rtps.locator_udp_v4.ip == 127.0.0.1 && udp.payload[28:4] == f5:1c:00:00"},
            {"PAD", "rtps.sm.id == 1 && rtps.sm.octetsToNextHeader == 4"},
            {"Participant (SPDP)",
             "rtps.sm.wrEntityId == 0x100c2 && rtps.param.entityName == \"reprowire\" && rtps.locator.port == 7412"},
            {"Writer (SEDP)", "rtps.sm.wrEntityId == 0x3c2" + announced},
            {"Reader (SEDP)", "rtps.sm.wrEntityId == 0x4c2" + announced}};
        compose::Scenario all;
        std::vector<std::string> tests;
        std::vector<std::string> numbers;
        for (const compose::Template& example : compose::templates()) {
            QVERIFY2(example.step.message.problems().empty() && example.link.address.starts_with("127.0.0.1:"),
                     example.name.c_str());
            all.insert(all.steps.size(),
                       {.links = {example.link}, .steps = {std::make_shared<compose::Step>(example.step)}});
            tests.push_back(fmt::format("(frame.number == {} && {})", all.steps.size(), intended.at(example.name)));
            numbers.push_back(std::to_string(all.steps.size()));
        }
        QCOMPARE(numbers.size(), intended.size());
        QCOMPARE(seen(all, {"frame.number"}, QString::fromStdString("(" + joined(tests, " || ") + ")")),
                 joined(numbers, "|"));
    }

    /// PRS_SOMEIP_00521.
    void fieldsCountStepAndTakeTheTime()
    {
        QCOMPARE(seen(sending("times: 4, someip: {session_id: {count: 0xfffe}, client_id: {count: 4, step: -2, from: "
                              "1, to: 5}, payload: {list: ['', aabb]}}"),
                      {"someip.sessionid", "someip.clientid", "someip.length"}),
                 "0xfffe 0x0004 8|0xffff 0x0002 10|0x0001 0x0005 8|0x0002 0x0003 10"s);
        QCOMPARE(seen(sending("times: 3, someip: {payload: {count: 00ff}}"), {"someip.payload"}), "00ff|0100|0101"s);
        QCOMPARE(seen(sending("times: 2, every: 1500ms, rtps: {submessages: [INFO_TS: {timestamp: {now: -1s}}]}"),
                      {"rtps.info_ts.timestamp"}),
                 "Jan 1, 1970 00:16:39.000000000 UTC|Jan 1, 1970 00:16:40.500000000 UTC"s);
    }

    void randomValuesFollowTheirSeed()
    {
        const auto drawn = [](int seed) {
            return seen(sending(fmt::format("times: 40, someip: {{client_id: {{random: {}, from: 3, to: 5}}}}", seed)),
                        {"someip.clientid"});
        };
        const std::string first = drawn(1);
        QVERIFY(first == drawn(1) && first != drawn(2));
        const std::vector<std::string_view> values = split(first, '|');
        QCOMPARE(joined(std::set(values.begin(), values.end()), " "), "0x0003 0x0004 0x0005"s);
    }

    void stepsAndRoundsKeepTheirTimes()
    {
        const auto scenario =
            scenarioOf("times: 2\nevery: 2s\nspeed: 2\nsteps:\n- send: {times: 2, every: 200ms, someip: {session_id: "
                       "{count: 1}}}\n- send: {after: 1s, someip: {session_id: 9}}");
        QCOMPARE(
            seen(scenario, {"frame.time_relative", "someip.sessionid"}),
            "0.000000000 0x0001|0.100000000 0x0002|0.600000000 0x0009|1.000000000 0x0003|1.100000000 0x0004|1.600000000 0x0009"s);
    }

    /// PRS_SOMEIP_00722, 00727, 00728, 00730, 00731, 00733, 00734.
    void theSpecificationsTpExample()
    {
        const std::string request = "someip: {service_id: 0x0101, method_id: 9, client_id: 1, session_id: 5, payload: "
                                    "{fill: count, size: 5880}}";
        const Loaded whole(written(sending("split: {size: 1392}, " + request)));
        const std::vector<Bytes> segments = whole.messages("someip.tp");
        std::vector<std::string> heads;
        std::transform(segments.begin(), segments.end(), std::back_inserter(heads), [](const Bytes& segment) {
            return toHex(clip(segment, 4, 4)) + " " + toHex(clip(segment, 16, 4));
        });
        QCOMPARE(joined(heads, "|"),
                 "0000057c 00000001|0000057c 00000571|0000057c 00000ae1|0000057c 00001051|00000144 000015c0"s);
        QCOMPARE(toHex(clip(segments.front(), 0, 20)), "010100090000057c000100050101200000000001"s);
        QCOMPARE(seen(sending("split: {size: 1392}, " + request), {"someip.tp.reassembled.length"},
                      "someip.tp.reassembled.length"),
                 "5880"s);
        QCOMPARE(seen(sending("split: {size: 1392, pieces: 'last,2,2,1', gap: 1ms}, " + request),
                      {"frame.time_relative", "someip.length"}),
                 "0.000000000 324|0.001000000 1404|0.002000000 1404|0.003000000 1404"s);
    }

    void aSampleTooLargeForOneDataIsSentInFragments()
    {
        const std::string data = "rtps: {submessages: [INFO_TS, DATA: {writer: 0x102, payload: {serialized_data: "
                                 "{fill: count, size: 100000}}}, HEARTBEAT]}";
        VERIFY_CONTAINS(refusal(data), "does not fit in 16 bits");
        QCOMPARE(seen(sending("split: {size: 40000}, " + data),
                      {"rtps.sm.id", "rtps.data_frag.number", "rtps.data_frag.sample_size"}),
                 "0x09,0x16 1 100004|0x09,0x16 2 100004|0x09,0x16,0x07 3 100004"s);
        const Loaded shuffled(written(sending("split: {size: 1000, pieces: 'last-1'}, " + data)));
        QCOMPARE(shuffled.rows("rtps.issueData[256:2] == 00:01 and rtps.reassembled").size(), 1U);
    }

    void rawFramesHaveRightChecksumsUnlessPinned()
    {
        const auto raw = [](const std::string& link) {
            return scenarioOf("links: {wire: {raw: lo, " + link +
                              "}}\nsteps: [send: {times: 2, someip: {payload: {fill: count, size: 1001}}}]");
        };
        const std::string v4 = "ipv4: {source: 10.0.0.1, destination: 10.0.0.2}, udp: {destination_port: 30509";
        const std::string v6 = "headers: {ethernet: {type: IPv6}, ipv6: {source: 'fd00::1', destination: 'fd00::2'}, "
                               "udp: {destination_port: 30509}}";
        QCOMPARE(seen(raw("headers: {ethernet: {type: 802.1Q}, vlan: {tag: {id: {count: 7}}}, " + v4 + "}}"),
                      {"vlan.id", "ip.checksum.status", "udp.checksum.status"}),
                 "7 1 1|8 1 1"s);
        QCOMPARE(seen(raw("headers: {" + v4 + ", checksum: 1}}"), {"frame.number"}), ""s);
        for (const std::string& headers : {"headers: {" + v4 + "}}", v6})
            QCOMPARE(seen(raw(headers + ", fragments: {size: 400, pieces: '3,1,2'}"),
                          {"frame.number", "udp.checksum.status", "someip.length"}, "someip"),
                     "3 1 1009|6 1 1009"s);
        const auto cut =
            transmit::Schedule::plan(raw("headers: {hex: ffffffffffff000000000000080045}, fragments: {size: 8}"));
        VERIFY_CONTAINS(cut.error(), "IP fragments need an IP header");
    }

    void whatCannotBeSentIsSaidBeforehand()
    {
        VERIFY_CONTAINS(refusal("someip: {payload: {fill: 00, size: 70000}}"),
                        "a datagram holds at most 65,507; split it");
        VERIFY_CONTAINS(refusal("split: {size: 100}, someip: {}"), "a multiple of 16 bytes, such as 96");
        VERIFY_CONTAINS(refusal("split: {size: 16, pieces: 3}, someip: {payload: {fill: 00, size: 32}}"),
                        "there is no piece 3");
        VERIFY_CONTAINS(refusal("split: {size: 16}, rtps: {submessages: [GAP]}"), "only a DATA");
    }
};

QTEST_GUILESS_MAIN(ScheduleTest)
#include "schedule_test.moc"
