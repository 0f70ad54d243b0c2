// Settings of definition files that change the layout or the meaning of a payload. The payloads are written by hand
// from the specifications.

#include "core/types/loading.h"
#include "tests/support/defined.h"
#include "tests/support/handmade.h"
#include "tests/support/values.h"

#include <QDir>
#include <nlohmann/json.hpp>

using namespace reprowire;
using namespace reprowire::test;

namespace {

using Changes = std::initializer_list<std::pair<std::string, std::string>>;

/// Loads a file of tests/data/definitions, in which each text of `changes` is replaced.
index::LoadedDefinitionsPtr changed(const QString& name, Changes changes)
{
    std::string text(asText(readFile(sourcePath("tests/data/definitions/" + name))));
    for (const auto& [before, after] : changes)
        text.replace(text.find(before), before.size(), after);
    return loadedDefinitionsOf(text);
}

std::string element(const std::string& tag, const std::string& content)
{
    return fmt::format("<{0}>{1}</{0}>", tag, content);
}

std::string named(const std::string& tag, const std::string& name, const std::string& content)
{
    return element(tag, element("SHORT-NAME", name) + content);
}

std::pair<std::string, std::string> adding(const std::string& elements)
{
    return {"</ELEMENTS>", elements + "</ELEMENTS>"};
}

std::pair<std::string, std::string> triggering(const std::string& pdu)
{
    return {"<I-PDU-REF>/P/Pdu</I-PDU-REF></PDU-TRIGGERING>",
            element("I-PDU-REF", pdu) + "</PDU-TRIGGERING>" +
                named("PDU-TRIGGERING", "Inner", element("I-PDU-REF", "/P/Pdu"))};
}

std::string securedPdu(const std::string& more)
{
    return named("SECURED-I-PDU", "Secured",
                 element("PAYLOAD-REF", "/P/Net/Vlan/Inner") + more +
                     element("SECURE-COMMUNICATION-PROPS",
                             element("AUTH-INFO-TX-LENGTH", "24") + element("FRESHNESS-VALUE-TX-LENGTH", "8")));
}

std::string mappingOf(const std::string& signal, int start, const std::string& order)
{
    return named("I-SIGNAL-TO-I-PDU-MAPPING", signal,
                 element("I-SIGNAL-REF", "/P/" + signal) +
                     element("PACKING-BYTE-ORDER", "MOST-SIGNIFICANT-BYTE-" + order) +
                     element("START-POSITION", std::to_string(start)));
}

/// Raw values up to 1000 are half kilometres per hour above -10, and 1023 has a name.
const std::string speedScales = R"(<COMPU-INTERNAL-TO-PHYS><COMPU-SCALES>
    <COMPU-SCALE><LOWER-LIMIT>0</LOWER-LIMIT><UPPER-LIMIT>1000</UPPER-LIMIT><COMPU-RATIONAL-COEFFS>
      <COMPU-NUMERATOR><V>-20</V><V>1</V></COMPU-NUMERATOR><COMPU-DENOMINATOR><V>2</V></COMPU-DENOMINATOR>
    </COMPU-RATIONAL-COEFFS></COMPU-SCALE>
    <COMPU-SCALE><LOWER-LIMIT>1023</LOWER-LIMIT><UPPER-LIMIT>1023</UPPER-LIMIT><COMPU-CONST><VT>Invalid</VT></COMPU-CONST></COMPU-SCALE>
    </COMPU-SCALES></COMPU-INTERNAL-TO-PHYS>)";

index::LoadedDefinitionsPtr signalPdu()
{
    return changed(
        "classic.arxml",
        {triggering("/P/Signals"),
         adding(named("I-SIGNAL", "gear", element("LENGTH", "3")) + named("I-SIGNAL", "rpm", element("LENGTH", "12")) +
                named("I-SIGNAL", "load", element("LENGTH", "10")) +
                named("I-SIGNAL-I-PDU", "Signals",
                      element("LENGTH", "4") + element("I-SIGNAL-TO-PDU-MAPPINGS",
                                                       mappingOf("gear", 5, "LAST") + mappingOf("rpm", 3, "FIRST") +
                                                           mappingOf("load", 20, "LAST"))))});
}

index::LoadedDefinitionsPtr franca(const std::string& types, const std::string& settings,
                                   const std::string& specification = "CommonAPI-4-SOMEIP")
{
    writeFile("a.fidl", asBytes(fmt::format("package car\ninterface Climate {{ version {{ major 1 minor 0 }} {} "
                                            "broadcast status {{ out {{ Mode mode UInt8 level }} }} }}",
                                            types)));
    return loadedDefinitionsOf(
        fmt::format(
            "import \"platform:/plugin/org.genivi.commonapi.someip/deployment/{}_deployment_spec.fdepl\"\nimport "
            "\"a.fidl\"\n"
            "define org.genivi.commonapi.someip.deployment for interface car.Climate {{ SomeIpServiceID = 4660\n"
            "broadcast status {{ SomeIpEventID = 32769 SomeIpEventGroups = {{ 3 }} out {{ mode {{ {} }} }} }} }}",
            specification, settings),
        "a.fdepl");
}

} // namespace

class LayoutsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aPhysicalValueStandsBesideTheRawOne()
    {
        const std::string type = "/AUTOSAR_Platform/ImplementationDataTypes/sint16</TYPE-TREF>";
        const Typed decoded(
            changed(
                "classic.arxml",
                {{type, type + element("SW-DATA-DEF-PROPS", element("SW-DATA-DEF-PROPS-VARIANTS",
                                                                    element("SW-DATA-DEF-PROPS-CONDITIONAL",
                                                                            element("COMPU-METHOD-REF", "/P/Speed"))))},
                 adding(named("UNIT", "Kmh", element("DISPLAY-NAME", "km/h")) +
                        named("COMPU-METHOD", "Speed", element("UNIT-REF", "/P/Kmh") + speedScales))}),
            {hex("6900"), hex("FF03")});
        QCOMPARE(decoded.value(0), R"({"speed":105})"s);
        QCOMPARE(decoded.value(1), R"({"speed":"Invalid"})"s);
        QCOMPARE(decoded.rows("value.speed == 105"), session::Rows{0});
        const index::Details details = index::RowReader(decoded.snapshot).details(0, true);
        QCOMPARE(findFirst(details.root, "value.speed")->text(), "105 (42.5 km/h)"s);
        const std::vector<std::string> table = lines(valuesCsv(decoded.snapshot, decoded.rows()));
        VERIFY_CONTAINS(table.at(0), "physical.speed [km/h]");
        VERIFY_CONTAINS(table.at(1), ": speed 42.5 km/h\",105,42.5,");
    }

    void signalsLieAtTheirBitPositions()
    {
        const Typed decoded(signalPdu(), {hex("A1 23 50 2A")});
        QCOMPARE(decoded.value(), R"({"gear":5,"rpm":291,"load":677})"s);
        QCOMPARE(decoded.rows("value.rpm == 0x123"), session::Rows{0});
    }

    void aSecuredPduShowsItsAuthenticator()
    {
        const Typed decoded(changed("classic.arxml", {triggering("/P/Secured"), adding(securedPdu(""))}),
                            {hex("2C01 09 010203")});
        QCOMPARE(decoded.value(), R"({"speed":300,"freshness":[9],"authenticator":[1,2,3]})"s);
    }

    void whatIsNotUnderstoodIsNotDecoded()
    {
        const std::string position = "<fx:POSITION>0</fx:POSITION><fx:DATA-ID>1</fx:DATA-ID>";
        for (const auto& [definitions, reason] :
             {std::pair(changed("classic.arxml",
                                {triggering("/P/Secured"),
                                 adding(securedPdu(element("USE-SECURED-PDU-HEADER", "SECURED-PDU-HEADER-16-BIT")))}),
                        "a secured PDU with a header"),
              {changed("classic.arxml", {triggering("/P/Box"), adding(named("CONTAINER-I-PDU", "Box", ""))}),
               "CONTAINER-I-PDU"},
              {changed("classic.arxml", {{"/P/Transformers/SomeIp<", "/Q/Elsewhere<"}}), "/Q/Elsewhere"},
              {changed("tagged.xml",
                       {{position, position + element("UTILIZATION", element("SERIALIZATION-ATTRIBUTES",
                                                                             element("SCRAMBLING", "1")))}}),
               "SCRAMBLING"},
              {franca("enumeration Mode { Idle Cool }", "SomeIpEnumBitWidth = 3"), "bit packing"}}) {
            const Typed decoded(definitions, {hex("2C01")});
            QCOMPARE(decoded.value(), "null"s);
            VERIFY_CONTAINS(decoded.fields({}, {"someip.not_decoded"}).at(0), reason);
            QVERIFY(!definitions->definitions().skipped.empty());
        }
    }

    void francaFollowsItsDeploymentSpecification()
    {
        const std::string mode = "const Int32 base = 4 enumeration Mode { Back = -1 Cool = base * 2 + 1 }";
        QCOMPARE(Typed(franca(mode, ""), {hex("FF 07")}).value(), R"({"mode":"Back","level":7})"s);
        QCOMPARE(Typed(franca(mode, "", "CommonAPI-SOMEIP"), {hex("00000009 07")}).value(),
                 R"({"mode":"Cool","level":7})"s);
        const index::LoadedDefinitionsPtr perUse = franca(mode, "SomeIpArgEnumWidth = 2", "CommonAPI-SOMEIP");
        QCOMPARE(Typed(perUse, {hex("0009 07")}).value(), R"({"mode":"Cool","level":7})"s);
        QCOMPARE(perUse->definitions().services.at(0).operations.at(0).eventgroups, std::set<u16>{3});
    }

    void largeIntegersAreComparedExactly()
    {
        const Typed decoded(loadedDefinitionsOf(eventWith("out: {id: uint64}")),
                            {hex("8000000000000000"), hex("8000000000000001")});
        QCOMPARE(decoded.rows("value.id == 9223372036854775809"), session::Rows{1});
        QCOMPARE(decoded.rows("value.id < 0x8000000000000001"), session::Rows{0});
    }

    void aMacroCanBeSetForIdl()
    {
        const std::string idl =
            writeFile("vent.idl", asBytes("#if VENTS > 1\nstruct Vent { long open; };\n#endif\n"s)).toStdString();
        VERIFY_CONTAINS(types::load({idl})->notes.at(0).text, "VENTS");
        const std::string macros =
            writeFile("macros.yaml", asBytes("reprowire_types: 1\nidl_macros: {VENTS: 2}\n"s)).toStdString();
        QCOMPARE(types::load({idl, macros})->types.at(0).name, "Vent"s);
    }

    void wiresharksTablesGiveWhatTsharkShows()
    {
        QVERIFY(QDir().mkpath(scratch("profile")));
        for (const auto& [name, table] :
             {std::pair("service_identifiers", R"("1234","Climate")"),
              {"method_event_identifiers", R"("1234","8001","status")"},
              {"parameter_base_types", R"("1","Byte","uint8","TRUE","8","8"
"2","Little","uint16","FALSE","16","16")"},
              {"parameter_arrays", R"("1","Levels","1","1","1","levels","0","0","9","16","0")"},
              {"parameter_list", R"("1234","8001","1","2","FALSE","2","0","levels","3","1","levels"
"1234","8001","1","2","FALSE","2","1","speed","1","2","speed")"}})
            writeFile(QString("profile/SOMEIP_") + name, asBytes("# A comment.\n"s + table + '\n'));
        const auto definitions =
            std::make_shared<index::LoadedDefinitions>(types::load({scratch("profile").toStdString()}).value());
        const QString capture =
            Traffic().udp(0, {1, 30509}, {2, 40000}, SomeIp{.payload = "0002 0709 2c01"}.bytes()).write();
        const Loaded read(capture, optionsWith(definitions));
        QCOMPARE(read.fields({}, {"value.levels", "value.speed"}).at(0), "0709\t300"s);
        qputenv("WIRESHARK_CONFIG_DIR", scratch("profile").toUtf8());
        const std::string tree = run("tshark", {"-r", capture, "-d", "udp.port==30509,someip", "-T", "pdml"}).out;
        qunsetenv("WIRESHARK_CONFIG_DIR");
        for (const std::string& text :
             {read.fields({}, {"someip.servicename"}).at(0), read.fields({}, {"someip.methodname"}).at(0),
              R"(value="07")"s, R"(value="09")"s, R"(value="2c01")"s})
            VERIFY_CONTAINS(tree, text);
        QCOMPARE(read.fields({}, {"someip.servicename", "someip.methodname"}).at(0), "Climate\tstatus"s);
    }

    void vsomeipsCrc32ProfileIsChecked()
    {
        const index::LoadedDefinitionsPtr definitions = loadedDefinitionsOf(R"({"unicast": "192.0.2.1",
            "services": [{"service": "0x1234", "instance": "1", "events": [{"event": "0x8001", "name": "status"}]}],
            "e2e": {"e2e_enabled": "true", "protected": [{"service_id": "0x1234", "event_id": "0x8001", "profile": "CRC32"}]}})",
                                                                            "v.json");
        // The check value of CRC-32 is that of the text "123456789".
        const Typed sound(definitions, {hex("CBF43926 313233343536373839")});
        QCOMPARE(sound.alarms(), ""s);
        QCOMPARE(sound.fields({}, {"someip.methodname"}).at(0), "status"s);
        VERIFY_CONTAINS(Typed(definitions, {hex("CBF43926 313233343536373830")}).alarms(), "e2e");
    }
};

QTEST_GUILESS_MAIN(LayoutsTest)
#include "layouts_test.moc"
