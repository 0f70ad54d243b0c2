#include "tests/support/analysed.h"
#include "tests/support/handmade.h"

using namespace reprowire;
using namespace reprowire::test;

namespace {

constexpr u32 serverAddress = 0xC0000201;
constexpr u32 clientAddress = 0xC0000202;
constexpr Traffic::Port server{1, 30509};
constexpr Traffic::Port client{2, 30509};
constexpr Traffic::Port serverSd{1, 30490};
constexpr Traffic::Port clientSd{2, 30490};
constexpr Traffic::Port group{Traffic::multicast, 30490};

/// One Offer a second.
Traffic offers(int count)
{
    Traffic traffic;
    for (int i = 0; i < count; ++i)
        traffic.udp(i, serverSd, group, Sd{Sd::Offer, i + 1, 3, serverAddress}.bytes());
    return traffic;
}

/// An event every 100 ms, with the session id that `idOf` gives for its turn; none for -1.
Traffic& addEvents(Traffic& traffic, u16 event, const std::function<int(int)>& idOf, double delay = 0)
{
    for (int i = 0; i < 40; ++i) {
        if (idOf(i) >= 0)
            traffic.udp(delay + i * 0.1, server, client, SomeIp{.method = event, .session = idOf(i)}.bytes());
    }
    return traffic;
}

Analysed events(const std::function<int(int)>& idOf)
{
    Traffic traffic = offers(5);
    return Analysed(addEvents(traffic, 0x8001, idOf));
}

} // namespace

class ServiceRulesTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void aSubscribeNeedsAnAnswerBeforeTheNextOffer()
    {
        const auto subscribed = [](double time) {
            return offers(3).udp(time, clientSd, serverSd, Sd{Sd::Subscribe, 1, 3, clientAddress}.bytes());
        };
        QCOMPARE(Analysed(subscribed(1.01)).alarms(), "sd.subscription_unanswered"s);
        QCOMPARE(Analysed(subscribed(1.01).udp(1.02, serverSd, clientSd, Sd{Sd::Ack}.bytes())).alarms(), ""s);
        QCOMPARE(Analysed(subscribed(2.01)).alarms(), ""s);
    }

    void anOfferEndsByStopOrExpires()
    {
        const auto later = [](Traffic traffic) { return Analysed(traffic.udp(9, {8, 8}, {9, 9}, hex("00"))).alarms(); };
        QCOMPARE(later(offers(2)), "sd.offer_expired"s);
        QCOMPARE(later(offers(2).udp(2, serverSd, group, Sd{Sd::Offer, 3, 0, serverAddress}.bytes())), ""s);
        QCOMPARE(later(offers(2).udp(2, serverSd, group, Sd{Sd::Offer, 3, 0xFFFFFF, serverAddress}.bytes())), ""s);
    }

    void aWildcardFindsAnyVersion()
    {
        const auto finding = [](u8 major) {
            return Analysed(offers(4).udp(0.5, clientSd, group, Sd{.type = Sd::Find, .major = major}.bytes())).alarms();
        };
        QCOMPARE(finding(0xFF), ""s);
        QCOMPARE(finding(2), "sd.version_mismatch"s);
    }

    void badEndpoints()
    {
        const auto offering = [](Traffic::Port from, u32 address) {
            Traffic traffic;
            return traffic.udp(0, from, group, Sd{Sd::Offer, 1, 3, address}.bytes());
        };
        QCOMPARE(Analysed(offering(serverSd, serverAddress)).alarms(), ""s);
        VERIFY_CONTAINS(Analysed(offering(serverSd, 0x7F000001)).findingText("sd.bad_endpoint"), "loopback");
        VERIFY_CONTAINS(Analysed(offering({1, 40000}, serverAddress)).findingText("sd.bad_endpoint"),
                        "from port 40000");
        const auto rivalFrom = [](double time) {
            return Analysed(offers(3)
                                .udp(time, clientSd, group, Sd{Sd::Offer, 1, 3, clientAddress}.bytes())
                                .udp(time + 1, clientSd, group, Sd{Sd::Offer, 2, 3, clientAddress}.bytes()));
        };
        VERIFY_CONTAINS(rivalFrom(0.5).findingText("sd.bad_endpoint"), "both 192.0.2.1 and 192.0.2.2");
        QCOMPARE(rivalFrom(2.5).alarms(), ""s);
    }

    void aRebootIsNotAWrapOrAnotherRelation()
    {
        const auto counting = [](std::initializer_list<std::pair<int, bool>> steps) {
            Traffic traffic;
            for (const auto& [session, flag] : steps)
                traffic.udp(static_cast<double>(traffic.frames.size()), serverSd, group,
                            Sd{Sd::Offer, session, 3, serverAddress, flag}.bytes());
            return Analysed(traffic).alarms();
        };
        QCOMPARE(counting({{0xFFFE, true}, {0xFFFF, true}, {1, false}, {2, false}}), ""s);
        QCOMPARE(counting({{7, false}, {8, true}}), "sd.reboot"s);
        QCOMPARE(Analysed(offers(3).udp(2.5, serverSd, clientSd, Sd{Sd::Offer, 1, 3, serverAddress}.bytes())).alarms(),
                 ""s);
    }

    void aRebootNamesWhoStaysAway()
    {
        Traffic traffic = offers(2);
        traffic.udp(1.1, clientSd, serverSd, Sd{Sd::Subscribe, 1, 3, clientAddress}.bytes())
            .udp(1.11, serverSd, clientSd, Sd{Sd::Ack}.bytes());
        for (int i = 0; i < 4; ++i)
            traffic.udp(3 + i, serverSd, group, Sd{Sd::Offer, i + 1, 3, serverAddress}.bytes());
        VERIFY_CONTAINS(Analysed(traffic).findingText("sd.reboot"), "did not subscribe again: 192.0.2.2");
    }

    void onlyARequestWithTimeToBeAnsweredLacksAResponse()
    {
        const auto calling = [](u8 type, double time) {
            return offers(6).udp(time, client, server, SomeIp{type, 1}.bytes());
        };
        QCOMPARE(Analysed(calling(0x00, 1)).alarms(), "someip.no_response"s);
        QCOMPARE(Analysed(calling(0x01, 1)).alarms(), ""s);
        QCOMPARE(Analysed(calling(0x00, 4)).alarms(), ""s);
        const Traffic slow = calling(0x00, 1).udp(1.6, {1, 555}, client, SomeIp{0x80, 1}.bytes());
        QCOMPARE(Analysed(slow).alarms(), ""s);
        QCOMPARE(Analysed(slow.write(), {.thresholds = {.lateResponse = second / 2}}).alarms(),
                 "someip.response_late"s);
    }

    void violationsCiteTheirRule()
    {
        const auto textOf = [](const Traffic& traffic) {
            return Analysed(traffic).findingText("someip.protocol_violation");
        };
        const auto answering = [](double time) {
            return offers(6)
                .udp(0.1, client, server, SomeIp{0x01, 2}.bytes())
                .udp(time, server, client, SomeIp{0x80, 1}.bytes());
        };
        VERIFY_CONTAINS(
            textOf(answering(4)),
            "warning: 0x1234.0x0001 method 0x0001: 192.0.2.1 sent 1 answer to 192.0.2.2 with no matching open request");
        QCOMPARE(textOf(answering(0.2)), ""s);
        VERIFY_CONTAINS(textOf(offers(1)
                                   .udp(0.1, server, client, SomeIp().bytes())
                                   .udp(0.2, client, server, SomeIp{.type = 0x81, .code = 1}.bytes())),
                        "00188");
        VERIFY_CONTAINS(textOf(offers(1)
                                   .udp(0.1, client, server, SomeIp{0x01, 1}.bytes())
                                   .udp(0.2, server, client, SomeIp{0x81, 1, 1, 1}.bytes())),
                        "00189");
        VERIFY_CONTAINS(textOf(offers(1).udp(0.1, server, client, SomeIp{.code = 1}.bytes())), "00058");
    }

    void aLossNeedsAHoleAndAMissedCycle()
    {
        VERIFY_CONTAINS(events([](int i) { return i == 20 ? -1 : i + 1; }).findingText("someip.events_lost"),
                        "session id 21.");
        VERIFY_CONTAINS(events([](int i) { return i == 2 ? -1 : i + 1; }).findingText("someip.events_lost"),
                        "session id 3.");
        VERIFY_CONTAINS(events([](int i) {
                            return i == 20 || i == 21 ? -1 : (i + 65514) % 65535 + 1;
                        }).findingText("someip.events_lost"),
                        "ids 1, 65535.");
        QCOMPARE(events([](int i) { return i < 20 ? i + 1 : i + 5; }).alarms(), ""s);
        QCOMPARE(events([](int i) { return i * 3 + 1; }).alarms(), ""s);
        QCOMPARE(events([](int i) { return i % 20 + 1; }).alarms(), ""s);
        QCOMPARE(events([](int i) { return i == 20 ? -1 : 0; }).alarms(), ""s);
    }

    void countersAreToldApart()
    {
        Traffic own = offers(5);
        addEvents(
            addEvents(own, 0x8001, [](int i) { return i == 20 ? -1 : i + 1; }), 0x8002, [](int i) { return i + 1; },
            0.01);
        VERIFY_CONTAINS(Analysed(own).findingText("someip.events_lost"), "session id 21.");

        Traffic shared = offers(5);
        addEvents(shared, 0x8001, [](int i) { return i < 20 ? 2 * i + 1 : i < 25 ? -1 : 2 * i - 4; });
        addEvents(
            shared, 0x8002, [](int i) { return i < 20   ? 2 * i + 2
                                               : i < 25 ? i + 21
                                                        : 2 * i - 3; }, 0.01);
        QCOMPARE(Analysed(shared).alarms(), "someip.cycle_stall"s);
    }

    void eventsOnChangeDoNotStall()
    {
        std::mt19937 random(3);
        Traffic traffic;
        double time = 0;
        for (int i = 1; i < 300; ++i)
            traffic.udp(time += std::exponential_distribution(5.0)(random), server, client,
                        SomeIp{.session = i}.bytes());
        QCOMPARE(Analysed(traffic).alarms(), ""s);
    }

    /// PRS_SOMEIP_00753.
    void segmentsThatDisagreeAreNamed()
    {
        const auto segments = [](char second) {
            Traffic traffic = offers(2);
            traffic.udp(0.50, server, client,
                        SomeIp{.type = 0x22, .payload = "00000001" + std::string(64, '1')}.bytes());
            return Analysed(traffic.udp(0.51, server, client,
                                        SomeIp{.type = 0x22, .payload = "00000010" + std::string(64, second)}.bytes()));
        };
        VERIFY_CONTAINS(segments('2').findingText("someip.tp_incomplete"), "disagree on bytes 16–");
        QCOMPARE(segments('1').alarms(), ""s);
    }

    void aLostSegmentIsNamedAlsoIfTheSessionIdIsAlwaysZero()
    {
        const Bytes first = SomeIp{.type = 0x22, .session = 0, .payload = "00000001" + std::string(64, '1')}.bytes();
        const Bytes last = SomeIp{.type = 0x22, .session = 0, .payload = "00000020" + std::string(64, '1')}.bytes();
        const auto alarmsWithOneMoreSegmentAt = [&](double time) {
            Traffic traffic = offers(20);
            traffic.udp(0.50, server, client, first).udp(0.51, server, client, last);
            return Analysed(traffic.udp(time, server, client, last)).alarms();
        };
        QCOMPARE(alarmsWithOneMoreSegmentAt(0.511), ""s);
        QCOMPARE(alarmsWithOneMoreSegmentAt(1.5), "someip.tp_incomplete"s);
    }
};

QTEST_GUILESS_MAIN(ServiceRulesTest)
#include "service_rules_test.moc"
