#include "core/util/text.h"
#include "tests/support/support.h"

using namespace reprowire;
using namespace reprowire::test;

namespace {

const QString someIpFields = "someip.serviceid someip.methodid someip.length someip.clientid someip.sessionid "
                             "someip.protoversion someip.interfaceversion someip.messagetype "
                             "someip.returncode someip.tp.offset someipsd.flags someipsd.entry.type "
                             "someipsd.entry.serviceid someipsd.entry.instanceid someipsd.entry.majorver "
                             "someipsd.entry.minorver someipsd.entry.ttl someipsd.entry.eventgroupid "
                             "someipsd.entry.offerservice someipsd.entry.subscribeeventgroup "
                             "someipsd.option.type someipsd.option.ipv4address someipsd.option.ipv6address "
                             "someipsd.option.proto someipsd.option.port";
const QString rtpsFields = "rtps.vendorId rtps.version.major rtps.version.minor rtps.guidPrefix.src "
                           "rtps.guidPrefix.dst rtps.sm.id rtps.sm.rdEntityId rtps.sm.wrEntityId "
                           "rtps.octets_to_inline_qos rtps.heartbeat_count rtps.acknack.count rtps.nack_frag.count "
                           "rtps.data_frag.number rtps.data_frag.num_fragments "
                           "rtps.data_frag.size rtps.data_frag.sample_size rtps.param.id rtps.param.entityName "
                           "rtps.param.participant_guid rtps.param.endpoint_guid "
                           "rtps.param.builtin_endpoint_set rtps.param.partition rtps.param.status_info "
                           "rtps.locator.port rtps.locator.ipv4 rtps.locator.ipv6 "
                           "rtps.reliability_kind rtps.durability rtps.ownership rtps.liveliness.kind "
                           "rtps.destination_order rtps.presentation.access_scope rtps.history_depth";
const QString lowerFields = "frame.number frame.time_epoch frame.time_relative frame.len eth.src eth.dst ip.src ip.dst "
                            "ip.len ip.ttl ipv6.src ipv6.dst udp.srcport udp.dstport udp.length";

/// Versions of tshark differ in whether they print a number in hex.
std::string inDecimal(const std::string& cell)
{
    QStringList values = QString::fromStdString(cell).split(u',');
    for (QString& value : values)
        value = value.startsWith("0x") ? QString::number(value.toULongLong(nullptr, 16)) : value;
    return values.join(u',').toStdString();
}

void compare(const QString& path, const QString& protocol, const QString& fields, const QStringList& options)
{
    const QStringList names = fields.split(u' ');
    std::vector<std::string> ourNames;
    for (const QString& name : names)
        ourNames.push_back(name.toStdString());
    const Loaded capture(path);
    // tshark joins the messages of a frame in one line, so frames with several messages are left out.
    const std::vector<std::string> frames = capture.fields("udp", {"frame.number"});
    std::string single = "udp";
    for (auto shared = frames.begin(); (shared = std::adjacent_find(shared, frames.end())) != frames.end(); ++shared)
        single += " && frame.number != " + *shared;
    const std::vector<std::string> ours = capture.fields(single, ourNames);
    const std::vector<std::string> theirs =
        tshark(path, protocol + " && !icmp && !icmpv6 && " + single.c_str(), names, options);
    QVERIFY(!theirs.empty());
    QCOMPARE(ours.size(), theirs.size());
    for (std::size_t row = 0; row < ours.size(); ++row) {
        const QStringList left = QString::fromStdString(ours[row]).split(u'\t');
        const QStringList right = QString::fromStdString(theirs[row]).split(u'\t');
        for (qsizetype i = 0; i < names.size(); ++i) {
            const std::string place =
                fmt::format("frame {} {} ", left[0].toStdString(), ourNames[static_cast<std::size_t>(i)]);
            QCOMPARE(place + inDecimal(left.value(i).toStdString()), place + inDecimal(right.value(i).toStdString()));
        }
    }
}

} // namespace

class TsharkTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void rtpsFieldsAgree()
    {
        for (const char* name : {"01", "03b", "05_qos_cyclone", "05_qos_fast", "07c", "09b", "11", "12c", "12d"})
            compare(recorded("rtps/"s.append(name).c_str()), "rtps", lowerFields + " " + rtpsFields, {});
    }

    void someIpFieldsAgree()
    {
        for (const char* name : {"01", "04", "05_nack", "09_any_sll2", "09_ipv6", "10_vlan_double"})
            compare(recorded("someip/"s.append(name).c_str()), "someip", lowerFields + " " + someIpFields,
                    {"-d", "udp.port==30490-30700,someip"});
    }

    void readsEveryLinkThatScapyWrites()
    {
        const QDir folder(scratch("links"));
        QVERIFY(folder.mkpath("."));
        const Ran made = run("/usr/bin/python3", {sourcePath("tests/interop/links.py"), folder.path()});
        QVERIFY2(made.status == 0, made.err.c_str());
        QCOMPARE(folder.entryList(QDir::Files).size(), 10);
        for (const QFileInfo& file : folder.entryInfoList(QDir::Files)) {
            QCOMPARE(Loaded(file.filePath()).rows().size(), 2U);
            compare(file.filePath(), "someip",
                    "frame.number ip.src ipv6.src udp.dstport someip.methodid someip.payload",
                    {"-d", "udp.port==5000,someip"});
        }
    }
};

QTEST_GUILESS_MAIN(TsharkTest)
#include "tshark_test.moc"
