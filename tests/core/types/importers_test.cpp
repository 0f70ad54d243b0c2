#include "core/report/comparison.h"
#include "core/session/workspace.h"
#include "core/types/loading.h"
#include "core/util/text.h"
#include "tests/support/defined.h"

#include <QStringEncoder>

using namespace reprowire;
using namespace reprowire::test;

namespace {

std::string sample(const QString& name)
{
    return std::string(asText(readFile(sourcePath("tests/data/definitions/" + name))));
}

std::string skippedIn(const index::LoadedDefinitionsPtr& loadedDefinitions)
{
    std::string all;
    for (const types::Definitions::Remark& remark : loadedDefinitions->definitions().skipped)
        all += fmt::format("{}: {}\n", remark.origin.line, remark.text);
    return all;
}

const std::string deployment = R"(import "a.fidl"
define org.genivi.commonapi.someip.deployment for interface car.Climate {
    SomeIpServiceID = 4660
    broadcast status { SomeIpEventID = 32769 SomeIpEventGroups = { 1 } out { levels { SomeIpArrayLengthWidth = 1 } } }
})";

} // namespace

class ImportersTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyFormatReadsTlvInAnyEncodingAndLineEnd()
    {
        for (const QString name : {"tagged.arxml", "tagged.xml", "version-1.yaml"}) {
            const std::string clean = sample(name);
            const QString text = QString::fromStdString(clean);
            const QByteArray wide = QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(text);
            for (const std::string& saved : {clean, "\xEF\xBB\xBF" + clean,
                                             QString(text).replace("\n", "\r\n").toStdString(), wide.toStdString()}) {
                const index::LoadedDefinitionsPtr loadedDefinitions = loadedDefinitionsOf(saved, "any.TXT");
                QCOMPARE(skippedIn(loadedDefinitions), ""s);
                const Typed decoded(loadedDefinitions,
                                    {hex("0000000E 4002 00000005 EFBBBF4100 0001 07"), hex("00000003 0001 08")});
                QCOMPARE(decoded.value(0), R"({"status":{"name":"A","level":7}})"s);
                QCOMPARE(decoded.value(1), R"({"status":{"level":8,"name":null}})"s);
            }
        }
    }

    void classicArxmlFindsTheDataOfAHeaderId()
    {
        const index::LoadedDefinitionsPtr loadedDefinitions = loadedDefinitionsOf(sample("classic.arxml"));
        QCOMPARE(skippedIn(loadedDefinitions), ""s);
        QCOMPARE(Typed(loadedDefinitions, {hex("FEFF")}).value(), R"({"speed":-2})"s);
        QCOMPARE(std::string(loadedDefinitions->serviceName(0x1234)), "Climate"s);
    }

    void francaFollowsImportsThatFormACircle()
    {
        writeFile("a.fidl", asBytes(R"(package car
import car.Types.* from "b.fidl"
interface Climate { version { major 1 minor 0 } broadcast status { out { Mode mode UInt16[] levels } } })"s));
        writeFile("b.fidl", asBytes(R"(package car
import model "a.fidl"
typeCollection Types { enumeration Mode { Idle Cool } })"s));
        const index::LoadedDefinitionsPtr loadedDefinitions = loadedDefinitionsOf(deployment, "a.fdepl");
        QCOMPARE(skippedIn(loadedDefinitions), ""s);
        QCOMPARE(Typed(loadedDefinitions, {hex("01 02 0009")}).value(), R"({"mode":"Cool","levels":[9]})"s);
    }

    void francaResolvesNamespacesAndInheritance()
    {
        writeFile("a.fidl", asBytes(R"(package car
import car.Wide.* from "b.fidl"
interface Base { broadcast status { out { Level levels } } }
interface Climate extends Base { version { major 1 minor 0 } })"s));
        writeFile("b.fidl", asBytes(R"(package car
typeCollection Narrow { typedef Level is UInt8 }
typeCollection Wide { typedef Level is UInt16 })"s));
        const index::LoadedDefinitionsPtr loadedDefinitions = loadedDefinitionsOf(deployment, "a.fdepl");
        QCOMPARE(Typed(loadedDefinitions, {hex("0102")}).value(), R"({"levels":258})"s);
        QCOMPARE(skippedIn(loadedDefinitions), ""s);
    }

    void numbersThatDoNotFitAreRefused()
    {
        const auto errorFor = [](const std::string& type) {
            return skippedIn(loadedDefinitionsOf(eventWith("out: {v: " + type + "}")));
        };
        QCOMPARE(errorFor("{type: uint8, values: {Big: 300}}"),
                 "8: status: v: the value of Big does not fit in 1 byte\n"s);
        VERIFY_CONTAINS(errorFor("{type: sint8, values: {Big: 128}}"), "the value of Big does not fit");
        VERIFY_CONTAINS(errorFor("{type: uint8, bits: {far: 12}}"), "far lie outside the type, which has bits 0 to 7");
        VERIFY_CONTAINS(errorFor("{union: {a: {type: uint8, id: 300}}, selector: 1}"), "the id of a does not fit");
        VERIFY_CONTAINS(errorFor("{array: uint8, min: 3, max: 2}"), "\"min\" is greater than \"max\"");
        QCOMPARE(skippedIn(loadedDefinitionsOf(eventWith("out: {v: {type: sint8, values: {Low: -128, High: 127}}}"))),
                 ""s);
    }

    void aFileThatCannotBeParsedIsSkippedWithTheCause()
    {
        VERIFY_CONTAINS(skippedIn(loadedDefinitionsOf("<AUTOSAR>\n<A></B>")),
                        "2: the whole file: this is not valid XML");
        VERIFY_CONTAINS(skippedIn(loadedDefinitionsOf("{\"services\": [}")), "the whole file: this is not valid JSON");
        VERIFY_CONTAINS(skippedIn(loadedDefinitionsOf("reprowire_types: [1\n")), "this is not valid YAML");
        QCOMPARE(skippedIn(loadedDefinitionsOf("package car\ninterface A {\n")),
                 "2: the whole file: this brace is never closed\n"s);
        QCOMPARE(skippedIn(loadedDefinitionsOf("package car\n}\n")),
                 "2: the whole file: this closing brace has no opening brace\n"s);
    }

    void eachErrorInOurOwnFormatNamesItsCause()
    {
        const auto errorFor = [](const std::string& keys) { return skippedIn(loadedDefinitionsOf(eventWith(keys))); };
        VERIFY_CONTAINS(errorFor("out: {v: {}}"), "give one of the keys type, array, struct and union");
        VERIFY_CONTAINS(errorFor("out: {v: {type: float32, values: {A: 1}}}"), "allowed only for an integer type");
        VERIFY_CONTAINS(errorFor("out: {v: {struct: {a: {type: uint8, optional: true}}}}"),
                        "a is optional, which is allowed only in a tagged struct");
        VERIFY_CONTAINS(errorFor("array_length: 3"), "must have 0, 1, 2 or 4 bytes, not 3");
        VERIFY_CONTAINS(errorFor("selector: 0"), "the selector of a union must have at least one byte");
        VERIFY_CONTAINS(errorFor("alignment: 3"), "the alignment must be a power of two, not 3");
        VERIFY_CONTAINS(errorFor("e2e: {profile: 3}"), "the E2E profile must be 1, 2, 4, 5, 6, 7, 11 or 22");
        VERIFY_CONTAINS(errorFor("e2e: {profile: 2, data_ids: 0102}"), "data_ids must have 16 bytes, but has 2");
        VERIFY_CONTAINS(errorFor("e2e: {profile: 5, data_id: 0x10000}"), "data_id of profile 5 must fit in 16 bits");
        VERIFY_CONTAINS(skippedIn(loadedDefinitionsOf("reprowire_types: 1\nservices: {A: {major: 1}}")),
                        "A: a service needs an id");
    }

    void anOptionalArgumentWithoutATagGetsANote()
    {
        const auto notesFor = [](const std::string& keys) {
            const index::LoadedDefinitionsPtr loadedDefinitions = loadedDefinitionsOf(eventWith(keys));
            std::string texts = skippedIn(loadedDefinitions);
            for (const types::Definitions::Remark& note : loadedDefinitions->definitions().notes)
                texts += note.text;
            return texts;
        };
        VERIFY_CONTAINS(notesFor("out: {v: {type: uint8, optional: true}}"), "the argument v cannot be optional");
        QCOMPARE(notesFor("out: {v: {type: uint8, id: 3, optional: true}}"), ""s);
        QCOMPARE(notesFor("out: {v: uint8}"), ""s);
    }

    void vsomeipGivesPortsAndProtection()
    {
        const index::LoadedDefinitionsPtr loadedDefinitions = loadedDefinitionsOf(R"({"unicast": "192.0.2.1",
            "services": [{"service": "0x1234", "instance": "0x0001", "unreliable": "30509"}],
            "e2e": {"e2e_enabled": "true", "protected": [{"service_id": "0x1234", "event_id": "0x8001",
                    "profile": "P04", "variant": "both", "crc_offset": "64", "data_id": "0x2d"}]}})",
                                                                                  "v.json");
        QCOMPARE(loadedDefinitions->definitions().services.at(0).ports,
                 (std::vector<std::pair<bool, u16>>{{false, 30509}}));
        QCOMPARE(loadedDefinitions->definitions().protections.at({0x1234, 0x8001}).dataId, 0x2DU);
    }

    void anErrorSkipsOnlyTheDefinitionsThatNeedIt()
    {
        const index::LoadedDefinitionsPtr loadedDefinitions =
            loadedDefinitionsOf(eventWith("out: {v: uint8}", "Loop: {struct: {again: Loop}}, Odd: uint9"));
        VERIFY_CONTAINS(skippedIn(loadedDefinitions), "2: Loop: ");
        VERIFY_CONTAINS(skippedIn(loadedDefinitions), "Loop contains itself");
        VERIFY_CONTAINS(skippedIn(loadedDefinitions), "uint9");
        QCOMPARE(Typed(loadedDefinitions, {hex("07")}).value(), R"({"v":7})"s);
    }

    void absurdTypesAreRefusedByName()
    {
        std::string chain = "T0: uint8";
        std::string doubling = "T0: uint8";
        for (int i = 1; i < 60; ++i) {
            chain += fmt::format(", T{}: {{array: T{}}}", i, i - 1);
            doubling += fmt::format(", T{}: {{struct: {{a: T{}, b: T{}}}}}", i, i - 1, i - 1);
        }
        VERIFY_CONTAINS(skippedIn(loadedDefinitionsOf(eventWith("out: {v: T59}", chain))),
                        "is nested more than 40 deep");
        VERIFY_CONTAINS(skippedIn(loadedDefinitionsOf(eventWith("out: {v: T59}", doubling))), "has more than");
    }

    /// The rules are PRS_SOMEIP_00201 and PRS_SOMEIP_00230.
    void dataIdsAreChecked()
    {
        VERIFY_CONTAINS(skippedIn(loadedDefinitionsOf(
                            eventWith("tagged: true, out: {a: {type: uint8, id: 1}, b: {type: uint8, id: 1}}"))),
                        "00201");
        VERIFY_CONTAINS(
            skippedIn(loadedDefinitionsOf(eventWith("tagged: true, out: {a: {type: uint8, id: 1}, b: uint8}"))),
            "00230");
    }

    void ofTwoDefinitionsTheOneThatFitsIsUsed()
    {
        const auto file = [](const QString& name, const std::string& keys) {
            return writeFile(name, asBytes(eventWith(keys))).toStdString();
        };
        const auto loadedDefinitions = std::make_shared<index::LoadedDefinitions>(
            *types::load({file("one.yaml", "out: {wide: uint32}"), file("two.yaml", "out: {narrow: uint8}")}));
        QCOMPARE(loadedDefinitions->conflicts().size(), 1U);
        const Typed decoded(loadedDefinitions, {hex("07"), hex("00000008")});
        QCOMPARE(decoded.value(0), R"({"narrow":7})"s);
        QCOMPARE(decoded.value(1), R"({"wide":8})"s);
    }

    /// The rules are PRS_SOMEIP_00220, PRS_SOMEIP_00937 and PRS_SOMEIP_00938.
    void changesAreJudged_data()
    {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        QTest::addColumn<bool>("compatible");
        QTest::newRow("append an argument") << "out: {a: uint8}"
                                            << "out: {a: uint8, b: uint8}" << true;
        QTest::newRow("append with no length") << "out: {s: {struct: {a: uint8}}, z: uint8}"
                                               << "out: {s: {struct: {a: uint8, b: uint8}}, z: uint8}" << false;
        QTest::newRow("append with a length")
            << "struct_length: 2, out: {s: {struct: {a: uint8}}, z: uint8}"
            << "struct_length: 2, out: {s: {struct: {a: uint8, b: uint8}}, z: uint8}" << true;
        QTest::newRow("reorder") << "out: {a: uint8, b: uint16}"
                                 << "out: {b: uint16, a: uint8}" << false;
        QTest::newRow("reorder tags") << "tagged: true, out: {a: {type: uint8, id: 1}, b: {type: uint16, id: 2}}"
                                      << "tagged: true, out: {b: {type: uint16, id: 2}, a: {type: uint8, id: 1}}"
                                      << true;
        QTest::newRow("add tags") << "out: {a: uint8}"
                                  << "tagged: true, out: {a: {type: uint8, id: 1}}" << false;
        QTest::newRow("longer array") << "out: {a: {array: uint16, max: 2}}"
                                      << "out: {a: {array: uint16, max: 3}}" << true;
        QTest::newRow("longer string") << "out: {a: {type: string, max: 8}}"
                                       << "out: {a: {type: string, max: 9}}" << false;
        QTest::newRow("swap tags") << "tagged: true, out: {a: {type: uint8, id: 1}, b: {type: uint8, id: 2}}"
                                   << "tagged: true, out: {a: {type: uint8, id: 2}, b: {type: uint8, id: 1}}" << false;
        QTest::newRow("add E2E") << "out: {a: uint8}"
                                 << "e2e: {profile: 4}, out: {a: uint8}" << false;
        QTest::newRow("renumber") << "out: {a: {type: uint8, values: {On: 1}}}"
                                  << "out: {a: {type: uint8, values: {On: 2}}}" << false;
        QTest::newRow("rename") << "out: {a: {type: uint8, values: {On: 1}}}"
                                << "out: {b: {type: uint8, values: {Up: 1}}}" << true;
        QTest::newRow("byte order") << "out: {a: uint16}"
                                    << "byte_order: little, out: {a: uint16}" << false;
    }
    void changesAreJudged()
    {
        QFETCH(const QString, before);
        QFETCH(const QString, after);
        QFETCH(const bool, compatible);
        const report::Comparison comparison =
            report::compare(loadedDefinitionsOf(eventWith(before.toStdString()))->definitions(),
                            loadedDefinitionsOf(eventWith(after.toStdString()))->definitions());
        QVERIFY2(comparison.needNewVersion.empty() == compatible, comparison.text().c_str());
    }

    void aWorkspaceOfVersionOneOpensAndSaves()
    {
        const QString path = sourcePath("tests/data/definitions/version-1.workspace");
        QVERIFY(session::Workspace::isAt(path.toStdString()));
        QVERIFY(session::Workspace::load(path.toStdString())->save(scratch("w").toStdString()));
        const session::Workspace workspace = session::Workspace::load(scratch("w").toStdString()).value();
        QCOMPARE(workspace.types, std::vector{sourcePath("tests/data/definitions/version-1.yaml").toStdString()});
        QCOMPARE(workspace.names.assignments(), std::vector{"192.0.2.1=Gateway"s});
        QCOMPARE(workspace.columns, std::vector{"value.status.level"s});
        VERIFY_CONTAINS(
            session::Workspace::load(writeFile("w", asBytes("reprowire_workspace: 2\n"s)).toStdString()).error(),
            "this release reads");
    }

    void aServiceWithAMistypedKeyIsNotDecoded()
    {
        const auto loaded = loadedDefinitionsOf(eventWith("out: {v: uint16}") + "    byte_ordr: little\n");
        QCOMPARE(loaded->definitions().skipped.size(), 1U);
        QCOMPARE(Typed(loaded, {hex("0100")}).value(), "null"s);
    }

    void e2eAppliesOnlyToItsMajorVersion()
    {
        const auto loaded = loadedDefinitionsOf(
            eventWith("out: {v: uint16}") +
            "  Next: {id: 0x1234, major: 2, events: {status: {id: 0x8001, e2e: {profile: 4}, out: {v: uint16}}}}\n");
        QCOMPARE(Typed(loaded, {hex("0100")}).value(), R"({"v":256})"s);
    }

    void namesOfTypesMayDifferOnlyInTheirCase()
    {
        const auto loaded = loadedDefinitionsOf(eventWith("out: {a: Mode, b: mode}", "Mode: uint8, mode: uint16"));
        QCOMPARE(Typed(loaded, {hex("010002")}).value(), R"({"a":1,"b":2})"s);
    }

    void aComparisonNamesWhatIsNotDecoded()
    {
        types::Definitions definitions = loadedDefinitionsOf(eventWith("out: {v: uint16}"))->definitions();
        types::Operation other = definitions.services.at(0).operations.at(0);
        other.isAlternative = true;
        other.kind = types::Operation::Kind::FireAndForget;
        definitions.services.at(0).operations.push_back(other);
        QCOMPARE(report::compare(definitions, definitions).text(), "Nothing has changed on the wire.\n"s);
        definitions.services.at(0).operations.at(0).notDecoded = "a type is missing";
        VERIFY_CONTAINS(report::compare(definitions, definitions).text(), "Climate.status: it is not decoded");
    }
};

QTEST_GUILESS_MAIN(ImportersTest)
#include "importers_test.moc"
