#include "core/report/comparison.h"
#include "core/rtps/ros.h"
#include "core/types/difference.h"
#include "core/types/idl/writer.h"
#include "core/types/listing.h"
#include "core/types/loading.h"
#include "core/util/text.h"
#include "tests/support/samples.h"
#include "tests/support/values.h"

#include <QDir>

using namespace reprowire;
using namespace reprowire::test;

namespace {

std::string writeInTree(const QString& name, const std::string& text)
{
    QDir().mkpath(QFileInfo(scratch(name)).path());
    return writeFile(name, asBytes(text)).toStdString();
}

std::string outlineIn(const types::Definitions& all, const std::string& name)
{
    for (const types::Definitions::Named& named : all.types) {
        if (named.name == name)
            return outlineOf(*named.type);
    }
    return all.skipped.empty() ? "none" : all.skipped.front().text;
}

std::string errorsOf(const types::Definitions& all)
{
    std::vector<std::string> lines;
    for (const types::Definitions::Remark& remark : all.skipped)
        lines.push_back(fmt::format("{}:{} {}", remark.origin.line, remark.origin.column, remark.text));
    return joined(lines, "\n");
}

QString shared(const QString& path)
{
    return sourcePath("../shared/public/" + path);
}

} // namespace

class DdsImportersTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void idl_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("outline");
        const auto row = [](const char* name, const char* text, const char* outline) {
            QTest::newRow(name) << text << outline;
        };
        row("expressions",
            "const long A = (1 << 3) + 010 - 0x2 * 3 % 4; module m { const long B = ::A / 4 | 4; }; struct T { long "
            "a[A]; string<m::B> s; };",
            "struct {int32[14] a, string[..7] s}");
        row("nested brackets", "struct T { sequence<sequence<string<3>,(8>>1)>> s; long a, b[2][3]; };",
            "struct {string[..3][..4][] s, int32 a, int32[2][3] b}");
        row("scopes",
            "module a { struct P { long x; }; module b { typedef P Q; }; }; module a { struct R { b::Q q; }; }; struct "
            "T { @key ::a::R r; };",
            "struct {key a::R r}");
        row("macros",
            "#define N 2\n#define ARRAY(type, name) type name##s[N * \\\n 2]\n#if defined(N) && N > 1\nstruct T { "
            "ARRAY(short, lane); };\n#else\nit's not IDL\n#endif",
            "struct {int16[4] lanes}");
        row("keylist", "struct I { long a, b; }; struct T { long id; I i; long v; };\n#pragma keylist T id i.b",
            "struct {key int32 id, key I i, int32 v}");
        row("OpenDDS's keys", "#pragma DCPS_DATA_KEY \"T id\"\nstruct T { long id; long v; };",
            "struct {key int32 id, int32 v}");
        row("valuetype", "valuetype B { public long a; }; valuetype T : B { @key private long b; };",
            "struct {int32 a, key int32 b}");
        row("RTI's comments",
            "struct T {\n long id; //@key the id\n long n; //@Optional\n //@ID 7\n}; //@Extensibility "
            "MUTABLE_EXTENSIBILITY",
            "mutable struct {0: key int32 id, 7: int32 n?}");
        row("annotations",
            "@mutable @topic(name=\"x\") struct T { @Key(FALSE) @range(min=0, max=1) long a; @id(value=5) long "
            "_struct; @non_serialized long c; @hashid long type_ids; };",
            "mutable struct {0: int32 a, 5: int32 struct, 206790757: int32 type_ids}");
        row("inheritance", "@appendable struct B { long a; }; struct T : B { long b; };",
            "appendable struct {int32 a, int32 b}");
        row("enums",
            "module m { enum E { A, @value(5) B, C }; }; union T switch (m::E) { case m::A: case C: long x; default: "
            "char y; };",
            "union {A or C: int32 x, default: char y}");
        row("bits", "bitset B { bitfield<3> a; bitfield<2>; }; bitset T : B { bitfield<4, short> b; };",
            "uint16 {a=0x7, b=0x1e0}");
        row("recursion", "struct T; typedef sequence<T> Ts; struct T { Ts more; map<long, T> named; };",
            "struct {T[] more, map<int32, T> named}");
    }
    void idl()
    {
        QFETCH(QString, text);
        QFETCH(QString, outline);
        const types::Definitions all = types::loadIdl({"", text.toStdString()});
        QCOMPARE(errorsOf(all), ""s);
        QCOMPARE(outlineIn(all, "T"), outline.toStdString());
        const types::Definitions again = types::loadIdl({"", types::idlText({all.types.back().type.get()})});
        QCOMPARE(errorsOf(again), ""s);
        QCOMPARE(differenceOf(*again.types.back().type, *all.types.back().type), ""s);
    }

    void anErrorNamesItsPositionAndSkipsOnlyItsDeclaration()
    {
        const types::Definitions all = types::loadIdl(
            {"", "module m {\n  struct A { long x };\n  struct B { A a; };\n  struct C { Nope n; };\n  interface I { "
                 "void f(); };\n  struct D { long d[1/0]; };\n  struct E { long e; };\n};"});
        QCOMPARE(errorsOf(all), "2:21 m::A: expected \";\", but found \"}\"\n3:14 m::B: it needs A, which was skipped\n"
                                "4:14 m::C: no type named Nope is declared before this point\n"
                                "6:22 m::D: the result of this \"/\" is not a number that fits in 64 bits"s);
        QCOMPARE(outlineIn(all, "m::E"), "struct {int32 e}"s);
        QCOMPARE(all.notes.at(0).text, "interface I is ignored, because it is not a data type"s);
        VERIFY_CONTAINS(errorsOf(types::loadIdl({"", "struct F; struct G { sequence<F> f; };"})), "never defined");
        QCOMPARE(errorsOf(types::loadIdl({"", "union U switch (octet) { case 300: long a; };\nenum E { P, P };"})),
                 "1:31 U: 300 does not fit in 8 bits\n2:13 E: another enumerator has this name"s);
        VERIFY_CONTAINS(errorsOf(types::loadIdl({"", "const long x = " + std::string(9999, '(')})),
                        "nested more than 100 deep");
        std::string bomb = "#define M0 long a;\n";
        for (int i = 1; i < 40; ++i)
            bomb += fmt::format("#define M{0} M{1} M{1}\n", i, i - 1);
        VERIFY_CONTAINS(errorsOf(types::loadIdl({"", bomb + "M39"})), "more than 2,000,000 words");
        std::string doubling = "#define P0(x) x\n";
        for (int i = 1; i < 40; ++i)
            doubling += fmt::format("#define P{}(x) P{}(x##x)\n", i, i - 1);
        VERIFY_CONTAINS(errorsOf(types::loadIdl({"", doubling + "P39(a)"})), "## makes a word of more than");
        for (const std::string itself : {"sequence<A> A", "A A[1]", "map<long, A> A"})
            VERIFY_CONTAINS(errorsOf(types::loadIdl({"", "struct A; typedef " + itself + ";"})), "A contains itself");
    }

    void comparisonNamesTheMemberThatDiffers()
    {
        const auto compared = [](const char* now) {
            return report::compare(types::loadIdl({"", "struct A { long x; };"}), types::loadIdl({"", now}));
        };
        QVERIFY(!compared("struct A { int32 x; };").breaksReceivers());
        QVERIFY(compared("struct A { double x; };").breaksReceivers());
        VERIFY_CONTAINS(compared("struct A { double x; };").text(), "x is int32 in the old type and float64");
    }

    void eachKindOfDifferenceIsDescribed()
    {
        const auto difference = [](const std::string& first, const std::string& second) {
            return differenceOf(*types::loadIdl({"", first}).types.back().type,
                                *types::loadIdl({"", second}).types.back().type, {"A", "B"});
        };
        const std::string plain = "@final struct T { long x; };";
        QCOMPARE(difference(plain, plain), ""s);
        QCOMPARE(difference(plain, "@mutable struct T { long x; };"),
                 "the type itself is final in A and mutable in B"s);
        QCOMPARE(difference(plain, "struct T { short x; };"), "the member x is int32 in A and int16 in B"s);
        QCOMPARE(difference(plain, "struct T { long y; };"), "the member number 1 is named x in A and y in B"s);
        QCOMPARE(difference(plain, "struct T { long x, y; };"), "the member y is only in B"s);
        QCOMPARE(difference(plain, "struct T { @key long x; };"), "the member x is a key only in B"s);
        QCOMPARE(difference("struct T { @optional long x; };", plain), "the member x is optional only in A"s);
        QCOMPARE(difference(plain, "struct T { @id(4) long x; };"), "the member x has the id 0 in A and 4 in B"s);
        QCOMPARE(difference("enum E { P };", "enum E { Q };"), "the value 0 of E is named P in A and Q in B"s);
        QCOMPARE(difference("enum E { P, Q };", "enum E { P };"), "the value 1 of E has the name Q only in A"s);
        const std::string caseOne = "union U switch (long) { case 1: long x; };";
        QCOMPARE(difference(caseOne, "union U switch (long) { case 2: long x; };"),
                 "the member x has different case labels in A and in B"s);
        QCOMPARE(difference(caseOne, "union U switch (long) { default: long x; };"),
                 "the member x is the default case only in B"s);
    }

    void damagedIdlNeverCrashes()
    {
        std::mt19937 random(3);
        const Bytes whole = readFile(sourcePath("tests/data/idl/nav_xtypes.idl"));
        std::size_t errors = 0;
        for (int round = 0; round < 500; ++round) {
            Bytes text = whole;
            mutate(text, random);
            for (const types::Definitions::Remark& remark : types::loadIdl({"", std::string(asText(text))}).skipped) {
                QVERIFY2(remark.origin.line > 0 && remark.origin.column > 0, remark.text.c_str());
                ++errors;
            }
        }
        QVERIFY(errors > 300);
    }

    void includesAreFoundAndEachFileHasItsOwnNames()
    {
        writeInTree("tree/common/base.idl", "#ifndef BASE\n#define BASE\nstruct Base { long b; };\n#endif\n");
        const std::string first = writeInTree(
            "tree/one/first.idl", "#include <common/base.idl>\n#include \"../common/base.idl\"\nstruct Inside { "
                                  "Base base; }; struct First { Inside i; };");
        writeInTree("tree/two/second.idl", "struct Inside { short s; }; struct Second { Inside i; Base unincluded; };");
        writeInTree("tree/two/plain.h", "struct NotIdl { int x; };");
        QCOMPARE(outlineIn(types::load({first}).value(), "Inside"), "struct {Base base}"s);
        const auto all =
            std::make_shared<index::LoadedDefinitions>(types::load({scratch("tree").toStdString()}).value());
        QCOMPARE(errorsOf(all->definitions()), ""s);
        QCOMPARE(all->conflicts().size(), 1U);
        QCOMPARE(sampleValue(all, "Second", hex("00000000 00010000 00000002")),
                 R"({"i":{"s":1},"unincluded":{"b":2}})"s);
        QCOMPARE(sampleValue(all, "Inside", hex("00000000 0001")), R"({"s":1})"s);
    }

    void rosFilesComeFromAWorkspace()
    {
        writeInTree("ws/src/checkout/package.xml", "<package><name> arm </name></package>");
        writeInTree("ws/src/checkout/msg/Joint.msg",
                    "# A joint\r\nuint8 FREE=1\r\nstring<=4 name \"a#b\"\r\nfloat64 gain 1.5 "
                    "# default\r\nint16[<=2] steps\r\nchar[2] code\r\nNothing nothing\r\n");
        writeInTree("ws/src/checkout/msg/Nothing.msg", "");
        writeInTree("ws/src/checkout/srv/Move.srv", "# Moves\rarm/Joint[] joints\r---\rbool done\r");
        writeInTree("ws/src/checkout/action/Wave.action", "int32 times\n---\n---\nfloat32 share\n");
        writeInTree("ws/build/COLCON_IGNORE", "");
        writeInTree("ws/build/arm/msg/Stale.msg", "nonsense");
        const auto all = std::make_shared<index::LoadedDefinitions>(types::load({scratch("ws").toStdString()}).value());
        QCOMPARE(errorsOf(all->definitions()), ""s);
        QCOMPARE(
            outlineIn(all->definitions(), "arm::msg::Joint"),
            "struct {string[..4] name, float64 gain, int16[..2] steps, uint8[2] code, arm::msg::Nothing nothing}"s);
        VERIFY_CONTAINS(sampleValue(all, "arm::msg::dds_::Joint_", payloadOf(dataOf(all, "arm/Joint", ""))),
                        R"("gain":1.5)");
        VERIFY_CONTAINS(sampleValue(all, "arm::action::dds_::Wave_GetResult_Response_", hex("00010000 04000000")),
                        R"({"status":4,"result":{)");

        // Cyclone DDS starts a service payload with the client's id and a sequence number. Fast DDS has both in the
        // inline QoS.
        const std::string response = "arm::srv::dds_::Move_Response_";
        QCOMPARE(sampleValue(all, response, hex("00010000 00112233 44556677 01000000 00000000 01000000"),
                             rtps::vendor::cyclone),
                 R"({"done":true})"s);
        QCOMPARE(sampleValue(all, response, hex("00010000 01000000"), rtps::vendor::fastDds), R"({"done":true})"s);
        QCOMPARE(
            errorsOf(types::load({writeInTree("bad/msg/Bad.msg", "int32 a\n  other/Gone b\n")}).value()),
            "2:3 bad::msg::Bad: other/Gone is not found; add the folder of its package, or set AMENT_PREFIX_PATH"s);
    }

    void rosTypesNeedNoFiles()
    {
        QVERIFY(!Loaded(recorded("rtps/11")).rows("topic == \"rt/chatter\" and len(value.data) > 0").empty());
        // The types of an installed ROS 2 have priority over the built-in ones.
        writeInTree("opt/share/std_msgs/msg/String.msg", "string words");
        qputenv("AMENT_PREFIX_PATH", "/nowhere:" + scratch("opt").toUtf8());
        VERIFY_CONTAINS(Loaded(recorded("rtps/11")).summaries("topic == \"/chatter\" and value").front(),
                        "words \"Hello");
        qunsetenv("AMENT_PREFIX_PATH");

        for (const std::size_t size : {16U, 24U}) {
            const std::string gid = std::string(2 * size - 2, '0') + "07";
            const std::vector<rtps::ros::NodeInfo> nodes = rtps::ros::readNodes(hex(
                fmt::format("00000000 {0} 00000001 00000002 2f000000 00000002 6e000000 00000000 00000001 {0}", gid)));
            QCOMPARE(nodes.size(), 1U);
            QCOMPARE(nodes.front().name, "/n"s);
            QCOMPARE(nodes.front().endpoints.size(), 1U);
        }
    }

    void publicCapturesDecodeWithAllPublicFiles()
    {
        if (!QFileInfo::exists(shared("definitions/idl")))
            QSKIP("../shared is not here");
        const auto all = std::make_shared<index::LoadedDefinitions>(
            types::load({shared("definitions/idl").toStdString(), shared("definitions/ros2").toStdString()}).value());
        QCOMPARE(errorsOf(all->definitions()), ""s);
        for (const auto& [capture, own] : {std::pair("connext-arrays.pcap", "idl/connext-recordings/Arrays.idl"),
                                           {"connext-unions.pcap", "idl/connext-recordings/Unions.idl"},
                                           {"connext-basic_types.pcap", "idl/connext-recordings"},
                                           {"connext-complextype_in_sequence.pcap", "idl/connext-recordings"},
                                           {"connext-helloworld.pcap", "idl/connext-recordings"},
                                           {"connext-recursive_structs.pcap", "idl/connext-recordings"},
                                           {"zerodds-shapes.pcapng", "idl/shapes/ShapeType.idl"},
                                           {"zerodds-shapes.pcapng", "idl/shapes/Shape.idl"},
                                           {"cyclone-ddsperf-with-zerodds.pcapng", "idl/cyclone/ddsperf_types.idl"},
                                           {"cyclone-ros2-talker-listener.pcapng", "ros2/humble"}}) {
            const QString path = shared("captures/rtps/") + capture;

            const Analysed together(path, optionsWith(all));
            QCOMPARE(together.findingText("payload.mismatch"), ""s);

            const Analysed apart(path, optionsWith(std::make_shared<index::LoadedDefinitions>(
                                           types::load({shared("definitions/").toStdString() + own}).value())));
            const session::Rows rows = apart.rows("value");
            QVERIFY2(rows.size() > 5, capture);
            QCOMPARE(valuesCsv(together.snapshot, rows), valuesCsv(apart.snapshot, rows));
        }
    }
};

QTEST_GUILESS_MAIN(DdsImportersTest)
#include "dds_importers_test.moc"
