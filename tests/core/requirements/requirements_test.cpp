#include "core/report/outcomes.h"
#include "core/requirements/checker.h"
#include "core/requirements/suggestions.h"
#include "core/session/workspace.h"
#include "core/util/text.h"
#include "tests/support/defined.h"
#include "tests/support/handmade.h"
#include "tests/support/link.h"

#include <nlohmann/json.hpp>

using namespace reprowire;
using namespace reprowire::test;
using namespace reprowire::requirements;

namespace {

std::string fileWith(const std::string& keys)
{
    return "reprowire_requirements: 1\nrequirements:\n  - {name: R, " + keys + "}\n";
}

Outcomes outcomesOf(const Analysed& capture, const Requirements& all, bool isListening = false)
{
    CancelToken token;
    return Checker(all).check(capture.snapshot, capture.analysisResult, isListening, token);
}

/// "failed 1 of 20"
std::string resultOf(const Analysed& capture, const std::string& keys, bool isListening = false)
{
    const Result<Requirements> all = parse(fileWith(keys));
    if (!all)
        return all.error();
    const Outcome outcome = outcomesOf(capture, *all, isListening).at(0);
    return fmt::format("{} {} of {}", verdictName(outcome.verdict()), outcome.evidence.count, outcome.checked);
}

Requirements suggested(const Analysed& capture)
{
    CancelToken token;
    return parse(appended({}, suggestionsFor({}, capture.snapshot, capture.analysisResult, token)).value()).value();
}

/// Events each 100 ms for 2 s, and a last frame at `end`.
Traffic eventsUntil(double end)
{
    Traffic traffic;
    for (int i = 0; i <= 20; ++i)
        traffic.udp(i * 0.1, {1, 30509}, {2, 40000}, SomeIp{.session = i + 1}.bytes());
    return traffic.udp(end, {2, 40000}, {1, 30509}, SomeIp{.type = 0, .method = 1}.bytes());
}

} // namespace

class RequirementsTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void mistakesHaveTheirLineAndAHint_data()
    {
        QTest::addColumn<QString>("keys");
        QTest::addColumn<QString>("message");
        QTest::newRow("key") << "each: someip, cylce: 1s"
                             << "line 3: cylce: there is no such key here; the nearest is cycle";
        QTest::newRow("no kind") << "each: someip"
                                 << "say what is required";
        QTest::newRow("two kinds") << "each: someip, cycle: 1s, answered_within: 1s"
                                   << "does not go with cycle";
        QTest::newRow("no time") << "first: someip"
                                 << "also needs within";
        QTest::newRow("no unit") << "each: someip, cycle: 100"
                                 << "give a unit, as in 100ms";
        QTest::newRow("tolerance") << "each: someip, cycle: 1s, tolerance: 10"
                                   << "as in 10% or 10ms";
        QTest::newRow("field") << "never: someip.methodd == 1"
                               << "someip.methodid";
        QTest::newRow("blank") << "never: ''"
                               << "give a display filter";
        QTest::newRow("no limit") << "value: value.speed"
                                  << "min or max";
        QTest::newRow("limits") << "value: value.speed, min: 2, max: 1"
                                << "min is larger";
    }
    void mistakesHaveTheirLineAndAHint()
    {
        QFETCH(QString, keys);
        QFETCH(QString, message);
        const Result<Requirements> all = parse(fileWith(keys.toStdString()));
        QVERIFY(!all);
        VERIFY_CONTAINS(all.error(), message.toStdString());
        QVERIFY(all.error().starts_with("line 3: "));
    }

    void aFileMustHaveAVersionAndCheckSomething()
    {
        VERIFY_CONTAINS(parse("reprowire_requirements: 2\nrequirements: []").error(), "reprowire_requirements: 1");
        VERIFY_CONTAINS(parse("reprowire_requirements: 1\nrequirements: []").error(), "would check nothing");
        const QString typed = writeFile(
            "typed.txt",
            asBytes(
                "\xEF\xBB\xBFReprowire_Requirements: 1\r\n\r\nRequirements:\r\n- Name: R\r\n  Never: malformed\r\n"));
        QVERIFY(areAt(typed.toStdString()) && !areAt(recorded("someip/01").toStdString()));
        QCOMPARE(load(typed.toStdString())->at(0).subject, "malformed"s);
    }

    void addingKeepsCommentsAndNames()
    {
        const std::string text =
            "# Ours\nreprowire_requirements: 1\nrequirements:\n- {name: R, never: malformed} # Why";
        const Requirement more{"R", Requirement::Kind::Never, "topic == \"a: #b\""};
        const Result<std::string> longer = appended(text, {more});
        QVERIFY(longer->starts_with(text));
        QCOMPARE(parse(*longer)->at(1).name, "R 2"s);
        QCOMPARE(parse(*longer)->at(1).subject, more.subject);
        QVERIFY(!appended("reprowire_requirements: 1\nrequirements: [{name: R, never: malformed}]\n", {more}));
    }

    void nothingExercisedIsNeverPassed()
    {
        const Analysed capture(eventsUntil(2.1));
        QCOMPARE(resultOf(capture, "each: someip.methodid == 1, cycle: 1s"), "untested 0 of 0"s);
        QCOMPARE(resultOf(capture, "each: someip.methodid == 1, answered_within: 1s"), "untested 0 of 0"s);
        QCOMPARE(resultOf(capture, "first: rtps, within: 3s"), "untested 0 of 0"s);
        QCOMPARE(resultOf(capture, "first: rtps, within: 2s"), "failed 1 of 1"s);
        QCOMPARE(resultOf(capture, "first: someip, since: rtps, within: 1s"), "untested 0 of 0"s);
        QCOMPARE(resultOf(capture, "never: value.speed > 3"), "untested 0 of 0"s);
        QCOMPARE(resultOf(Analysed(Traffic().udp(0, {1, 9}, {2, 9}, hex("00"))), "never: malformed"),
                 "untested 0 of 0"s);
    }

    void aCycleThatStopsIsNamed()
    {
        const Analysed capture(eventsUntil(5));
        const std::string cycle = "each: someip.methodid == 0x8001, cycle: 100ms";
        QCOMPARE(resultOf(capture, cycle), "passed 0 of 20"s);
        VERIFY_CONTAINS(outcomesOf(capture, *parse(fileWith(cycle))).at(0).text(capture.analysisResult.names()),
                        "in the last 3 s");
        QCOMPARE(resultOf(capture, cycle + ", until_end: true"), "failed 1 of 21"s);
        QCOMPARE(resultOf(capture, cycle, true), "failed 1 of 21"s);
    }

    void copiesOfAMirrorPortOrAnotherPointAreNoIntervals()
    {
        Traffic mirrored = eventsUntil(2.1);
        for (TestFrame frame : std::vector(mirrored.frames)) {
            frame.time += 30'000;
            mirrored.frames.push_back(frame);
        }
        const std::string cycle = "each: someip.methodid == 0x8001, cycle: 100ms";
        QCOMPARE(resultOf(Analysed(mirrored), cycle), "passed 0 of 20"s);
        const std::array sides = Link{.drops = [](std::size_t i) { return i == 7; }}.split(eventsUntil(2.1));
        QCOMPARE(run("mergecap", {"-I", "none", "-w", scratch("both.pcapng"), writeAs("a.pcapng", sides[0]),
                                  writeAs("b.pcapng", sides[1])})
                     .status,
                 0);
        QCOMPARE(resultOf(Analysed(scratch("both.pcapng")), cycle), "failed 1 of 19"s);
    }

    void aRangeJudgesRawAndPhysicalValues()
    {
        const Typed capture(loadedDefinitionsOf(eventWith("out: {speed: float32}")),
                            {hex("41200000"), hex("42c80000"), hex("7fc00000"), hex("00")});
        QCOMPARE(resultOf(capture, "value: value.speed, min: 0, max: 50"), "failed 2 of 3"s);
        const Outcome outcome =
            outcomesOf(capture, *parse(fileWith("each: someip, value: physical.speed, max: 50"))).at(0);
        QCOMPARE(outcome.unjudged, 1U);
        QCOMPARE(outcome.violations.at(0).measured.value_or(0), 100.0);
        QCOMPARE(outcome.violations.at(0).rows, std::vector<index::RowId>{1});
        QCOMPARE(resultOf(capture, "value: someip.length, min: 0x09"), "passed 0 of 4"s);
    }

    void firstCopyPassesEachSampleOfARecordingOnce()
    {
        const QString path = recorded("rtps/03a");
        const Loaded capture(path);
        const nlohmann::json truth = truthOf(path);
        for (const nlohmann::json& endpoint : truth["endpoints"]) {
            if (endpoint["kind"] != "writer")
                continue;
            const std::string topic = endpoint["topic"].dump();
            QCOMPARE(capture.rows("first_copy.topic == " + topic).size(), endpoint["delivered"].size());
            QVERIFY(capture.rows("topic == " + topic + " and rtps.sm.id == DATA and not first_copy").size() > 2);
        }
        QCOMPARE(Loaded(recorded("rtps/11")).rows("first_copy.topic == \"/chatter\"").size(), 10U);
    }

    void aRecordingMeetsTheRequirementsMadeFromIt_data() { addRecordedRows({"rtps", "someip"}); }
    void aRecordingMeetsTheRequirementsMadeFromIt()
    {
        QFETCH(QString, path);
        const Analysed capture(path);
        for (const Outcome& outcome : outcomesOf(capture, suggested(capture)))
            QVERIFY2(outcome.verdict() == Verdict::Passed, outcome.requirement.name.c_str());
    }

    void theyFailIfOneMessageIsLostOrTheStreamStalls_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("stream");
        QTest::newRow("DDS") << recorded("rtps/01") << "first_copy.topic == WheelState";
        QTest::newRow("SOME/IP") << recorded("someip/01") << "someip.methodid == 0x8001";
    }
    void theyFailIfOneMessageIsLostOrTheStreamStalls()
    {
        QFETCH(QString, path);
        QFETCH(QString, stream);
        const Analysed healthy(path);
        const session::Rows rows = healthy.rows(stream.toStdString());
        const index::FrameId middle = healthy.snapshot.row(rows.at(rows.size() / 2)).frame;
        Traffic lossy = Traffic::read(path);
        lossy.frames.erase(lossy.frames.begin() + middle);
        Traffic stalled = Traffic::read(path);
        for (TestFrame& frame : std::span(stalled.frames).subspan(middle))
            frame.time += second;
        for (const Traffic& kin : {lossy, stalled})
            QVERIFY(std::ranges::count(outcomesOf(Analysed(kin), suggested(healthy)), Verdict::Failed,
                                       &Outcome::verdict) > 0);
    }

    void aDefinedCycleBecomesARequirement()
    {
        types::Definitions definitions = loadedDefinitionsOf(eventWith("out: {speed: uint8}"))->definitions();
        definitions.services.at(0).operations.at(0).cycle = 50 * millisecond;
        const Analysed capture(eventsUntil(2.1).write(),
                               optionsWith(std::make_shared<index::LoadedDefinitions>(std::move(definitions))));
        const Outcome outcome = outcomesOf(capture, suggested(capture)).at(0);
        QCOMPARE(outcome.requirement.time, 50 * millisecond);
        QCOMPARE(outcome.evidence.count, 20U);
    }

    void aWorkspaceKeepsTheFile()
    {
        const std::string path = scratch("bench.workspace").toStdString();
        QVERIFY(session::Workspace{.requirements = scratch("rules/ours.yaml").toStdString()}.save(path));
        VERIFY_CONTAINS(asText(readFile(scratch("bench.workspace"))), "requirements: rules/ours.yaml");
        QCOMPARE(session::Workspace::load(path)->requirements, scratch("rules/ours.yaml").toStdString());
    }

    void aMirroredFrameWithTwoMessagesCountsOnce()
    {
        Bytes two = SomeIp{.session = 1}.bytes();
        append(two, SomeIp{.session = 2}.bytes());
        Traffic traffic;
        traffic.udp(1, {1, 30509}, {2, 40000}, two);
        traffic.frames.push_back({traffic.frames[0].time + 30'000, traffic.frames[0].data});
        VERIFY_CONTAINS(resultOf(Analysed(traffic), "never: someip"), "failed 2 of");
    }

    void anAnswerThatIsStoredBeforeItsRequestCounts()
    {
        Traffic traffic;
        traffic.udp(1.001, {1, 30509}, {2, 40000}, SomeIp{.type = 0x80, .method = 1}.bytes());
        traffic.udp(1, {2, 40000}, {1, 30509}, SomeIp{.type = 0, .method = 1}.bytes());
        traffic.udp(5, {1, 30509}, {2, 40000}, SomeIp().bytes());
        QCOMPARE(
            resultOf(Analysed(traffic.writeUnsorted()), "each: someip.messagetype == REQUEST, answered_within: 10ms"),
            "passed 0 of 1"s);
    }

    void cancellingEndsTheChartsOfAPage()
    {
        Analysed capture(eventsUntil(5));
        const Outcomes outcomes = outcomesOf(capture, parse(fileWith("never: someip")).value());
        addTo(capture.analysisResult, outcomes);
        const auto page = [&](bool cancelled) {
            return catchExceptions([&] {
                return report::write(outcomes, {"", capture.analysisResult, capture.snapshot},
                                     report::ReportFormat::Html, cancelled);
            });
        };
        VERIFY_CONTAINS(page(false).value(), "<svg");
        QVERIFY(!page(true));
    }
};

QTEST_GUILESS_MAIN(RequirementsTest)
#include "requirements_test.moc"
