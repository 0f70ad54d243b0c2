#include "core/compose/defined.h"
#include "core/compose/list_edits.h"
#include "core/compose/value_edits.h"
#include "core/rtps/wire_types.h"
#include "core/util/text.h"
#include "tests/support/samples.h"

#include <QDir>
#include <QScopeGuard>

using namespace reprowire;
using namespace reprowire::test;

namespace {

using WeakOwner = std::weak_ptr<const wire::DescriptorOwner>;

/// Watches the object that holds the descriptor of the first field with that name.
WeakOwner ownerOf(const wire::Node& tree, std::string_view name)
{
    const wire::Node* node = findFirst(tree, name);
    if (!node || !node->field->keepAlive())
        qFatal("the tree has no field %s that was made at run time", std::string(name).c_str());
    return node->field->keepAlive();
}

wire::Node detailsOf(const Loaded& capture, std::string_view filter)
{
    return index::RowReader(capture.snapshot).details(capture.rows(filter).at(0), true).root;
}

} // namespace

class OwnershipTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aTreeOutlivesItsDefinitionsAndThenFreesTheDescriptors()
    {
        index::LoadedDefinitionsPtr definitions = loadedDefinitionsOf(eventWith("out: {speed: uint8, name: string}"));
        const std::weak_ptr<const index::LoadedDefinitions> weakDefinitions = definitions;
        const filter::Filter fast = filter::Filter::compile("value.speed > 30", {definitions, nullptr}).value();
        wire::Node tree = detailsOf(Typed(definitions, {hex("2a 00000005 efbbbf6100")}), "value");
        definitions.reset();
        QVERIFY(weakDefinitions.expired());
        QCOMPARE(findFirst(tree, "value")->text(), "{speed: 42, name: a}"s);

        // A single leaf is enough to keep its descriptor.
        const WeakOwner owner = ownerOf(tree, "value.name");
        wire::Node leaf = *findFirst(tree, "value.name");
        tree = {};
        QVERIFY(!owner.expired());
        QCOMPARE(leaf.text(), "a"s);
        leaf = {};
        QVERIFY(owner.expired());
        QVERIFY(!fast.isBlank());
    }

    void closingACaptureFreesTheTypesThatItDescribed()
    {
        auto capture = std::make_unique<Loaded>(recorded("rtps/10a"));
        const std::set<std::string> members = filter::KnownMembers(capture->snapshot).memberNames();
        QVERIFY(!members.empty());
        wire::Node tree = detailsOf(*capture, "value");
        const std::string before = outline(tree);
        const WeakOwner owner = ownerOf(tree, "value");
        capture.reset();
        QCOMPARE(outline(tree), before);
        tree = {};
        QVERIFY(owner.expired());
        const Loaded other(recorded("someip/01"));
        QVERIFY(!filter::KnownMembers(other.snapshot).require("value." + *members.begin()));
    }

    void aFoldKeepsItsTypeAlive()
    {
        Bytes payload = hex("00010000 2c010000");
        payload.resize(payload.size() + 600, 1);
        wire::Node tree = detailsOf(
            Loaded(samplesOnTheWire({payload}).write(),
                   optionsWith(loadedDefinitionsOf("@final struct Type { sequence<uint16> v; };", "types.idl"))),
            "value");
        const WeakOwner owner = ownerOf(tree, "value");
        auto unfold = findFirst(tree, "dds.elements")->unfold;
        tree = {};
        QVERIFY(!owner.expired());
        QCOMPARE((*unfold)().size(), 200U);
        QCOMPARE((*unfold)().back().text(), "257"s);
        unfold.reset();
        QVERIFY(owner.expired());
    }

    void aDraftKeepsItsDefinitionsUntilItIsDropped()
    {
        index::LoadedDefinitionsPtr definitions =
            loadedDefinitionsOf("@appendable struct Type { @key long id; @optional long more; };", "types.idl");
        const std::weak_ptr<const index::LoadedDefinitions> weakDefinitions = definitions;
        compose::Draft draft = dataOf(definitions, "Type", "value: {id: 1}");
        definitions.reset();
        const WeakOwner owner = ownerOf(draft.tree(), "value.id");
        const wire::Path values = findAll(draft.tree(), "value").at(0);
        std::vector<compose::Addition> additions = compose::additionsTo(draft, values);
        draft = withItem(draft, values, additions.at(0).item, {}).draft;
        draft = withNamed(draft, "value.more", "7").value();
        QCOMPARE(findFirst(draft.tree(), "value.more")->text(), "7"s);
        draft = {};
        QVERIFY(weakDefinitions.expired());
        QCOMPARE(additions.at(0).item.label(), "more"s);
        additions.clear();
        QVERIFY(owner.expired());
    }

    void anInstalledRosTypeLivesAsLongAsItsUsers()
    {
        QVERIFY(QDir().mkpath(scratch("opt/share/demo/msg")));
        writeFile("opt/share/demo/msg/Level.msg", asBytes("uint8 level\n"));
        qputenv("AMENT_PREFIX_PATH", scratch("opt").toUtf8());
        const auto restore = qScopeGuard([] { qunsetenv("AMENT_PREFIX_PATH"); });
        compose::Draft draft = dataOf(nullptr, "demo/msg/Level", "value: {level: 3}").compacted();
        const WeakOwner owner = ownerOf(draft.tree(), "value.level");
        QVERIFY(!owner.expired());
        QCOMPARE(ownerOf(withNamed(draft, "value.level", "4").value().tree(), "value.level").lock(), owner.lock());
        VERIFY_CONTAINS(filter::KnownMembers().require("value.level").error(), "needs definitions");
        draft = {};
        QVERIFY(owner.expired());
    }

    void aWordKeepsItsValueAndVariationUnderOtherDefinitions()
    {
        const std::string types = eventWith("out: {state: State}", "State: {type: uint8, bits: {low: 0-3}}");
        compose::Draft draft =
            compose::Draft::decode({compose::Format::SomeIp, loadedDefinitionsOf(types)}, notification(hex("85")))
                .value();
        draft = withVariation(draft, findAll(draft.tree(), "value.state.low").at(0), {}, {5});
        const WeakOwner first = ownerOf(draft.tree(), "value.state");
        wire::Node tree = compose::rewalk({compose::Format::SomeIp, loadedDefinitionsOf(types)}, draft.tree());
        draft = {};
        QVERIFY(first.expired());
        wire::Series series(std::move(tree));
        QVERIFY(series.advance(0, {}) && series.advance(0, {}));
        QCOMPARE(findFirst(series.tree(), "value.state")->bits, 0x86U);
    }
};

QTEST_GUILESS_MAIN(OwnershipTest)
#include "ownership_test.moc"
