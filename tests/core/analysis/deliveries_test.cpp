#include "core/report/question.h"
#include "tests/support/analysed.h"

using namespace reprowire;
using namespace reprowire::test;

namespace {

/// A healthy recording of untagged IPv4, in which one class of messages is removed or misaddressed. A filter always
/// chooses among the frames of the original.
class Spoiled {
public:
    explicit Spoiled(const QString& path) : m_original(path), m_traffic(Traffic::read(path)) {}

    Spoiled& change(const char* filter, const std::function<void(Bytes&)>& edit)
    {
        for (const std::size_t frame : framesOf(filter))
            edit(m_traffic.frames[frame].data);
        return *this;
    }
    Spoiled& remove(const char* filter)
    {
        return change(filter, [](Bytes& frame) { frame.clear(); });
    }
    /// Changes one byte of the headers, and takes the UDP checksum out.
    Spoiled& misaddress(const char* filter, std::size_t offset = destinationPort)
    {
        return change(filter, [&](Bytes& frame) {
            frame[offset] ^= 0x40;
            frame[udpChecksum] = frame[udpChecksum + 1] = 0;
        });
    }
    /// The first such frame is sent again twice a second, as by a party that gets no answer.
    Spoiled& keepAsking(const char* filter)
    {
        const TestFrame asking = m_traffic.frames[*framesOf(filter).begin()];
        for (Nanoseconds time = asking.time; time < m_end; time += second / 2)
            m_traffic.frames.push_back({time, asking.data});
        return *this;
    }

    /// The same for an ACKNACK of Fast DDS, which asks for an answer only without its Final flag.
    Spoiled& keepAskingWithAckNack(const char* filter)
    {
        constexpr std::size_t flags = 79;
        return change(filter,
                      [](Bytes& frame) {
                          frame[flags] &= 0xFD;
                          frame[udpChecksum] = frame[udpChecksum + 1] = 0;
                      })
            .keepAsking(filter);
    }

    Analysed analysed() const
    {
        Traffic kept = m_traffic;
        std::erase_if(kept.frames, [](const TestFrame& frame) { return frame.data.empty(); });
        return Analysed(kept);
    }
    /// The failed steps, and whether a warning names the first of them.
    std::string verdict() const
    {
        const Analysed capture = analysed();
        const std::string steps = capture.failedSteps();
        const bool isNamed =
            std::ranges::any_of(capture.analysisResult.findings, [&](const analysis::Finding& finding) {
                return finding.severity > analysis::Severity::Info && !finding.step.empty() &&
                       steps.starts_with(finding.step);
            });
        return isNamed || steps.empty() ? steps : steps + " without a warning";
    }
    std::string failures() const { return analysed().findingText("delivery.failed"); }

    static constexpr std::size_t destinationMac = 4;
    static constexpr std::size_t sourcePort = 35;
    static constexpr std::size_t destinationPort = 37;
    static constexpr std::size_t udpChecksum = 40;

private:
    std::set<std::size_t> framesOf(const char* filter) const
    {
        std::set<std::size_t> frames;
        for (const index::RowId row : m_original.rows(filter, true))
            frames.insert(m_original.snapshot.row(row).frame);
        if (frames.empty())
            qFatal("no frame passes %s", filter);
        return frames;
    }

    Loaded m_original;
    Traffic m_traffic;
    Nanoseconds m_end = m_traffic.frames.back().time;
};

/// vsomeip on both sides. The client at .20 subscribes, calls, and gets events by unicast and by multicast.
Spoiled services()
{
    return Spoiled(recorded("someip/01"));
}

/// A Cyclone DDS writer at .11, and a reliable Fast DDS reader at .12.
Spoiled samples()
{
    return Spoiled(recorded("rtps/01"));
}

constexpr auto allEvents = "someip.messagetype == NOTIFICATION and not someipsd";
constexpr auto unicastEvents = "someip.messagetype == NOTIFICATION and not someipsd and ip.dst == 198.51.100.20";
constexpr auto responses = "someip.messagetype == RESPONSE";
constexpr auto acks = "someipsd.entry.subscribeeventgroupack";
constexpr auto afterOffer = "someip and not someipsd.entry.findservice and not someipsd.entry.offerservice";
constexpr auto userTraffic = "rtps.sm.wrEntityId.entityKind == 2";
constexpr auto writersTraffic = "rtps.sm.wrEntityId.entityKind == 2 and ip.src == 192.0.2.11";
constexpr auto readersTraffic = "rtps.sm.wrEntityId.entityKind == 2 and ip.src == 192.0.2.12";

} // namespace

class DeliveriesTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void healthyTrafficIsConfirmed()
    {
        QCOMPARE(services().verdict(), ""s);
        QCOMPARE(report::deliveriesSummary(samples().analysed().analysisResult), "1 delivery confirmed."s);
        QCOMPARE(report::deliveriesSummary(services().analysed().analysisResult),
                 "6 deliveries confirmed; 1 cannot be judged, because fire-and-forget calls have no answer."s);
        VERIFY_CONTAINS(report::deliveriesSummary(Analysed(recorded("rtps/06")).analysisResult),
                        "No delivery can be judged");
    }

    void aFrameInTheCaptureIsNoProof()
    {
        const Analysed oneWay =
            samples().remove("ip.src == 192.0.2.12 and not ip.dst == 239.255.0.1").remove("arp").analysed();
        QCOMPARE(oneWay.failedSteps(), ""s);
        QVERIFY(report::deliveriesSummary(oneWay.analysisResult).find("1 delivery confirmed") == std::string::npos);
        VERIFY_CONTAINS(report::deliveriesSummary(Analysed(recorded("rtps/11")).analysisResult),
                        "1 cannot be judged, because best-effort readers do not acknowledge.");
    }

    void aLateStartIsConfirmedByTheAcknowledgements()
    {
        const Analysed late(recorded("rtps/12e"));
        QCOMPARE(report::deliveriesSummary(late.analysisResult), "1 delivery confirmed."s);
    }

    void offersThatAreMissingOrGoElsewhere()
    {
        QCOMPARE(services().remove("someip and not someipsd.entry.findservice").verdict(), "offer"s);
        Spoiled otherPort = services();
        otherPort.remove(afterOffer)
            .misaddress("someipsd.entry.offerservice")
            .misaddress("someipsd.entry.offerservice", Spoiled::sourcePort);
        QCOMPARE(otherPort.verdict(), "offer_heard"s);
        VERIFY_CONTAINS(
            otherPort.failures(),
            "uses UDP 224.244.224.245:30490 for service discovery, but 198.51.100.10 sends its Offers to another");
        QCOMPARE(services().remove(afterOffer).keepAsking("someipsd.entry.findservice").verdict(), "offer_heard"s);
    }

    void acksThatAreMissingOrGoElsewhere()
    {
        QCOMPARE(services().remove(acks).remove(allEvents).verdict(), "subscribe_ack"s);
        QCOMPARE(services().misaddress(acks).verdict(), "subscribe_ack"s);
        VERIFY_CONTAINS(services().misaddress(acks).failures(), "The Ack goes to UDP 198.51.100.20:30554");
    }

    void eventsThatGoElsewhereOrComeFromElsewhere()
    {
        // One event shares its datagram with a response.
        QCOMPARE(services().misaddress(allEvents).verdict(), "events response"s);
        VERIFY_CONTAINS(services().misaddress(unicastEvents).failures(), "The events go to UDP 198.51.100.20:39919");
        QCOMPARE(services().misaddress(allEvents, Spoiled::sourcePort).verdict(), "events"s);
        VERIFY_CONTAINS(services().misaddress(allEvents, Spoiled::sourcePort).failures(),
                        "The events come from UDP 198.51.100.10:30574");
    }

    void eventsThatTheLinkLayerCannotDeliver()
    {
        const char* const toDataPort = "udp.dstport == 39855";
        VERIFY_CONTAINS(services().misaddress(toDataPort, Spoiled::destinationMac).failures(),
                        "go to a MAC address that is not that of 198.51.100.20");
        const auto spoilChecksum = [](Bytes& frame) { frame[Spoiled::udpChecksum] ^= 0x55; };
        VERIFY_CONTAINS(services().change(toDataPort, spoilChecksum).failures(),
                        "The UDP checksums of the datagrams to UDP 198.51.100.20:39855");
        const auto tag = [](u8 vlan) {
            return [vlan](Bytes& frame) { frame.insert(frame.begin() + 12, {0x81, 0, 0, vlan}); };
        };
        QCOMPARE(services().change("frame", tag(5)).verdict(), ""s);
        VERIFY_CONTAINS(services().change("not udp.dstport == 39855", tag(5)).change(toDataPort, tag(6)).failures(),
                        "are in a VLAN in which 198.51.100.20 never sends");
    }

    void responsesThatAreMissingOrGoElsewhere()
    {
        QCOMPARE(services().remove(responses).verdict(), "response"s);
        QCOMPARE(services().misaddress(responses).verdict(), "response"s);
        VERIFY_CONTAINS(services().misaddress(responses).failures(), "The answers go to UDP 198.51.100.20:39919");
        QCOMPARE(services().remove(responses).misaddress("someip.messagetype == REQUEST").verdict(), "request"s);
    }

    void connectionsThatAreNeverAnswered()
    {
        Spoiled dropped(recorded("someip/02_tcp."));
        dropped.keepAsking("tcp.flags.syn == 1")
            .remove("tcp or someipsd.entry.subscribeeventgroup or someipsd.entry.subscribeeventgroupack");
        QCOMPARE(dropped.verdict(), "network"s);
        VERIFY_CONTAINS(dropped.failures(), "no SYN is answered");
    }

    void endpointDiscoveryThatOneSideNeverGets()
    {
        Spoiled writer = samples();
        writer.remove(userTraffic)
            .remove("summary contains \"SEDP-pub ACKNACK has ..\"")
            .keepAskingWithAckNack("frame.number == 14");
        QCOMPARE(writer.verdict(), "endpoint_discovery"s);
        // If the announcement is lost before the capture point, only the HEARTBEAT tells of it.
        writer.remove("summary contains \"SEDP-pub DATA\"");
        QCOMPARE(writer.verdict(), "endpoint_discovery"s);
        VERIFY_CONTAINS(writer.failures(),
                        "for the announcements of the writers in wheel_sensor on 192.0.2.11, and never gets them");

        Spoiled reader = samples();
        reader.remove(userTraffic)
            .remove("summary contains \"SEDP-sub ACKNACK has ..\" or summary contains \"SEDP-sub DATA\"")
            .keepAsking("frame.number == 17");
        QCOMPARE(reader.verdict(), "endpoint_discovery"s);
        VERIFY_CONTAINS(reader.failures(), "for the announcements of the readers in dashboard on 192.0.2.12");
    }

    void endpointsThatNeverReactToEachOther() { QCOMPARE(samples().remove(userTraffic).verdict(), "match"s); }

    void samplesThatAreMissingOrGoElsewhere()
    {
        const auto unserved = [] {
            return std::move(samples().keepAskingWithAckNack("frame.number == 23").remove(readersTraffic));
        };
        QCOMPARE(unserved().remove(writersTraffic).verdict(), "send"s);
        QCOMPARE(unserved().misaddress(writersTraffic).verdict(), "send"s);
        VERIFY_CONTAINS(unserved().misaddress(writersTraffic).failures(),
                        "but none to the reader's address UDP 192.0.2.12:7411");
        // The samples are dropped behind the capture point.
        QCOMPARE(unserved().verdict(), "acknowledge"s);
        QCOMPARE(samples().remove(readersTraffic).verdict(), "acknowledge"s);
    }

    void theFailureBlamesThePartyThatDidNotAct()
    {
        const auto blamed = [](const Spoiled& spoiled) {
            const Analysed capture = spoiled.analysed();
            return capture.analysisResult.findings.at(0).subject.host.value_or(net::IpAddress()).text();
        };
        QCOMPARE(blamed(samples().remove(readersTraffic)), "192.0.2.12"s);
        QCOMPARE(blamed(samples().keepAskingWithAckNack("frame.number == 23").remove(userTraffic)), "192.0.2.11"s);
        QCOMPARE(blamed(services().misaddress(responses)), "198.51.100.10"s);
    }

    void aKnownCauseTakesThePlaceOfTheGeneralFinding()
    {
        const Analysed capture(causeCapture("tcp-refused"));
        QCOMPARE(capture.alarms(), "net.tcp_refused"s);
        QCOMPARE(capture.failedSteps(), "network"s);
        QCOMPARE(Analysed(recorded("someip/07_loss.")).failedSteps(), "continuity"s);
        QCOMPARE(Analysed(recorded("rtps/07e")).failedSteps(), "network"s);
    }

    void aTopicIsAskedForByEitherOfItsNames()
    {
        const Analysed capture(recorded("rtps/11"));
        const auto answer = [&](const char* name) {
            return answerText({"", capture.analysisResult, capture.snapshot},
                              report::Question::aboutTopic(capture.analysisResult, name));
        };
        QCOMPARE(answer("/chatter"), answer("rt/chatter"));
        VERIFY_CONTAINS(answer("/chatter"), "/chatter from talker on 192.0.2.11 to listener on 192.0.2.12: ok");
        VERIFY_CONTAINS(answer("/chater"),
                        "no announcement of the topic \"/chater\". These topics have similar names: /chatter.");
    }
};

QTEST_GUILESS_MAIN(DeliveriesTest)
#include "deliveries_test.moc"
