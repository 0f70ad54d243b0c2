#include "core/anonymize/address_pseudonyms.h"
#include "core/anonymize/anonymize.h"
#include "core/anonymize/field_rules.h"
#include "core/anonymize/name_pseudonyms.h"
#include "core/capture/pcapng.h"
#include "core/session/saving.h"
#include "core/util/text.h"
#include "core/wire/registry.h"
#include "tests/support/handmade.h"
#include "tests/support/loggers.h"
#include "tests/support/ros_system.h"
#include "tests/support/samples.h"

#include <QDir>

using namespace reprowire;
using namespace reprowire::test;

namespace {

const anonymize::Secret fixedSecret({1, 2, 3});

struct Anonymized {
    explicit Anonymized(const Analysed& original, anonymize::Keep keep = {}, std::string_view filter = {})
    {
        CancelToken token;
        const session::Extract extract =
            session::extractOf(original.snapshot, original.analysisResult, original.session->options(),
                               original.rows(filter, true), true, token);
        summary = anonymize::save(original.snapshot, extract,
                                  {keep, original.session->options(), original.status.drops, fixedSecret},
                                  path.toStdString(), token)
                      .value();
        bytes = readFile(path);
    }

    bool contains(ByteView part) const { return !std::ranges::search(bytes, part).empty(); }
    bool contains(std::string_view text) const { return contains(asBytes(text)); }
    /// The note of an extract would hide any finding that anonymizing has added.
    QString withoutNote() const
    {
        std::string text(asText(bytes));
        text.replace(text.find("Reprowire: extract"), 1, "-");
        return writeFile("without-note.pcapng", asBytes(text));
    }

    QString path = scratch("anonymized.pcapng");
    anonymize::Summary summary;
    Bytes bytes;
};

/// Without their note, blank payloads do not fit their types, and frames that were left out look like drops.
std::string findingsOf(const Analysed& capture)
{
    std::multiset<std::string> findings;
    for (const analysis::Finding& finding : capture.analysisResult.findings) {
        if (finding.rule->id != "payload.mismatch" && finding.rule->id != "capture.drops")
            findings.insert(fmt::format("{} {}", finding.rule->id, static_cast<int>(finding.severity)));
    }
    return joined(findings, ", ");
}

/// The addresses, GUID prefixes and names that tshark finds in a capture, as the bytes that stand for them on the wire.
std::set<Bytes> identifiersIn(const QString& path)
{
    const QStringList addresses{"ip.addr", "ipv6.addr", "arp.dst.proto_ipv4", "rtps.locator.ipv4",
                                "someipsd.option.ipv4address"};
    const QStringList octets{"eth.src", "rtps.guidPrefix"};
    const QStringList names{"rtps.param.topicName", "rtps.param.typeName", "rtps.param.entityName",
                            "rtps.param.partition", "rtps.property_value", "frame.interface_name",
                            "frame.comment"};
    const std::set<std::string_view> standard{"RTPSParticipant", "SIMPLE", "SERVER", "CLIENT", "SUPER_CLIENT"};
    std::set<Bytes> found;
    const auto add = [&](qsizetype column, std::string_view value) {
        if (column < addresses.size()) {
            const net::IpAddress address = net::IpAddress::parse(value).value_or(net::IpAddress());
            const Bytes all = address.octets();
            if (!address.isMulticast() && !address.isLoopback() && !address.isUnspecified())
                found.insert(
                    {Bytes(all.end() - (address.isV4() ? 4 : 16), all.end()), Bytes(value.begin(), value.end())});
        } else if (column < addresses.size() + octets.size()) {
            if (value.find_first_not_of("0:") != std::string::npos)
                found.insert(hex(value));
        } else if (value.size() > 4 && !standard.contains(value)) {
            found.emplace(value.begin(), value.end());
        }
    };
    for (const std::string& line : tshark(path, "", addresses + octets + names)) {
        const QStringList columns = QString::fromStdString(line).split(u'\t');
        for (qsizetype column = 0; column < columns.size(); ++column) {
            for (const QString& value : columns[column].split(u',', Qt::SkipEmptyParts))
                add(column, value.toStdString());
        }
    }
    return found;
}

std::string leaksOf(const QString& original, const Anonymized& anonymized)
{
    const std::set<Bytes> identifiers = identifiersIn(original);
    std::string leaks = identifiers.empty() ? "tshark has found nothing to look for" : "";
    for (const Bytes& identifier : identifiers)
        leaks += anonymized.contains(identifier) ? printable(asText(identifier)) + ' ' : "";
    return leaks;
}

std::size_t framesWithWrongChecksums(const QString& path)
{
    return tshark(path,
                  "ip.checksum.status == 0 or udp.checksum.status == 0 or tcp.checksum.status == 0 or "
                  "icmp.checksum.status == 0 or "
                  "icmpv6.checksum.status == 0 or igmp.checksum.status == 0 or eth.fcs.status == 0",
                  {"frame.number"},
                  {"-oip.check_checksum:TRUE", "-oudp.check_checksum:TRUE", "-otcp.check_checksum:TRUE"})
        .size();
}

std::string propertyList(const std::string& name, const std::string& value)
{
    return rtps_hex::block(0x59, "00000001" + rtps_hex::text(name) + rtps_hex::text(value));
}

/// The parameter list of a writer of the topic, with its encapsulation header.
Bytes writerAnnouncement(const std::string& topic)
{
    using namespace rtps_hex;
    return hex("0002 0000" + block(0x5A, prefix(1) + "00000103") + block(0x05, text(topic)) +
               block(0x07, text("SecretType")) + "0001 0000");
}

} // namespace

class AnonymizeTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void recordingsKeepTheirFindingsAndLoseTheirNames_data()
    {
        addRecordedRows({"rtps", "someip"});
        QTest::newRow("11_handmade") << recorded("someip/11");
        for (const QFileInfo& file : QDir(sourcePath("tests/data/causes")).entryInfoList({"*.xz"}))
            QTest::newRow(qPrintable(file.baseName())) << causeCapture(file.baseName());
    }
    void recordingsKeepTheirFindingsAndLoseTheirNames()
    {
        QFETCH(QString, path);
        const Analysed original(path);
        const Anonymized anonymized(original);
        const Analysed result(anonymized.withoutNote());
        QCOMPARE(findingsOf(result), findingsOf(original));
        QVERIFY2(anonymized.summary.lostFindings.empty(), anonymized.summary.text().c_str());
        QCOMPARE(result.rows().size(), original.rows().size());
        QCOMPARE(Analysed(anonymized.path).failedSteps(), original.failedSteps());
        QCOMPARE(Analysed(anonymized.path).alarms(), original.alarms());
        // tshark needs a second for each capture, and the others have the same fields.
        if (path.startsWith(sourcePath("tests/data")))
            QCOMPARE(leaksOf(path, anonymized), ""s);
    }

    void checksumsAreRight_data()
    {
        QTest::addColumn<QString>("path");
        for (const char* name : {"rtps/01", "rtps/07c", "rtps/12a", "rtps/12c", "rtps/12d", "someip/02_tcp.",
                                 "someip/06_killed", "someip/09_ipv6", "someip/10_vlan"})
            QTest::newRow(name) << recorded(name);
        for (const char* name : {"firewall-rejects", "port-unreachable", "healthy-offloaded-checksums",
                                 "tcp-zero-window", "multicast-events-not-joined"})
            QTest::newRow(name) << causeCapture(name);
    }
    void checksumsAreRight()
    {
        QFETCH(QString, path);
        const Anonymized anonymized{Analysed(path)};
        QCOMPARE(framesWithWrongChecksums(anonymized.path), 0U);
        QCOMPARE(leaksOf(path, anonymized), ""s);
        QVERIFY(tshark(anonymized.path, "_ws.malformed", {"frame.number"}).size() <=
                tshark(path, "_ws.malformed", {"frame.number"}).size());
    }

    void wrongChecksumsStayWrong()
    {
        const Anonymized anonymized{Analysed(causeCapture("wrong-udp-checksums"))};
        QVERIFY(framesWithWrongChecksums(anonymized.path) > 2);
    }

    void payloadsAreBlankUnlessTheyAreKept()
    {
        const Analysed original(recorded("rtps/11"));
        const Anonymized blank(original);
        QVERIFY(!blank.contains("Hello World") && !blank.contains("imu_link"));
        VERIFY_CONTAINS(joined(Loaded(blank.path).status.problems, " "), "no value is real");
        const QString copy = writeFile("copy.pcapng", readFile(blank.path));
        VERIFY_CONTAINS(joined(Loaded(QStringList{blank.path, copy}).status.problems, " "), "no value is real");

        const Anonymized kept(original, {.payloads = true, .names = true});
        VERIFY_CONTAINS(kept.summary.text(), "NOT ANONYMIZED");
        const Loaded loaded(kept.path);
        QVERIFY(loaded.status.problems.empty());
        QCOMPARE(loaded.rows(R"(topic == "/chatter" and value.data == "Hello World: 10")").size(), 1U);
        QVERIFY(!kept.contains("ecu-a") && !kept.contains("talker"));
    }

    void aMergeWithARealCaptureSaysThatSomePayloadsAreBlank()
    {
        const QString blank = writeFile("blank.pcapng", readFile(Anonymized(Analysed(recorded("rtps/11"))).path));
        const auto warningsOf = [](const auto& paths) { return joined(Loaded(paths).status.problems, " "); };
        const std::string expected =
            "some frames come from an anonymized capture and have blank payloads, so their values are not real";
        const Loaded merged(QStringList{blank, recorded("someip/01")});
        QCOMPARE(joined(merged.status.problems, " "), expected);

        CancelToken token;
        const QString saved = scratch("merged.pcapng");
        QVERIFY(session::save(merged.snapshot, std::nullopt, saved.toStdString(), token));
        QCOMPARE(warningsOf(saved), expected);
        QCOMPARE(warningsOf(QStringList{saved, recorded("someip/05_nack")}), expected);
        QCOMPARE(warningsOf(Anonymized(Analysed(saved), {.payloads = true}).path), expected);
        QCOMPARE(warningsOf(QStringList{recorded("someip/01"), recorded("rtps/11")}), ""s);
    }

    void typesOfTheCaptureStillDecodeKeptPayloads()
    {
        const Analysed original(recorded("rtps/10a"));
        const Anonymized anonymized(original, {.payloads = true});
        QVERIFY(!anonymized.contains("FinalTrack") && !anonymized.contains("corners") &&
                !anonymized.contains("KIND_CAR"));
        QCOMPARE(Loaded(anonymized.path).rows("value").size(), original.rows("value").size());
    }

    void blankPayloadsRaiseNoFindingAndTheLossIsSaid()
    {
        const auto definitions = loadedDefinitionsOf(eventWith("out: {name: string}"));
        const Typed healthy(definitions, {hex("00000005 efbbbf 41 00")});
        QCOMPARE(Analysed(Anonymized(healthy).path, optionsWith(definitions)).alarms(), ""s);
        const Typed faulty(definitions, {hex("00000063 efbbbf 41 00")});
        VERIFY_CONTAINS(Anonymized(faulty).summary.text(),
                        "lacks these findings of the original: payload.mismatch (1)");
        VERIFY_CONTAINS(Anonymized(faulty, {.payloads = true}).summary.text(), "the same findings");
    }

    void rosNamesKeepTheirStructure()
    {
        RosSystem system;
        system.node(1, "gripper", "/acme");
        RosSystem::Writer call =
            system.writer(1, "rq/acme/grasp/_action/send_goalRequest", "acme::action::dds_::Grasp_SendGoal_Request_");
        system.writer(1, "rr/acme/gripper/get_parametersReply");
        system.writer(1, "rt/acme/_action/secretpart");
        system.publish(1, call, {2}, "1122334455667788 0000000000000005 cafecafe");
        const Anonymized anonymized{Analysed(std::move(system).traffic())};
        for (const char* name : {"acme", "gripper", "grasp", "Grasp", "secretpart"})
            QVERIFY2(!anonymized.contains(name), name);
        QVERIFY(!anonymized.contains(hex("11223344")) && !anonymized.contains(hex("cafecafe")) &&
                !anonymized.contains(hex(rtps_hex::prefix(1))));
        const Analysed result(anonymized.path);
        const analysis::EndpointRecord& writer = result.analysisResult.records->endpoints.front();
        QCOMPARE(writer.rosNode.size(), "/acme/gripper"s.size());
        VERIFY_CONTAINS(writer.announcement->topic, "rq" + writer.rosNode.substr(0, 6));
        VERIFY_CONTAINS(writer.announcement->topic, "/_action/send_goalRequest");
        QVERIFY(anonymized.contains("rr" + writer.rosNode + "/get_parametersReply"));
    }

    void discoveryInFragmentsIsRewrittenInEveryCopy()
    {
        const Bytes sample = writerAnnouncement("ConfidentialTopic");
        constexpr std::size_t size = 16;
        Traffic traffic;
        for (std::size_t offset = 0; offset < sample.size(); offset += size) {
            const Bytes message = rtps_hex::message(
                1, rtps_hex::block(
                       0x1600, fmt::format("0000 001c 00000000 000003c2 {:016x} {:08x} 0001 {:04x} {:08x} {}", 1,
                                           offset / size + 1, size, sample.size(), toHex(clip(sample, offset, size)))));
            for (const u8 receiver : {u8{2}, u8{3}})
                traffic.udp(0.001 * static_cast<double>(traffic.frames.size()), {1, 7410}, {receiver, 7410}, message);
        }
        const Analysed original(traffic);
        const Anonymized anonymized(original);
        QVERIFY(!anonymized.contains("denti") && !anonymized.contains("ecret"));
        const Analysed result(anonymized.withoutNote());
        QCOMPARE(findingsOf(result), findingsOf(original));
        QCOMPARE(result.analysisResult.records->topics.at(0).name,
                 anonymized.summary.replacements.at({anonymize::Summary::Kind::Topic, "ConfidentialTopic"}));
    }

    void aTcpRetransmissionRepeatsThePseudonyms()
    {
        const Bytes message = rtps_hex::message(1, rtps_hex::endpoint(1, true, "ConfidentialTopic", true));
        Bytes stream = hex(fmt::format("52544350 {:08x} 00000000 1cf2", message.size() + 14));
        append(stream, message);
        Traffic traffic;
        traffic.tcp(0, {1, 40000}, {2, 5100}, 999, {}, 0x02);
        traffic.tcp(1, {1, 40000}, {2, 5100}, 1000, clip(stream, 0, 95));
        traffic.tcp(2, {1, 40000}, {2, 5100}, 1095, clip(stream, 95));
        traffic.tcp(3, {1, 40000}, {2, 5100}, 1000, stream);
        const Anonymized anonymized{Analysed(traffic)};
        QVERIFY(!anonymized.contains("Confi") && !anonymized.contains("Topic"));
        const std::vector<std::string> segments = tshark(anonymized.path, "tcp.len > 0", {"tcp.payload"});
        QCOMPARE(segments.at(2), segments.at(0) + segments.at(1));
        QCOMPARE(Loaded(anonymized.path).rows("topic").size(), 1U);
    }

    void framesOfCaptureModulesAreRewritten()
    {
        const QString path = recorded("someip/05_nack");
        const Traffic plain = Traffic::read(path);
        for (const Traffic& traffic : {asTecmp(plain, 3), inSegments(plain, ModuleFormat::Tecmp, 50),
                                       inSegments(plain, ModuleFormat::AsamCmp, 50)}) {
            const Analysed original(traffic);
            const Anonymized anonymized(original);
            QCOMPARE(leaksOf(path, anonymized), ""s);
            const Analysed result(anonymized.withoutNote());
            QCOMPARE(result.rows().size(), original.rows().size());
            QCOMPARE(findingsOf(result), findingsOf(original));
        }
    }

    void whatIsNotUnderstoodIsRemovedAndSaid()
    {
        using namespace rtps_hex;
        const std::string secret = toHex(asBytes("HIDDEN-TEXT!"));
        Traffic traffic;
        traffic.udp(0, {1, 7410}, {2, 7410},
                    message(1, participant(1, 1,
                                           block(0x8123, secret) + block(0x2C, "0000000c" + secret) +
                                               propertyList("HIDDEN.key", "/home/HIDDEN")) +
                                   block(0x7700, secret)));
        traffic.udp(1, {1, 5555}, {2, 5555}, hex(secret));
        traffic.tcp(2, {1, 5555}, {2, 80}, 1, hex(secret));
        traffic.frames.push_back({traffic.frames.back().time, hex("ffffffffffff 020000000001 88cc" + secret)});
        append(traffic.frames.front().data, hex(secret));
        const Analysed original(traffic);

        const Anonymized dropped(original);
        QVERIFY(!dropped.contains("HIDDEN"));
        QCOMPARE(dropped.summary.frames, 1U);
        VERIFY_CONTAINS(dropped.summary.text(), "PID_USER_DATA (12), Parameter 0x8123 (12), Submessage 0x77 (12)");
        VERIFY_CONTAINS(dropped.summary.text(), "Left out, as frames of unknown protocols: LLDP (1), TCP (1), UDP (1)");
        const Anonymized blank(original, {.unknownFrames = true});
        QVERIFY(!blank.contains("HIDDEN"));
        QCOMPARE(blank.summary.frames, 4U);
        QVERIFY(!Anonymized(original, {.payloads = true}).contains("HIDDEN"));
        const Anonymized kept(original, {.payloads = true, .unknownFrames = true});
        QCOMPARE(tshark(kept.path, "frame contains \"HIDDEN\"", {"frame.number"}), (std::vector{"2"s, "3"s, "4"s}));
        VERIFY_CONTAINS(kept.summary.text(), "NOT ANONYMIZED: the contents of these frames");
    }

    void theFileItselfSaysNothing()
    {
        namespace pcapng = capture::pcapng;
        const TestFrame frame = Traffic().udp(0, {1, 30509}, {2, 40000}, SomeIp().bytes()).frames.front();
        Bytes file;
        pcapng::writeSectionHeader(file, {"HIDDEN comment"});
        pcapng::writeInterface(file, {1, 0, "HIDDEN0"});
        pcapng::BlockWriter(file, pcapng::custom).number(1, 4).bytes(asBytes("HIDDEN block"));
        pcapng::writeFrame(file, {.time = frame.time, .originalSize = static_cast<u32>(frame.data.size())}, frame.data,
                           "HIDDEN");
        pcapng::writeDrops(file, frame.time, 3, 4);
        const Anonymized anonymized{Analysed(writeFile("options.pcapng", file))};
        QVERIFY(!anonymized.contains("HIDDEN"));
        const Loaded loaded(anonymized.path);
        QCOMPARE(loaded.status.drops, 7U);
        QCOMPARE(loaded.snapshot.frameOf(0).time, frame.time);
    }

    void anExtractOfOneMessageKeepsItsDiscovery()
    {
        const QString path = recorded("rtps/01");
        const Anonymized anonymized(Analysed(path), {},
                                    "topic == WheelState and rtps.sm.writerSN == 7 and rtps.issueData");
        QCOMPARE(leaksOf(path, anonymized), ""s);
        const std::string topic = anonymized.summary.replacements.at({anonymize::Summary::Kind::Topic, "WheelState"});
        QCOMPARE(Loaded(anonymized.path).rows(fmt::format("topic == \"{}\" and rtps.sm.writerSN == 7", topic)).size(),
                 1U);
    }

    void damagedFramesLeakNoName()
    {
        const Traffic whole = Traffic::read(recorded("rtps/12a"));
        const Traffic others = Traffic::read(recorded("rtps/10a"));
        std::mt19937 random(5);
        for (int round = 0; round < 40; ++round) {
            Traffic traffic = round % 2 ? whole : others;
            for (TestFrame& frame : traffic.frames) {
                if (random() % 3 == 0)
                    mutate(frame.data, random);
            }
            const Anonymized anonymized{Analysed(traffic)};
            for (const char* name : {"WheelState", "wheel_sensor", "dashboard", "FinalTrack", "planner", "ecu-a"})
                QVERIFY2(!anonymized.contains(name), qPrintable(QString("%1 in round %2").arg(name).arg(round)));
        }
    }

    void addressesKeepTheirKindAndTheirSubnet()
    {
        anonymize::Summary summary;
        anonymize::AddressPseudonyms addresses(fixedSecret, summary);
        const auto of = [&](const char* text) { return addresses.of(net::IpAddress::parse(text).value()); };
        for (const char* standard :
             {"0.0.0.0", "127.0.0.1", "255.255.255.255", "224.0.0.22", "239.255.0.1", "::1", "ff02::16"})
            QCOMPARE(of(standard).text(), std::string(standard));
        for (const auto& [address, start] : {std::pair("10.1.2.3", "10."),
                                             {"192.168.7.7", "192.168."},
                                             {"169.254.9.9", "169.254."},
                                             {"fe80::1:2", "fe80::"},
                                             {"ff14::5:6", "ff14:"}}) {
            QVERIFY2(of(address).text().starts_with(start) && of(address).text() != address, address);
        }
        QVERIFY(of("239.1.2.3").isMulticast() && !of("223.1.2.3").isMulticast() && !of("126.1.2.3").isLoopback());
        QCOMPARE(std::countl_zero(of("10.1.2.3").low ^ of("10.1.2.130").low), 32 + 24);
        QCOMPARE(of("ff02::1:ff12:3456").low & 0xFFFFFF, of("fd00::9912:3456").low & 0xFFFFFF);
        std::set<net::IpAddress> distinct;
        for (u32 host = 0; host < 1024; ++host)
            distinct.insert(addresses.of(net::IpAddress::v4(0xEFFF0000 + host)));
        QCOMPARE(distinct.size(), 1024U);

        anonymize::AddressPseudonyms others(anonymize::Secret::random(), summary);
        QVERIFY(others.of(net::IpAddress::parse("fd00::1").value()) != of("fd00::1"));
    }

    void namesStayDistinctAndTyposStayTypos()
    {
        anonymize::Summary summary;
        anonymize::NamePseudonyms names(fixedSecret, summary);
        std::set<std::string> distinct;
        for (int number = 0; number < 2000; ++number)
            distinct.insert(names.ofTopic(fmt::format("camera_{}", number)));
        QCOMPARE(distinct.size(), 2000U);
        for (const auto& [topic, typo] :
             {std::pair("WheelState", "WhelState"), {"Position", "Pasition"}, {"rt/velocity", "rt/veolcity"}}) {
            names.keepSimilar(topic, typo);
            QCOMPARE(editDistance(names.ofTopic(topic), names.ofTopic(typo)), editDistance(topic, typo));
        }
        QVERIFY(names.ofPartition("sensors").starts_with(names.ofPartition("sens*").substr(0, 4)));
        QVERIFY(!summary.changesPartitionMatching);
        names.ofPartition("*sors");
        QVERIFY(summary.changesPartitionMatching);
    }

    void everyRuleNamesAField()
    {
        for (const std::string_view name : anonymize::fieldsWithRules())
            QVERIFY2(wire::Registry::find(name), std::string(name).c_str());
    }

    void aCancelledSaveKeepsTheOldFile()
    {
        const Analysed original(recorded("rtps/01"));
        const QString path = writeFile("old.pcapng", asBytes("old"));
        CancelToken token{true};
        QVERIFY(!anonymize::save(original.snapshot, {original.rows()}, {}, path.toStdString(), token));
        QCOMPARE(asText(readFile(path)), "old");
    }
};

QTEST_GUILESS_MAIN(AnonymizeTest)
#include "anonymize_test.moc"
