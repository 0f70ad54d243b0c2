#include "core/compose/list_edits.h"
#include "core/compose/scenario_file.h"
#include "core/compose/value_edits.h"
#include "core/session/values.h"
#include "core/types/loading.h"
#include "core/util/text.h"
#include "tests/support/defined.h"
#include "tests/support/drafts.h"

#include <nlohmann/json.hpp>

using namespace reprowire;
using namespace reprowire::test;

namespace {

const std::string taggedMembers =
    "a: {type: uint8, id: 0}, b: {type: string, id: 1}, c: {struct: {x: uint8, y: uint8}, "
    "id: 2}, d: {union: {p: uint8, q: uint16}, selector: 1, id: 3}";
const std::string mixed = "out: {a: uint16, b: {array: uint8}, c: uint32, d: uint64, e: {array: uint8}}";

/// What a scenario with these keys in its message sends.
Bytes composed(const index::LoadedDefinitionsPtr& loadedDefinitions, const std::string& keys)
{
    const compose::Scenario scenario = scenarioOf(
        fmt::format("types: [\"{}\"]\nsteps: [send: {{someip: {{service_id: 0x1234, method_id: 0x8001, message_type: "
                    "NOTIFICATION, {}}}}}]\nlinks: {{main: {{udp: '127.0.0.1:30509'}}}}\n",
                    loadedDefinitions->definitions().paths.front(), keys));
    return scenario.steps.front()->message.bytes();
}

/// A type and a value of it, serialized here with none of the product's code.
struct Sample {
    std::string type;
    std::function<nlohmann::ordered_json(Bytes&)> write;
};

class Generator {
public:
    Generator(unsigned seed, bool little) : m_random(seed), m_little(little) {}

    Sample any(int depth)
    {
        switch (below(depth == 0 ? 2 : 6)) {
        case 0: return number();
        case 1: return text();
        case 2: return array(any(depth - 1));
        case 3: return choice(any(depth - 1), any(depth - 1));
        case 4: return tagged(number(), text());
        default: return record(any(depth - 1), any(depth - 1));
        }
    }

private:
    std::size_t below(std::size_t end) { return m_random() % end; }
    std::size_t width() { return below(2) ? 2 : 4; }

    void put(Bytes& to, u64 value, std::size_t size) const
    {
        for (std::size_t i = 0; i < size; ++i)
            to.push_back(static_cast<u8>(value >> 8 * (m_little ? i : size - 1 - i)));
    }
    void putCounted(Bytes& to, const Bytes& content, std::size_t size) const
    {
        put(to, content.size(), size);
        to.insert(to.end(), content.begin(), content.end());
    }

    Sample number()
    {
        const std::size_t size = std::size_t{1} << below(4);
        const bool withSign = below(2);
        return {fmt::format("{}int{}", withSign ? 's' : 'u', 8 * size), [=, this](Bytes& to) {
                    const u64 bits = m_random();
                    const std::size_t unused = 64 - 8 * size;
                    put(to, bits >> unused, size);
                    return withSign ? nlohmann::ordered_json(static_cast<i64>(bits) >> unused)
                                    : nlohmann::ordered_json(bits >> unused);
                }};
    }
    Sample text()
    {
        return {"string", [this](Bytes& to) {
                    const std::string word(below(6), static_cast<char>('a' + below(26)));
                    putCounted(to, hex("efbbbf" + toHex(asBytes(word)) + "00"), 4);
                    return nlohmann::ordered_json(word);
                }};
    }
    Sample array(const Sample& element)
    {
        const std::size_t size = width();
        return {fmt::format("{{array: {}, length: {}}}", element.type, size), [=, this](Bytes& to) {
                    auto all = nlohmann::ordered_json::array();
                    Bytes content;
                    for (std::size_t left = below(4); left > 0; --left)
                        all.push_back(element.write(content));
                    putCounted(to, content, size);
                    return all;
                }};
    }
    Sample record(const Sample& first, const Sample& last)
    {
        const std::size_t size = below(2) ? width() : 0;
        return {fmt::format("{{struct: {{a: {}, b: {}}}, length: {}}}", first.type, last.type, size),
                [=, this](Bytes& to) {
                    nlohmann::ordered_json both;
                    Bytes content;
                    both["a"] = first.write(content);
                    both["b"] = last.write(content);
                    putCounted(to, content, size);
                    return both;
                }};
    }
    Sample choice(const Sample& first, const Sample& last)
    {
        return {fmt::format("{{union: {{a: {}, b: {}}}}}", first.type, last.type), [=, this](Bytes& to) {
                    const std::size_t selector = 1 + below(2);
                    nlohmann::ordered_json chosen{{"_d", selector}};
                    Bytes content;
                    chosen[selector == 1 ? "a" : "b"] = (selector == 1 ? first : last).write(content);
                    put(to, content.size(), 4);
                    put(to, selector, 4);
                    to.insert(to.end(), content.begin(), content.end());
                    return chosen;
                }};
    }
    Sample tagged(const Sample& basic, const Sample& complex)
    {
        return {fmt::format("{{struct: {{a: {{type: {}, id: 5}}, b: {{type: {}, id: 6}}}}, tagged: true}}", basic.type,
                            complex.type),
                [=, this](Bytes& to) {
                    nlohmann::ordered_json both;
                    Bytes content{0, 5};
                    both["a"] = basic.write(content);
                    content[0] = static_cast<u8>(std::countr_zero(content.size() - 2) << 4);
                    content.insert(content.end(), {0x40, 6});
                    both["b"] = complex.write(content);
                    putCounted(to, content, 4);
                    return both;
                }};
    }

    std::mt19937_64 m_random;
    bool m_little;
};

} // namespace

class ValuesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    /// Rows are named by the numbers of their PRS_SOMEIP rules.
    void vectorsHoldInBothDirections_data()
    {
        QTest::addColumn<std::string>("keys");
        QTest::addColumn<std::string>("bytes");
        QTest::addColumn<std::string>("json");
        QTest::addColumn<std::string>("typed");
        const auto row = [](const char* rules, const std::string& keys, const std::string& bytes,
                            const std::string& json,
                            const std::string& typed) { QTest::newRow(rules) << keys << bytes << json << typed; };
        const std::string padded = "out: {v: {union: {p: uint8, q: uint16}, size: 4}}";
        row("00065", "out: {v: uint32}", "0000002A", R"({"v":42})", "{v: 42}");
        row("00065 00369",
            "byte_order: little, out: {a: sint16, b: float32, c: {type: float64, byte_order: big}, d: bool}",
            "FEFF 0000C03F 4004000000000000 01", R"({"a":-2,"b":1.5,"c":2.5,"d":true})",
            "{a: -2, b: 1.5, c: 2.5, d: true}");
        row("00705 00300", "out: {a: {type: uint8, values: {Idle: 0, Cool: 2}}, b: {type: uint16, bits: {fan: 1-3}}}",
            "02 0006", R"({"a":"Cool","b":6})", "{a: Cool, b: 6}");
        row("00077 00079 00370 00712", "out: {v: {struct: {a: uint8, b: {struct: {c: uint16}}}, length: 1}}",
            "03 01 0002", R"({"v":{"a":1,"b":{"c":2}}})", "{v: {a: 1, b: {c: 2}}}");
        row("00118 00119 00126 00129 00130", padded, "00000004 00000001 2A 000000", R"({"v":{"_d":1,"p":42}})",
            "{v: {selector: p, p: 42}}");
        row("00906", padded, "00000004 00000002 1234 0000", R"({"v":{"_d":2,"q":4660}})",
            "{v: {selector: q, q: 0x1234}}");
        row("00907", "out: {v: {union: {p: uint8}}}", "00000000 00000000", R"({"v":{"_d":0}})", "{v: {selector: 0}}");
        row("00121 00122 00123 00127", "out: {v: {union: {p: uint8, q: uint16}, size: 2, length: 0, selector: 1}}",
            "01 2A00", R"({"v":{"_d":1,"p":42}})", "{v: {selector: p, p: 42}}");
        row("selector first", "selector_first: true, out: {v: {union: {p: uint8, q: uint16}}}",
            "00000002 00000002 1234", R"({"v":{"_d":2,"q":4660}})", "{v: {selector: q, q: 0x1234}}");
        row("length covers selector", "length_covers_selector: true, out: {v: {union: {p: uint8, q: uint16}}}",
            "00000006 00000002 1234", R"({"v":{"_d":2,"q":4660}})", "{v: {selector: q, q: 0x1234}}");
        row("00202 00203 00204 00212", "tagged: true, out: {v: {type: uint8, id: 0x4F2}}", "04F2 2A", R"({"v":42})",
            "{v: 42}");
        row("00205 wire type 2", "tagged: true, out: {v: {type: uint32, id: 0x4F2}}", "24F2 0000002A", R"({"v":42})",
            "{v: 42}");
        const std::string three = "tagged: true, out: {v: {array: uint8, id: 0x4F2}}";
        row("00213 00214 00227", three, "44F2 00000003 010203", R"({"v":[1,2,3]})", "{v: 010203}");
        for (const auto& [rules, width, bytes] : {std::tuple("00206 wire type 5", 1, "54F2 03 010203"),
                                                  {"00206 wire type 6", 2, "64F2 0003 010203"},
                                                  {"00206 wire type 7", 4, "74F2 00000003 010203"}})
            row(rules, fmt::format("dynamic_length: true, array_length: {}, {}", width, three), bytes,
                R"({"v":[1,2,3]})", "{v: 010203}");
        row("00087 00089 00090 00094 00095", "out: {v: string}", "00000007 EFBBBF 41C3A9 00", R"({"v":"Aé"})",
            "{v: Aé}");
        row("00372 00084 big", "encoding: utf16be, out: {v: string}", "00000008 FEFF 004100E9 0000", R"({"v":"Aé"})",
            "{v: Aé}");
        row("00372 00085 little", "encoding: utf16le, out: {v: string}", "00000008 FFFE 4100E900 0000", R"({"v":"Aé"})",
            "{v: Aé}");
        row("00373 00374", "out: {v: {type: string, size: 8}}", "EFBBBF 4869 000000", R"({"v":"Hi"})", "{v: Hi}");
        row("00093 legacy", "legacy_strings: true, string_length: 1, out: {v: string}", "02 4869", R"({"v":"Hi"})",
            "{v: Hi}");
        row("00375 00376 00377 00945", "out: {v: {array: uint16}}", "00000006 0001 0002 0003", R"({"v":[1,2,3]})",
            "{v: [1, 2, 3]}");
        row("00114", "out: {v: {array: {array: uint8}}}", "0000000B 00000002 0102 00000001 03", R"({"v":[[1,2],[3]]})",
            "{v: [0102, 03]}");
        row("00099 00101 00944 00107", "array_length: 1, out: {v: {array: {array: uint16, size: 1}, size: 2}}",
            "06 02 0001 02 0002", R"({"v":[[1],[2]]})", "{v: [[1], [2]]}");
        const std::string mixedJson = R"({"a":4386,"b":[161,162,163],"c":860116326,"d":7,"e":[177,178]})";
        const std::string mixedTyped = "{a: 0x1122, b: a1a2a3, c: 0x33445566, d: 7, e: b1b2}";
        row("00611 00612 00613", "alignment: 4, " + mixed,
            "1122 00000003 A1A2A3 000000 33445566 0000000000000007 00000002 B1B2", mixedJson, mixedTyped);
        row("00569", "alignment: 8, " + mixed,
            "1122 00000003 A1A2A3 00000000000000 33445566 0000000000000007 00000002 B1B2", mixedJson, mixedTyped);
        const std::string json = R"({"a":1,"b":"Hi","c":{"x":3,"y":4},"d":{"_d":2,"q":4660}})";
        const std::string typed = "{a: 1, b: Hi, c: {x: 3, y: 4}, d: {selector: q, q: 0x1234}}";
        row("00208 00210 00211 00221 00222 00225 00228 00229 00242 00243",
            "alignment: 4, out: {v: {tagged: true, length: 2, struct: {" + taggedMembers + "}}}",
            "001A 0000 01 4001 0006 EFBBBF486900 4002 0002 03 04 4003 0003 02 1234", R"({"v":)" + json + "}",
            "{v: " + typed + "}");
        row("00231", "tagged: true, dynamic_length: true, struct_length: 1, out: {" + taggedMembers + "}",
            "0000 01 5001 06 EFBBBF486900 5002 02 03 04 5003 03 02 1234", json, typed);
        row("00216 00223", "tagged: true, out: {a: {type: uint8, id: 1}, b: {type: uint8, id: 2, optional: true}}",
            "0001 07", R"({"a":7,"b":null})", "{a: 7}");
        row("00224 00226",
            "tagged: true, struct_length: 1, out: {a: {type: string, size: 5, id: 1}, b: {array: uint16, size: 1, id: "
            "2}}",
            "4001 05 EFBBBF4100 4002 02 0009", R"({"a":"A","b":[9]})", "{a: A, b: [9]}");
    }
    void vectorsHoldInBothDirections()
    {
        QFETCH(const std::string, keys);
        QFETCH(const std::string, bytes);
        QFETCH(const std::string, json);
        QFETCH(const std::string, typed);
        const index::LoadedDefinitionsPtr loadedDefinitions = loadedDefinitionsOf(eventWith(keys));
        QCOMPARE(Typed(loadedDefinitions, {hex(bytes)}).value(), json);
        QCOMPARE(toHex(composed(loadedDefinitions, "value: " + typed)), toHex(notification(hex(bytes))));
    }

    void longerAndShorterDataFollowTheRules_data()
    {
        QTest::addColumn<std::string>("type");
        QTest::addColumn<std::string>("bytes");
        QTest::addColumn<std::string>("json");
        const auto row = [](const char* rules, const std::string& type, const std::string& bytes,
                            const std::string& json) { QTest::newRow(rules) << type << bytes << json; };
        const std::string pair = "{struct: {a: uint8, b: uint8}, length: 1}";
        const std::string tagged =
            "{tagged: true, length: 1, struct: {a: {type: uint8, id: 1}, b: {type: uint8, id: 2}}}";
        row("00615", "bool", "FE", "false");
        row("00371", pair, "03 010203", R"({"a":1,"b":2})");
        row("00900", pair, "01 01", "");
        row("00086 00092", "{type: string, encoding: utf16be}", "00000007 FEFF 0041 0000 55", R"("A")");
        row("00087", "string", "00000002 4100", "");
        row("00091", "string", "00000004 EFBBBF41", "");
        row("00911", "{type: string, size: 5, length: 1}", "06 EFBBBF414100", "");
        row("00912", "{type: string, size: 8, length: 1}", "05 EFBBBF4100", R"("A")");
        row("00913", "{type: string, size: 8, length: 1}", "04 EFBBBF41", "");
        row("00914", "{type: string, max: 5}", "00000006 EFBBBF414100", "");
        row("00917", "{array: uint16, size: 1, length: 1}", "04 00010002", "[1]");
        row("00918", "{array: uint16, size: 2, length: 1}", "02 0001", "");
        row("00919", "{array: uint16, max: 1}", "00000004 00010002", "[1]");
        row("00908", "{union: {p: uint8}, null_allowed: false}", "00000000 00000000", "");
        row("00915", "{union: {p: uint8}}", "00000003 00000001 070809", R"({"_d":1,"p":7})");
        row("00916", "{union: {p: uint16}}", "00000001 00000001 07", "");
        row("00217", tagged, "0F 0002 08 5009 02 AAAA 1003 BBBB 0001 07", R"({"b":8,"a":7})");
        row("00218", tagged, "03 0001 07", "");
    }
    void longerAndShorterDataFollowTheRules()
    {
        QFETCH(const std::string, type);
        QFETCH(const std::string, bytes);
        QFETCH(const std::string, json);
        const Typed decoded(loadedDefinitionsOf(eventWith("out: {v: " + type + ", next: uint8}")), {hex(bytes + "63")});
        QCOMPARE(decoded.value(), json.empty() ? "null"s : R"({"v":)" + json + R"(,"next":99})");
        QCOMPARE(decoded.findingText("payload.mismatch").empty(), !json.empty());
    }

    void randomTypesAndValuesRoundTrip()
    {
        for (unsigned seed = 0; seed < 200; ++seed) {
            Generator generator(seed, seed % 2 == 1);
            const Sample sample = generator.any(3);
            const index::LoadedDefinitionsPtr loadedDefinitions = loadedDefinitionsOf(
                eventWith(fmt::format("byte_order: {}, out: {{v: {}}}", seed % 2 ? "little" : "big", sample.type)));
            Bytes payload;
            const nlohmann::ordered_json value{{"v", sample.write(payload)}};
            QVERIFY2(Typed(loadedDefinitions, {payload}).value() == value.dump(), sample.type.c_str());

            // Through the text of a scenario, where every length is computed anew.
            const Result<compose::Draft> draft =
                compose::Draft::decode({compose::Format::SomeIp, loadedDefinitions}, notification(payload));
            const compose::Scenario scenario{
                .links = {{}},
                .steps = {std::make_shared<compose::Step>(compose::Step{.message = *draft})},
                .types = loadedDefinitions->definitions().paths};
            const std::string text = compose::scenarioText(scenario).value();
            QVERIFY2(text.find("value:") != std::string::npos && text.find("length") == std::string::npos,
                     text.c_str());
            QCOMPARE(toHex(compose::parseScenario(text).value().steps.front()->message.bytes()),
                     toHex(notification(payload)));
        }
    }

    void aLengthCanBePinned()
    {
        const index::LoadedDefinitionsPtr loadedDefinitions =
            loadedDefinitionsOf(eventWith("out: {v: {array: uint16}}"));
        const compose::Draft draft =
            *compose::Draft::decode({compose::Format::SomeIp, loadedDefinitions}, notification(hex("00000002 0001")));
        QCOMPARE(toHex(compose::withNamed(draft, "value.#length", "9")->bytes()),
                 toHex(notification(hex("00000009 0001"))));
    }

    void membersAndElementsAreAddedAndRemoved()
    {
        const index::LoadedDefinitionsPtr loadedDefinitions = loadedDefinitionsOf(
            eventWith("tagged: true, struct_length: 1, out: {a: {array: uint16, id: 1, optional: true}, b: "
                      "{type: uint8, id: 2}}"));
        const compose::Draft draft =
            *compose::Draft::decode({compose::Format::SomeIp, loadedDefinitions}, notification(hex("0002 07")));
        const wire::Node tree = draft.tree();
        const wire::Path values{
            0, static_cast<std::size_t>(findFirst(tree, "value") - tree.children.front().children.data())};
        const std::vector<compose::Addition> offered = additionsTo(draft, values);
        QCOMPARE(offered.size(), 2U);
        QCOMPARE(offered.front().name, "a"s);
        const compose::Placed member = withItem(draft, values, offered.front().item);
        const compose::Placed element =
            withItem(member.draft, member.path, additionsTo(member.draft, member.path).at(0).item);
        QCOMPARE(toHex(element.draft.bytes()), toHex(notification(hex("4001 02 0000 0002 07"))));
        QVERIFY(compose::isItem(element.draft.tree(), member.path));
        QCOMPARE(withoutItem(element.draft, member.path).draft.bytes(), draft.bytes());
    }

    void aMismatchSaysWhatWouldFit()
    {
        const Typed decoded(loadedDefinitionsOf(eventWith("out: {v: {array: uint16}}")), {hex("02000000 0100")});
        VERIFY_CONTAINS(decoded.findingText("payload.mismatch"), "It would fit in the other byte order.");
    }

    void valuesWorkInFiltersAndColumns()
    {
        const Typed decoded(
            loadedDefinitionsOf(eventWith("out: {speed: float32, gear: {type: uint8, values: {Park: 0, Drive: 1}}}")),
            {hex("41A00000 00"), hex("42480000 01")});
        QCOMPARE(decoded.fields("value.speed > 30", {"value.speed"}), std::vector{"50"s});
        QCOMPARE(decoded.rows("value.gear == Park"), session::Rows{0});
        VERIFY_CONTAINS(decoded.summaries().front(), "Climate status");
    }

    /// PRS_SOMEIP_00181, 00182, 00183, 00903, 00921, 00923, 00924.
    void eachTypeOfMessageHasItsArguments()
    {
        const auto loadedDefinitions = std::make_shared<index::LoadedDefinitions>(
            *types::load({sourcePath("tests/data/definitions/version-1.yaml").toStdString()}));
        const std::vector<std::array<std::string, 4>> messages{
            {"0001", "010000", "07", R"({"level":7})"},
            {"0001", "018000", "01", R"({"done":true})"},
            {"0001", "018120", "00000005 EFBBBF4100", R"({"why":"A"})"},
            {"0002", "010100", "", "{}"},
            {"0003", "010000", "", "{}"},
            {"0003", "018000", "3FC00000", R"({"target":1.5})"},
            {"0004", "010000", "3FC00000", R"({"target":1.5})"},
            {"8002", "010200", "3FC00000", R"({"target":1.5})"},
            {"0001", "020000", "08", R"({"level":8})"}};
        Traffic traffic;
        for (const auto& [id, kind, payload, json] : messages)
            traffic.udp(
                0, {1, 30509}, {2, 40000},
                hex(fmt::format("1234 {} {:08x} 0001 0001 01 {} {}", id, 8 + hex(payload).size(), kind, payload)));
        const Loaded loaded(traffic.write(), optionsWith(loadedDefinitions));
        index::RowReader reader(loaded.snapshot);
        for (index::RowId row = 0; row < messages.size(); ++row)
            QCOMPARE(session::valueOf(reader, row).dump(), messages[row].back());
        VERIFY_CONTAINS(outline(reader.details(8).root), "Only another major version is defined");
    }

    /// PRS_SOMEIP_00752.
    void eitherOfTwoOverlappingSegmentsCanCount()
    {
        Traffic traffic;
        for (const char filling : {'a', 'b'})
            traffic.udp(0, {1, 30509}, {2, 40000},
                        hex("1234 8001 0000001C 0000 0001 01012200 00000001" + std::string(32, filling)));
        const QString path =
            traffic.udp(0, {1, 30509}, {2, 40000}, hex("1234 8001 0000000D 0000 0001 01012200 00000010 cc")).write();
        QCOMPARE(Loaded(path).messages().back(), notification(hex(std::string(32, 'b') + "cc")));
        QCOMPARE(Loaded(path, {.overlap = index::Overlap::First}).messages().back(),
                 notification(hex(std::string(32, 'a') + "cc")));
    }

    void tagsShowWithNoDefinition()
    {
        const Typed decoded(nullptr, {hex("0000 01 5001 02 AABB")});
        QCOMPARE(decoded.fields("", {"someip.tlv.reading"}), std::vector{"0: 01, 1: aabb"s});
    }
};

QTEST_GUILESS_MAIN(ValuesTest)
#include "values_test.moc"
