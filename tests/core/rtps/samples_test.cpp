#include "core/compose/extraction.h"
#include "core/compose/list_edits.h"
#include "core/compose/samples.h"
#include "core/compose/scenario_file.h"
#include "core/compose/value_edits.h"
#include "core/rtps/wire_types.h"
#include "core/session/row_text.h"
#include "core/util/text.h"
#include "core/wire/encoder.h"
#include "tests/support/drafts.h"
#include "tests/support/handmade.h"
#include "tests/support/samples.h"

#include <nlohmann/json.hpp>

using namespace reprowire;
using namespace reprowire::test;
using nlohmann::json;

namespace {

index::LoadedDefinitionsPtr idl(const std::string& text)
{
    return loadedDefinitionsOf(text, "types.idl");
}

/// The values and keys of a capture's samples, by writer and number.
std::map<std::string, json> valuesIn(const Loaded& loaded)
{
    std::map<std::string, json> values;
    index::RowReader reader(loaded.snapshot);
    for (const index::RowId id : loaded.rows("value")) {
        std::string line;
        session::appendJson(line, reader, id);
        for (const json& sample : json::parse(line).value("samples", json()))
            values[sample["writer"].get<std::string>() + sample["sn"].dump()] = sample.value("value", json());
    }
    return values;
}

bool same(const json& left, const json& right)
{
    if (left.is_number_float())
        return right.is_number() &&
               std::abs(left.get<double>() - right.get<double>()) <= 1e-6 * std::abs(left.get<double>());
    return left.is_structured() ? std::equal(left.begin(), left.end(), right.begin(), right.end(), same)
                                : left == right;
}

std::string mismatchOf(const std::string& types, const std::string& payload)
{
    return Analysed(samplesOnTheWire({hex(payload)}).write(), optionsWith(idl(types))).findingText("payload.mismatch");
}

} // namespace

class SamplesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void vectors_data()
    {
        QTest::addColumn<QString>("type");
        QTest::addColumn<QString>("keys");
        QTest::addColumn<QString>("bytes");
        QTest::addColumn<QString>("value");
        const char* members =
            "@mutable struct Type { @id(1) octet a; double b; @optional long c; @id(0x5000) string d; };";
        // Fast CDR 2.3.5 wrote these, but for the must-understand bit of the extended id, and the padding count.
        QTest::newRow("XCDR1 mutable, big-endian") << members << "encapsulation: PL_CDR_BE"
                                                   << "00020000 00010001 07000000 00020008 3ff80000 00000000 7f010008 "
                                                      "00005000 00000007 00000003 68690000 3f020000"
                                                   << R"({"a":7,"b":1.5,"d":"hi","c":null})";
        QTest::newRow("XCDR1 mutable, little-endian") << members << "encapsulation: PL_CDR_LE"
                                                      << "00030000 01000100 07000000 02000800 00000000 0000f83f "
                                                         "017f0800 00500000 07000000 03000000 68690000 023f0000"
                                                      << R"({"a":7,"b":1.5,"d":"hi","c":null})";
        QTest::newRow("XCDR1 optionals")
            << "@final struct Type { octet a; @optional long b; long c; @optional double d; };"
            << "encapsulation: 0"
            << "00000000 07000000 00010000 00000009 00030008 3ff80000 00000000"
            << R"({"a":7,"b":null,"c":9,"d":1.5})";
        const char* afterOptional = "@final struct Type { @optional octet a; double b; };";
        QTest::newRow("Fast CDR keeps the origin") << afterOptional << "encapsulation: 0, dialect: fast-cdr-2"
                                                   << "00000000 00000001 07000000 00000000 40000000 00000000"
                                                   << R"({"a":7,"b":2.0})";
        QTest::newRow("Fast CDR 2 in XCDR2")
            << "enum E { A, B }; bitset F { bitfield<3> x; bitfield<9> y; }; @final struct Type { map<string, short> "
               "m; map<short, string> n; wstring w; wchar c; sequence<E> e; F f; long double q; };"
            << "encapsulation: CDR2_BE, dialect: fast-cdr-2"
            << "00060000 00000001 00000002 61000001 0000000e 00000001 00020000 00000002 62000000 00000002 006100fc "
               "20ac0000 00000001 00000001 08050000 00000000 00003fff c0000000 00000000"
            << R"({"m":[{"key":"a","value":1}],"n":[{"key":2,"value":"b"}],"w":"aü","c":"€","e":["B"],"f":2053,"q":1.5})";
        // From the rules of XTypes 1.3.
        QTest::newRow("others restore the origin") << afterOptional << "encapsulation: 0"
                                                   << "00000000 00000001 07000000 40000000 00000000"
                                                   << R"({"a":7,"b":2.0})";
        QTest::newRow("wide text in bytes, binary128")
            << "@final struct Type { wstring w; long double q; map<string, short> m; };"
            << "encapsulation: CDR2_LE"
            << "00070000 04000000 6100fc00 00000000 00000000 00000000 0080ffbf 0c000000 01000000 02000000 61000100"
            << R"({"w":"aü","q":-1.5,"m":[{"key":"a","value":1}]})";
        QTest::newRow("mutable union")
            << "@mutable union U switch (octet) { case 1: short s; case 2: string t; }; @final struct Type { U u; };"
            << "encapsulation: CDR2_BE"
            << "00060002 00000016 80000000 02000000 40000002 00000006 00000002 78000000"
            << R"({"u":{"_d":2,"t":"x"}})";
        QTest::newRow("the encapsulation decides") << "@final struct Type { short s; };"
                                                   << "encapsulation: D_CDR2_BE"
                                                   << "00080002 00000002 00050000"
                                                   << R"({"s":5})";
        QTest::newRow("appendable by default") << "struct I { short s; }; struct Type { I i; };"
                                               << "encapsulation: D_CDR2_BE, dialect: xtypes"
                                               << "00080002 00000006 00000002 00050000"
                                               << R"({"i":{"s":5}})";
        QTest::newRow("recursion through an optional")
            << "@final struct Type { octet n; @optional @external Type next; };"
            << "encapsulation: CDR2_BE"
            << "00060002 01010201 03000000"
            << R"({"n":1,"next":{"n":2,"next":{"n":3,"next":null}}})";
    }
    void vectors()
    {
        QFETCH(QString, type);
        QFETCH(QString, keys);
        QFETCH(QString, bytes);
        QFETCH(QString, value);
        const index::LoadedDefinitionsPtr loadedDefinitions = idl(type.toStdString());
        const Bytes payload = hex(bytes.toStdString());
        QCOMPARE(sampleValue(loadedDefinitions, "Type", payload, keys.contains("fast") ? rtps::vendor::fastDds : 0),
                 value.toStdString());
        QCOMPARE(toHex(payloadOf(dataOf(loadedDefinitions, "Type", (keys + ", value: " + value).toStdString()))),
                 toHex(payload));
    }

    void aBatchOfConnextGivesEachSample()
    {
        const std::string body =
            "0000 001c 00000000 00000103 0000000000000001 0000000000000005 00000001 00000002 00000010"
            "0008 0000 00000004 0008 0000 00000004 00000000 00000007 00000009";
        Traffic traffic = samplesOnTheWire({});
        Bytes batch = rtps_hex::message(1, fmt::format("1800 {:04x} {}", hex(body).size(), body));
        batch[7] = rtps::vendor::connext & 0xFF;
        const QString path = traffic.udp(1, {1, 7411}, {2, 7411}, batch).udp(2, {1, 7411}, {2, 7411}, batch).write();
        const Analysed capture(path, optionsWith(idl("struct Type { long x; };")));
        QCOMPARE(capture.fields("value", {"value.x"}), (std::vector{"7,9"s, "7,9"s}));
        QCOMPARE(capture.analysisResult.records->streams.front().figures.count, 2U);
        QCOMPARE(capture.alarms(), ""s);
    }

    void typesMayHaveGrown()
    {
        const index::LoadedDefinitionsPtr loadedDefinitions =
            idl("@appendable struct Type { short a; string b; @optional long c; };");
        QCOMPARE(sampleValue(loadedDefinitions, "Type", hex("00080002 00000002 00050000")),
                 R"({"a":5,"b":"","c":null})"s);
        QCOMPARE(sampleValue(loadedDefinitions, "Type", hex("00000002 00050000")), R"({"a":5,"b":"","c":null})"s);
        QCOMPARE(sampleValue(loadedDefinitions, "Type", hex("00080000 00000010 00050000 00000001 00000000 ffffffff")),
                 R"({"a":5,"b":"","c":null})"s);
        QCOMPARE(sampleValue(loadedDefinitions, "Type", hex("000a0000 0000000e 20000009 ffffffff 10000000 00050000")),
                 R"({"a":5,"b":"","c":null})"s);
        QCOMPARE(sampleValue(loadedDefinitions, "Type", hex("000a0000 00000008 a0000009 ffffffff")), "null"s);
    }

    void valuesAreThoseThatWereWritten_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<bool>("withFiles");
        QTest::newRow("from the wire") << "rtps/10a" << false;
        QTest::newRow("XTypes") << "rtps/10a" << true;
        QTest::newRow("Fast DDS") << "rtps/09a_dispose_unregister_fast" << true;
    }
    void valuesAreThoseThatWereWritten()
    {
        QFETCH(QString, name);
        QFETCH(bool, withFiles);
        std::map<std::string, json> found =
            valuesIn(Loaded(recorded(name), optionsWith(withFiles ? recordedTypes() : nullptr)));
        int compared = 0;
        for (const json& writer : json(truthOf(recorded(name))["endpoints"])) {
            for (const json& written : writer.value("written", json())) {
                const json& value = found[writer["guid"].get<std::string>() + written["sn"].dump()];
                QVERIFY2(written["op"] != "write" || same(written["value"], value), value.dump().c_str());
                ++compared;
            }
        }
        QVERIFY(compared > 15);
    }

    void exportedIdlReadsTheSame()
    {
        const Loaded plain(recorded("rtps/10a"));
        const index::LoadedDefinitionsPtr exported = idl(idlOf(plain.snapshot.discoveryDatabase->types()).value());
        QCOMPARE(exported->definitions().skipped.size(), 0U);
        const Loaded typed(recorded("rtps/10a"), optionsWith(exported));
        VERIFY_CONTAINS(typed.fields("value", {"dds.definition"}).front(), "types.idl");
        QVERIFY(valuesIn(typed) == valuesIn(plain));
        QCOMPARE(plain.rows(R"(dds.xtypes.type_name == "nav::FinalOptional")").size(), 1U);
        QVERIFY(!idlOf(Loaded(recorded("rtps/10c")).snapshot.discoveryDatabase->types()));
    }

    void differingMemberIsNamed()
    {
        const std::string text = Analysed(recorded("rtps/10c")).findingText("rtps.endpoints_incompatible");
        VERIFY_CONTAINS(text, "the member x is float64 in the writer's type and string in the reader's");
    }

    void instancesAreTheSameInBothForms()
    {
        for (const char* name : {"rtps/09a_dispose_unregister_cyclone", "rtps/09a_dispose_unregister_fast"}) {
            const Analysed analysed(recorded(name), optionsWith(recordedTypes()));
            std::vector<std::string> listed;
            analysed.analysisResult.forEachNode([&](const analysis::SystemNode& item, std::size_t) {
                if (item.kind == analysis::SystemNode::Kind::Instance)
                    listed.push_back(
                        fmt::format("{}: {}, {}", item.title, item.remark, analysed.rows(item.filter).size()));
            });
            listed.resize(4);
            QCOMPARE(joined(listed, "; "),
                     "wheel_id = 1: 3 samples, alive, 4; wheel_id = 2: 2 samples, unregistered, 3; "
                     "wheel_id = 3: 2 samples, disposed and unregistered, 4; wheel_id = 4: 4 samples, alive, 4"s);
            QCOMPARE(joined(analysed.fields("topic == WheelState and rtps.flag.disposed == 1 and dds.key", {"dds.key"}),
                            "; "),
                     "wheel_id = 1; wheel_id = 3"s);
        }
    }

    void deadlineIsForEachInstance()
    {
        std::vector<Bytes> payloads;
        for (const int key : {1, 2, 1, 1, 1, 1, 2})
            payloads.push_back(hex(fmt::format("00000000 {:08x}", key)));
        const QString path = samplesOnTheWire(payloads, "0023 0008 00000000 4ccccccd").write();
        QCOMPARE(Analysed(path).findingText("rtps.deadline_missed"), ""s);
        VERIFY_CONTAINS(
            Analysed(path, optionsWith(idl("struct Type { @key long id; };"))).findingText("rtps.deadline_missed"),
            "once, first at 0.200 s. The first miss was for the instance (id = 2)");
    }

    void typeIsBoundWhenDiscoveryIsMissing()
    {
        const Loaded unnamed(recorded("rtps/12e"), optionsWith(recordedTypes()));
        QCOMPARE(unnamed.rows("value").size(), 0U);
        index::DecodeSettings names{.loadedDefinitions = recordedTypes()};
        QVERIFY(names.bind(unnamed.fields("rtps.sm.id == DATA and rtps.sm.wrEntityId.entityKind == 2", {"rtps.writer"})
                               .front()
                               .substr(0, 32) +
                           " = vehicle::WheelState"));
        const Analysed bound(recorded("rtps/12e"), {.names = std::make_shared<index::DecodeSettings>(names)});
        QVERIFY(bound.rows("value.wheel_id > 0").size() > 10);
        QCOMPARE(bound.alarms(), ""s);
    }

    void mismatchNamesTheMemberAndARemedy()
    {
        const std::string type = "@final struct In { long a; }; @final struct Type { In in; string text; };";
        QCOMPARE(mismatchOf(type, "00000000 00000001 00000002 78000000"), ""s);
        VERIFY_CONTAINS(
            mismatchOf(type, "00000000 00000001 02000000 78000000"),
            "In text: text needs 33,554,432 bytes, but the packet leaves 4. It would fit in the other byte order");
        VERIFY_CONTAINS(mismatchOf(type, "00060000 00000004 00000001 00000002 78000000"),
                        "if its nested types were appendable");
        VERIFY_CONTAINS(mismatchOf(type, "00060000 0000000a 00000063 00000002 78000000"),
                        "It would fit as XCDR2 appendable");
        VERIFY_CONTAINS(mismatchOf(type, "00000000 00000001 00000002 78000000 00000000"),
                        "6 bytes follow its last member");
        VERIFY_CONTAINS(mismatchOf("enum E { A }; struct Type { E e; };", "00000000 00000007"),
                        "In e: 7 is no value of the enum");
        VERIFY_CONTAINS(mismatchOf("struct Type { string<1> s; };", "00000000 00000003 78780000"),
                        "It holds 2, and its bound is 1");
        QCOMPARE(Analysed(recorded("rtps/14a"), optionsWith(recordedTypes())).alarms(), ""s);
    }

    void claimedLengthsCostNothing()
    {
        for (const char* element : {"octet", "double", "string", "Empty", "sequence<Empty>"}) {
            const std::string type = fmt::format("struct Empty {{}}; struct Type {{ sequence<{}> all; }};", element);
            const Analysed analysed(samplesOnTheWire({hex("00000000 ffffffff ffffffff")}).write(),
                                    optionsWith(idl(type)));
            VERIFY_CONTAINS(analysed.findingText("payload.mismatch"), "In all");
            std::size_t nodes = 0;
            const index::Details details = index::RowReader(analysed.snapshot).details(1);
            forAll(details.root, [&](const wire::Node&) { ++nodes; });
            QVERIFY(nodes < 11'000);
            QCOMPARE(analysed.rows("malformed").size(), 0U);
        }
    }

    void defaultsOfAbsentArraysAreBounded()
    {
        const Loaded loaded(
            samplesOnTheWire({hex("00070000 a40f0000 e8030000" + std::string(8000, '0'))}).write(),
            optionsWith(idl("@mutable struct B { octet d[1000000]; }; @final struct Type { sequence<B> e; };")));
        index::RowReader reader(loaded.snapshot);
        std::string line;
        session::appendJson(line, reader, loaded.rows("topic and rtps.sm.seqNumber").back());
        QVERIFY(line.size() > 8000 && line.size() < 1'000'000);
    }

    void longArrayIsFolded()
    {
        std::string payload = "00000000 000009c4";
        for (int i = 0; i < 2500; ++i)
            payload += fmt::format("{:04x}", i);
        const Loaded loaded(samplesOnTheWire({hex(payload)}).write(),
                            optionsWith(idl("struct P { short x; }; struct Type { sequence<P> all; };")));
        const index::Details details = index::RowReader(loaded.snapshot).details(1, true);
        const std::vector<wire::Node>& elements = findFirst(details.root, "value.#array")->children;
        QCOMPARE(elements.size(), 1 + 100 + 3U);
        QCOMPARE(elements.back().text(), "2,100 to 2,499"s);
        const wire::Node last = (*elements.back().unfold)().back();
        QCOMPARE(last.text(), "{x: 2499}"s);
        QCOMPARE(last.offset + 2, details.sources.front().bytes.size());
        QCOMPARE(loaded.rows("value.all.x == 2499").size(), 1U);
    }

    void aMaskedValueIsANumber()
    {
        const Loaded loaded(samplesOnTheWire({hex("00000000 00000005"), hex("00000000 00000003")}).write(),
                            optionsWith(idl("struct Type { long flags; };")));
        QCOMPARE(loaded.fields("value.flags & 4 == 4", {"value.flags"}), std::vector{"5"s});
    }

    void aKeyOfEmptyStructsIsPlannedAtOnce()
    {
        const auto loadedDefinitions =
            idl("struct E {}; struct Type { @key E a[17][17][17][17][17][17][17][17][17][17]; };");
        QVERIFY(!typeOf(loadedDefinitions, "Type").layout().hasLongKey[0]);
    }

    void scenarioKeepsTypesThatOnlyTheCaptureHas()
    {
        const Loaded loaded(recorded("rtps/10a"));
        const compose::Scenario scenario = compose::extract(loaded.snapshot, loaded.rows("value")).value();
        const std::string text = compose::scenarioText(scenario).value();
        VERIFY_CONTAINS(text, "type: nav::MutableConfig");
        QVERIFY(text.find("hex:") == std::string::npos && text.find("serialized_data") == std::string::npos);
        const compose::Scenario again = compose::parseScenario(text).value();
        QVERIFY(Loaded(written(again)).messages() == loaded.messages("value"));
        QCOMPARE(compose::scenarioText(again).value(), text);
    }

    void damagedSamplesEncodeAsTheyCame()
    {
        const Loaded loaded(recorded("rtps/10a"));
        const compose::Scenario scenario = compose::extract(loaded.snapshot, loaded.rows("value")).value();
        std::mt19937 random(11);
        for (int round = 0; round < 3000; ++round) {
            const compose::Draft& draft = scenario.steps[random() % scenario.steps.size()]->message;
            Bytes bytes = draft.bytes();
            mutate(bytes, random);
            wire::Node tree = compose::Draft::decode(draft.messageFormat(), bytes)->tree();
            Bytes encoded;
            QVERIFY(encode(tree, encoded));
            QCOMPARE(toHex(encoded), toHex(bytes));
        }
    }

    void formComputesWhatIsNotPinned()
    {
        const index::LoadedDefinitionsPtr loadedDefinitions =
            idl("union U switch (long) { case 1: octet o; case 2: string s; };"
                "@appendable struct Type { @key string color; @optional double gain; "
                "sequence<double> all; @default(7) short n; U u; };");
        const rtps::DiscoveryDatabase none;
        compose::Draft draft = compose::SampleFormats(loadedDefinitions, none)
                                   .newSample(typeOf(loadedDefinitions, "Type"))
                                   ->steps.front()
                                   ->message;
        const auto hash = [&] { return toHex(findFirst(draft.tree(), "rtps.param.key_hash")->bytes); };
        const auto value = [&] { return sampleValue(loadedDefinitions, "Type", payloadOf(draft)); };
        const auto add = [&](const char* name) {
            const wire::Path list = findAll(draft.tree(), name).front();
            draft = withItem(draft, list, additionsTo(draft, list).front().item).draft;
        };
        draft = withNamed(draft, "value.color", "BLUE").value();
        QCOMPARE(hash(), "cac217c318363f8ef1160eeedef9e886"s);
        add("value");
        add("value.#array");
        draft = withNamed(draft, "value.u._d", "2").value();
        draft = withNamed(draft, "value.gain", "0.5").value();
        const std::string full = R"({"color":"BLUE","gain":0.5,"all":[0.0],"n":7,"u":{"_d":2,"s":""}})";
        QCOMPARE(value(), full);
        for (const char* encapsulation : {"CDR_BE", "CDR2_LE", "D_CDR2_BE"}) {
            draft = withNamed(draft, "rtps.param.serialize.encap_kind", encapsulation).value();
            QCOMPARE(value(), full);
            QCOMPARE(hash(), "cac217c318363f8ef1160eeedef9e886"s);
        }
        wire::Path gain = findAll(draft.tree(), "value.gain").front();
        gain.pop_back();
        QVERIFY(compose::isItem(draft.tree(), gain));
        draft = withoutItem(draft, gain).draft;
        VERIFY_CONTAINS(value(), R"("gain":null,"all":[0.0])");

        draft = withNamed(withNamed(draft, "dds.dheader", "4").value(), "rtps.param.key_hash", std::string(32, '1'))
                    .value();
        draft = withNamed(draft, "value.color", "RED").value();
        QCOMPARE(hash(), std::string(32, '1'));
        QCOMPARE(toHex(clip(payloadOf(draft), 4, 4)), "00000004"s);
        VERIFY_CONTAINS(withNamed(draft, "dds.type", "Tpye").error(), "did you mean Type?");
    }

    void scenarioNamesAnUnknownType()
    {
        const auto read = compose::parseScenario("reprowire: 1\nidl: 'struct Pose { long x; };'\nsteps:\n- send:\n    "
                                                 "rtps: {submessages: [DATA: {payload: {type: Posed}}]}");
        VERIFY_CONTAINS(read.error(), "line 5: type: no file defines the type Posed; did you mean Pose?");
    }
};

QTEST_GUILESS_MAIN(SamplesTest)
#include "samples_test.moc"
