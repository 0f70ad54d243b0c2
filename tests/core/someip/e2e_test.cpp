#include "core/compose/defined.h"
#include "core/compose/value_edits.h"
#include "core/util/text.h"
#include "tests/support/defined.h"
#include "tests/support/drafts.h"

using namespace reprowire;
using namespace reprowire::test;

namespace {

compose::Scenario newMessage(const index::LoadedDefinitionsPtr& loadedDefinitions)
{
    const types::Service& service = loadedDefinitions->definitions().services.front();
    return compose::scenarioFor(loadedDefinitions, {&service, &service.operations.front()},
                                someip::MessageType::Notification);
}

} // namespace

/// PRS_SOMEIP_00941.
class E2eTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    /// The published test values of each profile, with the protected data from byte 8 or from the payload.
    void vectorsHoldInBothDirections_data()
    {
        QTest::addColumn<std::string>("keys");
        QTest::addColumn<int>("counter");
        QTest::addColumn<std::string>("header");
        QTest::addColumn<std::string>("data");
        const auto row = [](const std::string& keys, int counter, const std::string& header, const std::string& data) {
            QTest::addRow("%s, %d", keys.c_str(), counter) << keys << counter << header << data;
        };
        const std::string six(12, '0');
        for (const std::string profile : {"profile: 1", "profile: 11"}) {
            row(profile + ", data_id: 0x123, start: 16", 0, "CC00", six);
            row(profile + ", data_id: 0x123, start: 16", 1, "9101", six);
        }
        row("profile: 1, data_id: 0x123, start: 16, mode: alt", 1, "0201", six);
        row("profile: 1, data_id: 0x123, start: 16, mode: low", 1, "9301", six);
        row("profile: 1, data_id: 0x123, start: 16, mode: nibble", 0, "2A10", six);
        row("profile: 2, data_ids: 000102030405060708090a0b0c0d0e0f", 1, "6101", "020304050607");
        row("profile: 4, data_id: 0x0A0B0C0D", 0, "0018 0000 0A0B0C0D 69D7502E", "00000000");
        row("profile: 11, data_id: 0x123, mode: nibble", 0, "7D10", six);
        row("profile: 22, data_ids: 0102030405060708090a0b0c0d0e0f10", 1, "1401", six);
        row("profile: 5, data_id: 0x1234", 0, "2891 00", "0000000000");
        row("profile: 5, data_id: 0x1234, crc_order: big", 0, "9128 00", "0000000000");
        row("profile: 6, data_id: 0x1234", 0, "4EB7 0010 00", "000000");
        row("profile: 7, data_id: 0x0A0B0C0D", 0, "17F7C817323865A8 00000020 00000000 0A0B0C0D", "00000000");
    }
    void vectorsHoldInBothDirections()
    {
        QFETCH(const std::string, keys);
        QFETCH(const int, counter);
        QFETCH(const std::string, header);
        QFETCH(const std::string, data);
        const index::LoadedDefinitionsPtr loadedDefinitions = loadedDefinitionsOf(
            eventWith(fmt::format("e2e: {{{}}}, out: {{v: {{array: uint8, size: {}}}}}", keys, data.size() / 2)));
        // The vectors have zeros where the Request ID, the versions and the type stand.
        Bytes message = notification(hex(header + data));
        std::fill(message.begin() + 8, message.begin() + 16, 0);
        const types::Protection& protection =
            loadedDefinitions->definitions().services.at(0).operations.at(0).protections[1].value();
        const someip::E2eVerdict verdict = someip::checkE2e(protection, message);
        QCOMPARE(verdict.fault, ""s);
        QCOMPARE(verdict.counter, static_cast<u32>(counter));

        const compose::Draft decoded = *compose::Draft::decode({compose::Format::SomeIp, loadedDefinitions}, message);
        const compose::Draft other = *compose::withNamed(decoded, "value.e2e.counter", "7");
        QCOMPARE(someip::checkE2e(protection, other.bytes()).fault, ""s);
        QVERIFY(other.bytes() != message);
        QCOMPARE(toHex(compose::withNamed(other, "value.e2e.counter", std::to_string(counter))->bytes()),
                 toHex(message));

        message.back() ^= 1;
        VERIFY_CONTAINS(someip::checkE2e(protection, message).fault, "CRC");
    }

    void aNewMessageIsProtected()
    {
        const index::LoadedDefinitionsPtr loadedDefinitions =
            loadedDefinitionsOf(eventWith("e2e: {profile: 4, data_id: 0x0A0B0C0D}, out: {v: uint32}"));
        const compose::Draft draft =
            *compose::withNamed(newMessage(loadedDefinitions).steps.front()->message, "value.v", "42");
        QCOMPARE(toHex(draft.bytes()), toHex(notification(hex("0018 0000 0A0B0C0D 8D828550 0000002A"))));
        QCOMPARE(toHex(compose::withNamed(draft, "value.e2e.crc", "1")->bytes()),
                 toHex(notification(hex("0018 0000 0A0B0C0D 00000001 0000002A"))));
    }

    void theCounterCountsAndWraps()
    {
        for (const int profile : {1, 2, 5, 11, 22}) {
            const index::LoadedDefinitionsPtr loadedDefinitions = loadedDefinitionsOf(
                eventWith(fmt::format("e2e: {{profile: {}, max_step: 1}}, out: {{v: uint8}}", profile)));
            compose::Scenario scenario = newMessage(loadedDefinitions);
            compose::Step step = *scenario.steps.front();
            step.repeat = {300, millisecond};
            scenario.steps = {std::make_shared<compose::Step>(step)};
            const Analysed sent(written(scenario), optionsWith(loadedDefinitions));
            QCOMPARE(sent.analysisResult.counts.e2eChecked, u64{300});
            QCOMPARE(sent.findingText("someip.e2e_failed"), ""s);
        }
    }

    void faultsAreFindings()
    {
        const index::LoadedDefinitionsPtr loadedDefinitions =
            loadedDefinitionsOf(eventWith("e2e: {profile: 4, data_id: 0x0A0B0C0D}, out: {v: uint32}"));
        const Bytes good = hex("0018 0000 0A0B0C0D 8D828550 0000002A");
        QCOMPARE(Typed(loadedDefinitions, {good}).findingText("someip.e2e_failed"), ""s);
        VERIFY_CONTAINS(Typed(loadedDefinitions, {good, good}).findingText("someip.e2e_failed"),
                        "the counter repeats 0");
        VERIFY_CONTAINS(
            Typed(loadedDefinitions, {hex("0018 0000 0A0B0C0D 8D828550 0000002B")}).findingText("someip.e2e_failed"),
            "CRC");
    }
};

QTEST_GUILESS_MAIN(E2eTest)
#include "e2e_test.moc"
