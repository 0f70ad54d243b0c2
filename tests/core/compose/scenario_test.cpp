#include "core/compose/extraction.h"
#include "core/compose/keys.h"
#include "core/compose/list_edits.h"
#include "core/compose/rewriting.h"
#include "core/compose/scenario_file.h"
#include "core/compose/value_edits.h"
#include "core/util/text.h"
#include "core/wire/registry.h"
#include "tests/support/drafts.h"
#include "tests/support/support.h"
#include "tests/support/traffic.h"

#include <QStringEncoder>

using namespace reprowire;
using namespace reprowire::test;
using compose::Draft;
using compose::Scenario;

namespace {

std::string textOf(const Draft& draft)
{
    const Result<std::string> text = compose::scenarioText(
        {.links = {{}}, .steps = {std::make_shared<compose::Step>(compose::Step{.message = draft})}});
    return text ? *text : text.error();
}

Draft reopened(const Draft& draft)
{
    return compose::parseScenario(textOf(draft)).value().steps.at(0)->message;
}

bool isWrittenAsHex(const std::string& text)
{
    return text.find("rtps: {hex") != std::string::npos || text.find("someip: {hex") != std::string::npos ||
           text.find("\n        hex:") != std::string::npos;
}

Draft editedAtRandom(const Draft& draft, std::mt19937& random)
{
    const wire::Path path = anyPath(draft, random);
    const std::vector<compose::Addition> additions = additionsTo(draft, path);
    if (!additions.empty())
        return withItem(draft, path, additions[random() % additions.size()].item).draft;
    if (compose::isItem(draft.tree(), path))
        return (random() % 2   ? withMoved(draft, path, random() % 2 != 0)
                : random() % 2 ? withDuplicate(draft, path)
                               : withoutItem(draft, path))
            .draft;
    return withValue(draft, path, std::to_string(random() % 2 ? random() % 2 : random() % 99),
                     random() % 2 ? compose::Effect::Reshape : compose::Effect::BitsOnly)
        .value_or(draft);
}

std::string errorIn(const std::string& text)
{
    const Result<Scenario> scenario = compose::parseScenario(text);
    return scenario ? "none" : scenario.error();
}

std::string errorInStep(const std::string& send)
{
    return errorIn("reprowire: 1\nsteps:\n  - send:\n      " + send + "\n");
}

std::vector<std::string> packetsOf(const Scenario& scenario)
{
    std::vector<std::string> packets;
    for (const TestFrame& frame : Traffic::read(written(scenario)).frames)
        packets.push_back(fmt::format("{} {}", frame.time / 1000, toHex(frame.data)));
    return packets;
}

std::vector<std::string> payloadsIn(const QString& capture)
{
    return tshark(capture, "udp.length >= 24 && !icmp && !icmpv6", {"udp.payload"});
}

} // namespace

class ScenarioTest : public QObject {
    Q_OBJECT
    const std::vector<Draft> m_seeds = recordedDrafts();
    const std::string m_released{asText(readFile(sourcePath("tests/data/scenarios/version-1.yaml")))};

private Q_SLOTS:
    void capturesComeBackByteForByte()
    {
        for (const char* name : {"rtps/07c", "rtps/12c", "rtps/14a", "someip/03", "someip/09_npdu", "someip/11"}) {
            const Loaded capture(recorded(name));
            const std::string text = scenarioText(compose::extract(capture.snapshot, capture.rows()).value()).value();
            QVERIFY(!isWrittenAsHex(text));
            const std::vector<std::string> original = payloadsIn(recorded(name));
            QVERIFY(!original.empty());
            QCOMPARE(payloadsIn(written(compose::parseScenario(text).value())), original);
        }
    }

    void damagedMessagesAreSavedByFieldName()
    {
        std::mt19937 random(4);
        constexpr int rounds = 4000;
        int writtenAsHex = 0;
        for (int round = 0; round < rounds; ++round) {
            const Draft draft = mutated(m_seeds[random() % m_seeds.size()], random);
            QCOMPARE(toHex(reopened(draft).bytes()), toHex(draft.bytes()));
            writtenAsHex += isWrittenAsHex(textOf(draft)) ? 1 : 0;
        }
        QVERIFY2(writtenAsHex < rounds / 100, qPrintable(QString::number(writtenAsHex)));
    }

    void anyEditSurvivesSaving()
    {
        std::mt19937 random(5);
        constexpr int rounds = 1500;
        int writtenAsHex = 0;
        for (int round = 0; round < rounds; ++round) {
            Draft draft = m_seeds[random() % m_seeds.size()];
            for (int edit = 0; edit < 4; ++edit)
                draft = editedAtRandom(draft, random);
            QVERIFY2(compose::parseScenario(textOf(draft)), textOf(draft).c_str());
            QCOMPARE(toHex(reopened(draft).bytes()), toHex(draft.bytes()));
            writtenAsHex += isWrittenAsHex(textOf(draft)) ? 1 : 0;
        }
        QVERIFY2(writtenAsHex < rounds / 100, qPrintable(QString::number(writtenAsHex)));
    }

    void onlyWhatDiffersIsWritten()
    {
        const Draft request =
            Draft::decode(compose::Format::SomeIp, hex("1234 0421 00000009 0000 0001 01010000 2a")).value();
        VERIFY_CONTAINS(textOf(request), "someip: {service_id: 0x1234, method_id: 0x0421, payload: 2a}");
        VERIFY_CONTAINS(textOf(withPin(request, wire::findAll(request.tree(), "someip.length").at(0))), "length: 9,");
    }

    void aFileOfVersionOneOpensWhole()
    {
        const Scenario scenario = compose::parseScenario(m_released).value();
        QCOMPARE(scenarioText(compose::parseScenario(scenarioText(scenario).value()).value()).value(),
                 scenarioText(scenario).value());
        QCOMPARE(packetsOf(compose::parseScenario(scenarioText(scenario).value()).value()), packetsOf(scenario));
        QCOMPARE(packetsOf(scenario),
                 lines(std::string(asText(readFile(sourcePath("tests/data/scenarios/version-1.packets"))))));
    }

    void releasedKeysAndInitialValuesStay()
    {
        std::set<std::string> known;
        for (const auto& [name, entry] : wire::Registry::names()) {
            for (const wire::Field* field : entry.fields)
                known.insert(fmt::format("{} {} {:x}", field->name, compose::keyOf(*field), field->traits.initial));
        }

        const std::vector<std::string> released =
            lines(std::string(asText(readFile(sourcePath("tests/data/scenarios/version-1.keys")))));
        QVERIFY(released.size() > 100);
        for (const std::string& line : released)
            QVERIFY2(known.contains(line), line.c_str());
    }

    void encodingLineEndsAndLetterCaseDoNotMatter()
    {
        const QString text = QString::fromStdString(m_released);
        const QByteArray wide = QStringEncoder(QStringConverter::Utf16LE, QStringConverter::Flag::WriteBom)(text);
        for (const QByteArray& variant : {"\xEF\xBB\xBF" + text.toUtf8(), QString(text).replace("\n", "\r\n").toUtf8(),
                                          wide, QString(text).replace("\n", "  \n\n").toUtf8(),
                                          QString(text)
                                              .replace("service_id", "Service_ID")
                                              .replace("steps:", "STEPS:")
                                              .replace("HEARTBEAT", "heartbeat")
                                              .toUtf8()})
            QCOMPARE(scenarioText(compose::parseScenario(variant.toStdString()).value()).value(),
                     scenarioText(compose::parseScenario(m_released).value()).value());
    }

    void anErrorNamesItsLineAndTheNearestKey()
    {
        QCOMPARE(errorInStep("someip:\n        servise_id: 1"),
                 "line 5: servise_id: there is no such key here; the nearest is service_id"s);
        VERIFY_CONTAINS(errorInStep("someip: {method: 1}"), "the nearest is method_id");
        VERIFY_CONTAINS(errorInStep("someip: {session_id: 70000}"),
                        "line 4: session_id: \"70000\" is not a number from 0 to 65535");
        VERIFY_CONTAINS(errorInStep("someip: {client_id: 1, client_id: 2}"), "given twice");
        VERIFY_CONTAINS(errorInStep("rtps: {submessages: [HARTBEAT]}"), "a name such as HEARTBEAT");
        VERIFY_CONTAINS(errorInStep("rtps: {submessages: [{DATA: {flags: {inline: true}}}]}"),
                        "the nearest is inline_qos");
        VERIFY_CONTAINS(errorInStep("{via: mian, bytes: 00}"), "the nearest is main");
        VERIFY_CONTAINS(errorInStep("{evry: 1s, bytes: 00}"), "the nearest is every");
        VERIFY_CONTAINS(errorInStep("times: 2"), "a send step needs exactly one of");
        VERIFY_CONTAINS(errorInStep("someip: {payload: [1"), "not valid YAML");
        VERIFY_CONTAINS(errorIn("reprowire: 2\nnovelty: 1\n"), "reads version 1 of the format, not 2");
        VERIFY_CONTAINS(errorIn(""), "this is not a scenario");
    }

    void eachErrorNamesItsCause_data()
    {
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("cause");
        const auto row = [](const QString& body, const char* cause) { QTest::newRow(cause) << body << cause; };
        const auto message = [&](const QString& keys, const char* cause) {
            row("steps: [send: {someip: {" + keys + "}}]", cause);
        };
        row("links: {a: {ttl: 1}}", "a link needs exactly one of the keys");
        row("links: {a: {udp: '127.0.0.1:1'}, A: {udp: '127.0.0.1:2'}}", "another link has the same name");
        row("links: {a: {raw: lo, cookies: true}}", ". The valid keys depend on the kind of link");
        row("links: {a: {udp: '127.0.0.1:1'}, b: {udp: '127.0.0.1:2'}}\nsteps: [send: {bytes: 00}]",
            "must name one, as in \"via: a\"");
        row("steps: [{transmogrify: 1}]", ". Each step has exactly one key");
        row("steps: [send: {bytes: 00, split: {gap: 1ms}}]", "give the size of a piece, as in {size: 1392}");
        row("steps: [send: {bytes: 00, times: 0}]", "\"0\" is not a number of repetitions");
        row("steps: [send: {rtps: {submessages: [{DATA: {}, GAP: {}}]}}]", "give the kind of the item");
        row("idl: \"\\nstruct A { Nope n; };\"", "line 2 of the IDL: A: no type named Nope");
        message("session_id: {count: 1, random: 2}", "a field varies in one way only");
        message("session_id: {count: 1, from: 9, to: 2}", "\"from\" is greater than \"to\"");
        message("session_id: {list: []}", "the list is empty");
        message("session_id: '${absent}'", "there is no variable named absent");
        message("payload: {random: 1}", "there are no bytes to vary");
        message("payload: {fill: xyz, size: 4}", "a fill is either hex bytes");
        message("entries: []", ". Some fields exist only with a certain flag");
    }

    void eachErrorNamesItsCause()
    {
        QFETCH(QString, body);
        QFETCH(QString, cause);
        VERIFY_CONTAINS(errorIn("reprowire: 1\n" + body.toStdString()), cause.toStdString());
    }

    void theExamplesInErrorMessagesAreValid()
    {
        for (const char* step : {"bytes: {random: 1, fill: 00, size: 8}", "bytes: {fill: ff 00, size: 8}",
                                 "rtps: {submessages: [HEARTBEAT: {count: 1}]}", "{bytes: 00, split: {size: 1392}}"})
            QCOMPARE(errorInStep(step), "none"s);
    }

    void absurdFilesAreRefused()
    {
        std::string aliasBomb = "reprowire: 1\na0: &a0 [x, x, x, x, x, x, x, x]\n";
        for (int i = 1; i < 30; ++i)
            aliasBomb += fmt::format("a{0}: &a{0} [*a{1}, *a{1}, *a{1}, *a{1}]\n", i, i - 1);
        VERIFY_CONTAINS(errorIn(aliasBomb), "repeat more than");
        VERIFY_CONTAINS(errorIn("reprowire: " + std::string(5000, '[') + std::string(5000, ']')), "line 1");
        VERIFY_CONTAINS(errorInStep("bytes: {fill: 00, size: 4000000000}"), "a fill needs a size");
        std::mt19937 random(6);
        int refused = 0;
        for (int round = 0; round < 1500; ++round) {
            std::string text = m_released;
            text.replace(random() % text.size(), random() % 12, text.substr(random() % text.size(), random() % 12));
            const std::string error = errorIn(text);
            QVERIFY2(error == "none" || error.starts_with("line "), error.c_str());
            refused += error == "none" ? 0 : 1;
        }
        QVERIFY(refused > 500);
    }

    void aReplayKeepsItsTimingAndTakesOtherAddresses()
    {
        const Loaded capture(recorded("someip/01"));
        compose::Rewrite rewrite;
        QVERIFY(rewrite.set("198.51.100.10 = 10.0.0.1"));
        Scenario scenario =
            rewritten(compose::extract(capture.snapshot, capture.rows("someipsd.entry.offerservice")).value(), rewrite);
        scenario.speed = 2;
        const QStringList asSd{"-d", "udp.port==30490,someip"};
        const auto original = tshark(recorded("someip/01"), "someipsd.entry.offerservice", {"frame.time_epoch"}, asSd);
        const auto replayed = tshark(written(scenario), "ip.src == 10.0.0.1 && someipsd.option.ipv4address == 10.0.0.1",
                                     {"frame.time_relative"}, asSd);
        QVERIFY(original.size() > 1);
        QCOMPARE(replayed.size(), original.size());
        QVERIFY(std::abs(2 * std::stod(replayed.back()) - (std::stod(original.back()) - std::stod(original.front()))) <
                1e-5);
    }

    void aRewriteReachesAnAddressInAVariable()
    {
        compose::Rewrite rewrite;
        QVERIFY(rewrite.set("192.0.2.1=127.0.0.1") && rewrite.set("192.0.2.2=127.0.0.2"));
        const Scenario scenario = rewritten(scenarioOf("variables: {ecu: 192.0.2.1}\n"
                                                       "links: {main: {udp: '${ecu}:30509', from: 192.0.2.2}}\n"
                                                       "steps: [send: {someip: {}}]"),
                                            rewrite);
        QCOMPARE(scenario.links.at(0).address, "127.0.0.1:30509"s);
        QCOMPARE(scenario.links.at(0).from, "127.0.0.2"s);
    }
};

QTEST_GUILESS_MAIN(ScenarioTest)
#include "scenario_test.moc"
