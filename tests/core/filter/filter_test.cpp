#include "core/filter/completion.h"
#include "core/util/text.h"
#include "tests/support/defined.h"
#include "tests/support/handmade.h"
#include "tests/support/support.h"

using namespace reprowire;
using namespace reprowire::test;

namespace {

std::string markedError(const std::string& text, const filter::KnownMembers& members = {})
{
    const filter::Checked<filter::Filter> compiled = filter::Filter::compile(text, members);
    return compiled ? "accepted"
                    : fmt::format("[{}] {}",
                                  text.substr(compiled.error().begin, compiled.error().end - compiled.error().begin),
                                  compiled.error().text);
}

} // namespace

class FilterTest : public QObject {
    Q_OBJECT
    const Loaded m_rtps{recorded("rtps/11")};

private Q_SLOTS:
    void agreesWithTshark_data()
    {
        QTest::addColumn<QString>("capture");
        QTest::addColumn<QString>("filter");
        QString capture;
        for (const std::string& line : lines(std::string(asText(readFile(sourcePath("tests/data/filters.txt")))))) {
            const QString text = QString::fromStdString(line);
            if (text.startsWith(u'['))
                capture = text.sliced(1).chopped(1);
            else
                QTest::addRow("%s: %s", qPrintable(capture), line.c_str()) << capture << text;
        }
    }

    void agreesWithTshark()
    {
        QFETCH(QString, capture);
        QFETCH(QString, filter);
        const Loaded loaded(recorded(capture));
        const bool isRtps = capture.startsWith("rtps");
        const std::vector<std::string> expected =
            tshark(recorded(capture), QString("(%1) && %2 && !icmp && !icmpv6").arg(filter, isRtps ? "rtps" : "someip"),
                   {"frame.number"},
                   isRtps ? QStringList()
                          : QStringList{"-d", "udp.port==30490-30700,someip", "-d", "tcp.port==30490-30700,someip"});
        std::vector<std::string> found = loaded.fields(filter.toStdString(), {"frame.number"});
        found.erase(std::unique(found.begin(), found.end()), found.end());
        QVERIFY(!expected.empty() && expected.size() < loaded.rows().size());
        QCOMPARE(joined(found, ","), joined(expected, ","));
    }

    /// tshark 4.0 agrees, but tshark 4.4 calls this port unicast and gives it the domain 4294967295.
    void port7400IsMulticastMetatraffic()
    {
        QCOMPARE(m_rtps.rows("rtps.traffic_nature == 2").size(), 12U);
        QCOMPARE(m_rtps.rows("rtps.traffic_nature == 2"), m_rtps.rows("udp.dstport == 7400"));
    }

    void aResponseHasTheTimeSinceItsRequest()
    {
        const Loaded capture(Traffic()
                                 .udp(1, {1, 8}, {2, 9}, SomeIp{.type = 0, .method = 1, .session = 1}.bytes())
                                 .udp(1.25, {1, 8}, {2, 9}, SomeIp{.type = 0, .method = 1, .session = 2}.bytes())
                                 .udp(1.5, {2, 9}, {1, 8}, SomeIp{.type = 0x80, .method = 1, .session = 1}.bytes())
                                 .udp(2, {2, 9}, {1, 8}, SomeIp{.type = 0x80, .method = 1, .session = 2}.bytes())
                                 .udp(3, {2, 9}, {1, 8}, SomeIp{.type = 0x80, .method = 1, .session = 3}.bytes())
                                 .write());
        QCOMPARE(capture.rows("someip.time"), (session::Rows{2, 3}));
        QCOMPARE(capture.rows("someip.time == 500ms"), session::Rows{2});
        QCOMPARE(capture.rows("someip.time == 0.75"), session::Rows{3});
    }

    void negativeNumbersAreSmallerThanPositiveOnes()
    {
        using namespace rtps_hex;
        Traffic traffic;
        for (const auto& [time, number] :
             {std::pair(5, "ffffffff ffffffff"), {4, "00000000 00000001"}, {7, "00000000 00000009"}})
            traffic.udp(time, {1, 7411}, {2, 7411}, message(1, block(0x1500, "0000 0010 00000000 00000103"s + number)));
        const Loaded capture(traffic.writeUnsorted());
        QCOMPARE(capture.rows("rtps.sm.seqNumber == -1"), session::Rows{0});
        QCOMPARE(capture.rows("rtps.sm.seqNumber in {-2..2}"), (session::Rows{0, 1}));
        QCOMPARE(capture.rows("frame.time_relative < 0"), session::Rows{1});
        QCOMPARE(capture.rows("frame.time_relative > -2 and frame.time_relative < 1"), (session::Rows{0, 1}));
        QCOMPARE(capture.rows("not frame.time_relative < 0 and frame.number > 1"), session::Rows{2});
    }

    void takesNamesForNumbersInAnyCase()
    {
        QCOMPARE(m_rtps.rows("RTPS.sm.ID EQ data AND NOT Topic == rt/imu"),
                 m_rtps.rows(R"(rtps.sm.id == 0x15 && !(rtps.param.topicName == "rt/imu"))"));
        QCOMPARE(m_rtps.rows("300 < frame.len"), m_rtps.rows("frame.len > 300"));
        QCOMPARE(m_rtps.rows("topic xor rtps.sm.id == DATA"),
                 m_rtps.rows("(topic or rtps.sm.id == DATA) and not (topic and rtps.sm.id == DATA)"));
    }

    void marksTheErrorInPlace()
    {
        VERIFY_CONTAINS(markedError("udp and rtps.sm.idd == 1"),
                        "[rtps.sm.idd] \"rtps.sm.idd\" is not a field; did you mean rtps.sm.id?");
        VERIFY_CONTAINS(markedError("udp.port == 70000"), "[70000]");
        VERIFY_CONTAINS(markedError("udp.port = 1"), "[=] this was not expected: compare with ==");
        VERIFY_CONTAINS(markedError("udp.port == and tcp"), "a value is missing");
        VERIFY_CONTAINS(markedError("(udp or tcp"), "closing parenthesis");
        VERIFY_CONTAINS(markedError("topic == \"a"), "closing quote");
        VERIFY_CONTAINS(markedError("udp and"), "a field or a comparison is missing");
        VERIFY_CONTAINS(markedError("udp.port contains 1"), "[contains]");
        VERIFY_CONTAINS(markedError("topic ~ \"(\""), "not a regular expression");
        VERIFY_CONTAINS(markedError("udp port 53"), "[port] this is not an operator");
        VERIFY_CONTAINS(markedError(std::string(5000, '(')), "at most 64 deep");
        VERIFY_CONTAINS(markedError(std::string(70'000, '!')), "at most 65536");
    }

    void knowsOnlyTheMembersThatItIsGiven()
    {
        const filter::KnownMembers speed(loadedDefinitionsOf(eventWith("out: {speed: uint8}")), nullptr);
        const filter::KnownMembers level(loadedDefinitionsOf(eventWith("out: {level: uint8}")), nullptr);
        QCOMPARE(markedError("VALUE.Speed > 1", speed), "accepted"s);
        VERIFY_CONTAINS(markedError("value.speed > 1", level), "[value.speed] no definition has a member \"speed\"");
        VERIFY_CONTAINS(markedError("value.sped > 1", speed), "did you mean speed?");
        VERIFY_CONTAINS(markedError("value.speed > 1"), "needs definitions of the payloads");
        QCOMPARE(markedError("value.speed == FAST", filter::KnownMembers::unrestricted()), "accepted"s);
        QCOMPARE(speed.require("Value.SPEED").value()->name, "value.speed"s);
    }

    void aCompiledFilterWorksWithDefinitionsThatAreLoadedLater()
    {
        const filter::Filter fast =
            filter::Filter::compile("value.SPEED > 30", filter::KnownMembers::unrestricted()).value();
        const Typed capture(loadedDefinitionsOf(eventWith("out: {speed: uint8}")), {hex("10"), hex("40")});
        index::RowReader reader(capture.snapshot);
        QVERIFY(!filter::Matcher(fast).matches(reader, 0));
        QVERIFY(filter::Matcher(fast).matches(reader, 1));
    }

    void refusesAWordThatANumberCanNeverEqual()
    {
        const Typed capture(loadedDefinitionsOf(eventWith("out: {mode: Mode, on: bool, count: uint8, label: string}",
                                                          "Mode: {type: uint8, values: {ECO: 0, SPORT: 1}}")),
                            {hex("00 01 05 00000005 efbbbf6100"), hex("01 00 06 00000005 efbbbf6200")});
        const filter::KnownMembers members(capture.snapshot);
        VERIFY_CONTAINS(markedError("value.mode == ECCO", members),
                        "[ECCO] value.mode has no value named \"ECCO\"; did you mean ECO?");
        VERIFY_CONTAINS(markedError("value.mode not in {ECO, \"SPURT\"}", members), "did you mean SPORT?");
        VERIFY_CONTAINS(markedError("value.on != ture", members), "did you mean true?");
        VERIFY_CONTAINS(markedError("value.count == many", members), "value.count is a number");
        QCOMPARE(capture.rows("value.mode == sport"), session::Rows{1});
        QCOMPARE(capture.rows("value.mode == 0 and value.on == TRUE and value.label == a"), session::Rows{0});
        QCOMPARE(capture.rows("value.mode contains \"PO\""), session::Rows{1});
        QCOMPARE(filter::complete("value.mode == sp", members, {}).candidates.at(0).text, "SPORT"s);
    }

    void everyFieldOfATreeGivesAFilterThatFindsIt()
    {
        for (const char* name : {"rtps/05_qos_fast", "rtps/12c", "rtps/14a", "someip/11"}) {
            const Loaded capture(recorded(name));
            index::RowReader reader(capture.snapshot);
            const filter::KnownMembers members(capture.snapshot);
            std::set<const wire::Field*> tried;
            for (index::RowId id = 0; id < capture.snapshot.rowCount; ++id) {
                const index::Details details = reader.details(id);
                for (std::vector<const wire::Node*> open{&details.root}; !open.empty();) {
                    const wire::Node& node = *open.back();
                    open.pop_back();
                    for (const wire::Node& child : node.children)
                        open.push_back(&child);
                    if (!node.field || !tried.insert(node.field).second)
                        continue;
                    const std::string text = filter::filterFor(node);
                    const auto compiled = filter::Filter::compile(text, members);
                    QVERIFY2(compiled && filter::Matcher(*compiled).matches(reader, id),
                             fmt::format("{}, for {} in {}", text, node.field->label, name).c_str());
                }
            }
        }
    }

    void completesFieldsValuesAndTopics()
    {
        const auto first = [&](std::string_view typed) {
            const filter::Completions found = filter::complete(typed, {}, *m_rtps.snapshot.discoveryDatabase);
            return std::string(typed.substr(0, found.begin)) +
                   (found.candidates.empty() ? "" : found.candidates.front().text);
        };
        QCOMPARE(first("udp and someip.sess"), "udp and someip.sessionid"s);
        QCOMPARE(first("rtps.sm.id == ack"), "rtps.sm.id == ACKNACK"s);
        QCOMPARE(first("topic in {\"x\", \"rt/i"), "topic in {\"x\", \"rt/imu\""s);
    }
};

QTEST_GUILESS_MAIN(FilterTest)
#include "filter_test.moc"
