// What the answers to Discover do to a capture. Recordings of real stacks supply both.

#include "core/session/saving.h"
#include "core/transmit/discover.h"
#include "core/util/text.h"
#include "tests/support/analysed.h"
#include "tests/support/handmade.h"

using namespace reprowire;
using namespace reprowire::test;

namespace {

QString saved(const index::Snapshot& snapshot, const std::optional<session::Rows>& rows, const QString& name)
{
    CancelToken token;
    if (const Result<> written = session::save(snapshot, rows, scratch(name).toStdString(), token); !written)
        qFatal("%s", written.error().c_str());
    return scratch(name);
}

/// The file that the user gets by saving the capture after Discover.
QString withAnswers(const Analysed& capture, const capture::AddedFrames& frames)
{
    CancelToken token;
    const std::unique_ptr<session::Session> session = capture.session->rereadFrom(
        session::withAddedFrames(capture.snapshot, frames, capture.analysisResult.period.end, token).value(), {});
    session->status(std::chrono::seconds(30));
    return saved(session->snapshot(), {}, "answered.pcapng");
}

/// The announcements of a recording, as if all its nodes were still running.
capture::AddedFrames answersOf(const QString& path)
{
    const Loaded whole(path);
    const session::Rows rows = whole.rows("(rtps.param.topicName or rtps.param.builtin_endpoint_set or topic == "
                                          "ros_discovery_info or someipsd.entry.offerservice)"
                                          " and not rtps.param.status_info and not someipsd.entry.stopofferservice");
    return transmit::DiscoverAnswers::in(Loaded(saved(whole.snapshot, rows, "announcements.pcapng")).snapshot).frames();
}

Traffic secondHalfOf(const QString& path)
{
    Traffic traffic = Traffic::read(path);
    traffic.frames.erase(traffic.frames.begin(), traffic.frames.begin() + std::ssize(traffic.frames) / 2);
    return traffic;
}

std::set<std::string> alarmsOf(const Analysed& capture)
{
    const std::string text = capture.alarms();
    const std::vector<std::string_view> ids = split(text, ' ');
    return {ids.begin(), ids.end()};
}

} // namespace

class DiscoverAnswersTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void answersNeitherInventNorHideFaults_data() { addRecordedRows({"rtps", "someip"}); }
    void answersNeitherInventNorHideFaults()
    {
        QFETCH(QString, path);
        // The helper that cuts a recording writes only Ethernet.
        const Analysed whole(path);
        const Analysed late =
            whole.snapshot.linkTypeOf(0) == net::ethernetLink ? Analysed(secondHalfOf(path)) : Analysed(path);
        const Analysed answered(withAnswers(late, answersOf(path)));
        std::set<std::string> possible = alarmsOf(whole);
        possible.merge(alarmsOf(late));
        QVERIFY2(std::ranges::includes(possible, alarmsOf(answered)), answered.alarms().c_str());
        QVERIFY2(std::ranges::includes(alarmsOf(answered), alarmsOf(late)),
                 (late.alarms() + " / " + answered.alarms()).c_str());
        QCOMPARE(answered.analysisResult.period, late.analysisResult.period);
    }

    void topicsAndNodesGetTheirNames()
    {
        const QString path = recorded("rtps/11");
        Traffic traffic = Traffic::read(path);
        const Analysed whole(path);
        const index::FrameId last =
            whole.snapshot.row(whole.rows("rtps.param.topicName and not rtps.param.status_info").back()).frame;
        traffic.frames.erase(traffic.frames.begin(), traffic.frames.begin() + last + 1);
        const Analysed late(traffic);
        QVERIFY(late.rows("topic").empty());
        const Analysed answered(withAnswers(late, answersOf(path)));
        QVERIFY(answered.rows("topic").front() < late.snapshot.rowCount);
        const auto namesIn = [](const Analysed& capture) {
            std::set<std::string> names;
            for (const analysis::TopicRecord& topic : capture.analysisResult.records->topics)
                names.insert(topic.name);
            for (const analysis::ParticipantRecord& participant : capture.analysisResult.records->participants)
                names.insert(participant.rosNodes.begin(), participant.rosNodes.end());
            return joined(names, " ");
        };
        QCOMPARE(namesIn(answered), namesIn(whole));
    }

    void anotherRunIsNotPairedWithTheCapture()
    {
        using namespace rtps_hex;
        Traffic earlier;
        earlier.udp(0, {1, 7410}, {Traffic::multicast, 7400},
                    message(1, participant(1, 1) + endpoint(1, true, "T", false)));
        earlier.udp(1, {3, 7411}, {2, 7411}, message(3, data(1)));
        Traffic later;
        later.udp(0, {2, 7410}, {9, 7410}, message(2, participant(2, 2) + endpoint(2, false, "T", true)));
        const transmit::DiscoverAnswers answers = transmit::DiscoverAnswers::in(Loaded(later.write()).snapshot);
        const Analysed capture(earlier);
        VERIFY_CONTAINS(answers.unnamedWritersIn(*capture.analysisResult.records), "no answer names 1 writer");
        const Analysed answered(withAnswers(capture, answers.frames()));
        QCOMPARE(answered.analysisResult.records->endpoints.size(), 3U);
        QCOMPARE(answered.alarms(), ""s);
    }

    void hiddenEndpointsAreReported()
    {
        const auto gapsOf = [](const Traffic& traffic) {
            return joined(transmit::DiscoverAnswers::in(Loaded(traffic.write()).snapshot).gaps, "; ");
        };
        VERIFY_CONTAINS(gapsOf(Traffic::read(recorded("rtps/14a"))), "DDS Security");
        // Behind a firewall, only the announcements by multicast arrive.
        Traffic multicast = Traffic::read(recorded("rtps/01"));
        multicast.frames.resize(multicast.frames.size() / 2);
        std::erase_if(multicast.frames, [](const TestFrame& frame) { return (frame.data[0] & 1) == 0; });
        VERIFY_CONTAINS(gapsOf(multicast), "endpoints may be missing from 2 participants");
    }

    void aCutCaptureStaysIncomplete()
    {
        Bytes bytes = readFile(recorded("rtps/12e"));
        bytes.resize(bytes.size() / 2 + 1);
        const Analysed cut(writeFile("cut.pcapng", bytes));
        CancelToken token;
        const std::unique_ptr<session::Session> session = cut.session->rereadFrom(
            session::withAddedFrames(cut.snapshot, answersOf(recorded("rtps/01")), cut.analysisResult.period.end, token)
                .value(),
            {});
        QVERIFY(session->status(std::chrono::seconds(30)).frames > cut.status.frames);
        QVERIFY(!cut.analysisResult.incompleteReason.empty());
        QCOMPARE(session->analysisResult({}).incompleteReason, cut.analysisResult.incompleteReason);
    }

    void thePlanFollowsTheCapture()
    {
        const auto planFor = [](const char* name) {
            const Analysed capture(recorded(name));
            const transmit::DiscoverPlan plan =
                transmit::DiscoverPlan::of(
                    {.interface = "lo",
                     .seen = transmit::SeenDiscovery::in(capture.snapshot, *capture.analysisResult.records)})
                    .value();
            return fmt::format("{} {}", plan.domains.size(), joined(plan.warnings, "; "));
        };
        QCOMPARE(planFor("rtps/06"), "2 "s);
        VERIFY_CONTAINS(planFor("rtps/12c"), "needs an address of that IP version");
        VERIFY_CONTAINS(planFor("someip/10_vlan"), "VLAN tags");
    }
};

QTEST_GUILESS_MAIN(DiscoverAnswersTest)
#include "discover_answers_test.moc"
