#include "core/rtps/parameters.h"

#include "core/wire/tree.h"

#include "core/rtps/building.h"
#include "core/rtps/xtypes.h"
#include <fmt/core.h>

namespace reprowire::rtps {
namespace {

using namespace wire;
using enum FieldType;

const Octets participantGuid = guidField("rtps.param.participant_guid", "Participant GUID");
const Octets endpointGuid = guidField("rtps.param.endpoint_guid", "Endpoint GUID");
const Octets groupGuid = guidField("rtps.param.group_guid", "Group GUID");
const U32 entityId{
    "rtps.param.guid.entityId", "Entity ID", Hex, {.caption = Caption::Summary, .alwaysBigEndian = true}};
const GeneratedField entityOfGuid{"rtps.param.guid.entityId", "Entity ID", Hex};
const U32 domainId{
    "rtps.param.domain_id", "Domain", Unsigned, {.alias = "rtps.domain_id", .caption = Caption::Summary}};
const Octets domainTag = textField("rtps.domain_tag", "Domain tag");
const WordPair lease = durationField("rtps.participant_lease_duration", "Lease duration");
const U32 livelinessCount{"rtps.participant_manual_liveliness_count", "Count", Unsigned, {.caption = Caption::Summary}};
const Octets entityName = textField("rtps.param.entityName", "Name");
const Octets topicName = textField("rtps.param.topicName", "Topic", "topic");
const Octets typeName = textField("rtps.param.typeName", "Type");
const U8 expectsInlineQos{"rtps.expects_inline_qos", "Expects inline QoS", Flag, {.caption = Caption::Summary}};
const I32 largestSample{"rtps.param.type_max_size_serialized", "Largest sample", Signed, {.caption = Caption::Summary}};
const Octets typeInformation{"rtps.param.type_information", "Type information"};

const std::array builtInBits{
    Bits{"rtps.flag.participant_announcer", "SPDP writer", built_in_bit::spdpWriter},
    Bits{"rtps.flag.participant_detector", "SPDP reader", built_in_bit::spdpReader},
    Bits{"rtps.flag.publication_announcer", "Publications writer", built_in_bit::publicationsWriter},
    Bits{"rtps.flag.publication_detector", "Publications reader", built_in_bit::publicationsReader},
    Bits{"rtps.flag.subscription_announcer", "Subscriptions writer", built_in_bit::subscriptionsWriter},
    Bits{"rtps.flag.subscription_detector", "Subscriptions reader", built_in_bit::subscriptionsReader},
    Bits{"rtps.flag.participant_message_datawriter", "Participant message writer", 1 << 10},
    Bits{"rtps.flag.participant_message_datareader", "Participant message reader", 1 << 11},
    Bits{"rtps.flag.type_lookup_request_writer", "TypeLookup request writer", built_in_bit::typeRequestWriter},
    Bits{"rtps.flag.type_lookup_request_reader", "TypeLookup request reader", built_in_bit::typeRequestReader},
    Bits{"rtps.flag.type_lookup_reply_writer", "TypeLookup reply writer", built_in_bit::typeReplyWriter},
    Bits{"rtps.flag.type_lookup_reply_reader", "TypeLookup reply reader", built_in_bit::typeReplyReader},
    Bits{"rtps.flag.secure_publication_writer", "Secure publications writer", 1 << 16},
    Bits{"rtps.flag.secure_publication_reader", "Secure publications reader", 1 << 17},
    Bits{"rtps.flag.secure_subscription_writer", "Secure subscriptions writer", 1 << 18},
    Bits{"rtps.flag.secure_subscription_reader", "Secure subscriptions reader", 1 << 19},
    Bits{"rtps.flag.secure_participant_message_writer", "Secure participant message writer", 1 << 20},
    Bits{"rtps.flag.secure_participant_message_reader", "Secure participant message reader", 1 << 21},
    Bits{"rtps.flag.participant_stateless_message_writer", "Stateless message writer", 1 << 22},
    Bits{"rtps.flag.participant_stateless_message_reader", "Stateless message reader", 1 << 23},
    Bits{"rtps.flag.secure_participant_volatile_message_writer", "Volatile secure writer", 1 << 24},
    Bits{"rtps.flag.secure_participant_volatile_message_reader", "Volatile secure reader", 1 << 25},
    Bits{"rtps.flag.participant_secure_writer", "Secure SPDP writer", 1 << 26},
    Bits{"rtps.flag.participant_secure_reader", "Secure SPDP reader", 1 << 27},
    Bits{"rtps.flag.topic_announcer", "Topics writer", 1 << 28},
    Bits{"rtps.flag.topic_detector", "Topics reader", 1 << 29},
};

Traits builtInTraits()
{
    Traits traits{.caption = Caption::Summary};
    for (const Bits& bit : builtInBits)
        traits.bits.push_back(&bit);
    return traits;
}

const U32 builtInEndpoints{"rtps.param.builtin_endpoint_set", "Built-in endpoints", Hex, builtInTraits()};
const Bits bestEffortLiveliness{"rtps.flag.best_effort_participant_message_reader",
                                "Best-effort participant message reader", 1};
const U32 builtInQos{"rtps.param.builtin_endpoint_qos",
                     "Built-in endpoint QoS",
                     Hex,
                     {.bits = {&bestEffortLiveliness}, .caption = Caption::Summary}};

const Octets propertyName = textField("rtps.property_name", "Name");
const Octets propertyValue = textField("rtps.property_value", "Value");
const Octets propertyOctets{"rtps.property_binary_value", "Value"};

std::string describeProperty(const Node& group)
{
    const Node* name = group.child(propertyName);
    const Node* value = group.child(propertyValue);
    return name && value ? fmt::format("{}={}", name->text(), value->text()) : name ? name->text() : "";
}

const Group property{"rtps.property", "Property", {.caption = Caption::Summary, .describe = describeProperty}};
const Group properties{"rtps.properties", "Properties", {.caption = Caption::Summary}};
const Group binaryProperties{"rtps.binary_properties", "Binary properties"};

void walkProperties(Cursor& cursor, Announcement& to)
{
    walkSequence(cursor, properties, property, [&] {
        const auto group = cursor.group(property);
        const std::string_view name = walkString(cursor, propertyName);
        to.properties.emplace_back(name, walkString(cursor, propertyValue));
    });
    if (!cursor.has(binaryProperties, 4))
        return;
    walkSequence(cursor, binaryProperties, property, [&] {
        const auto group = cursor.group(property);
        walkString(cursor, propertyName);
        walkOctets(cursor, propertyOctets);
    });
}

const Octets tokenClass = textField("rtps.param.token_class", "Class", "rtps.pgm.data_holder.class_id");

void walkToken(Cursor& cursor, Announcement& to)
{
    to.secure = true;
    walkDataHolder(cursor);
}

const U32 securityAttributes{"rtps.param.security_attributes", "Attributes", Hex, {.caption = Caption::Summary}};
const U32 pluginAttributes{"rtps.param.plugin_security_attributes", "Plugin attributes", Hex};

void walkSecurityInfo(Cursor& cursor, Announcement& /*to*/)
{
    cursor.read(securityAttributes);
    cursor.read(pluginAttributes);
}

void walkDataTags(Cursor& cursor, Announcement& /*to*/)
{
    Announcement tags;
    walkProperties(cursor, tags);
}

const Octets filteredTopic = textField("rtps.param.contentFilterTopicName", "Filtered topic");
const Octets relatedTopic = textField("rtps.param.relatedTopicName", "Related topic");
const Octets filterClass = textField("rtps.param.filterClassName", "Filter class");
const Octets filterExpression = textField("rtps.param.filter_expression", "Expression");
const Group filterArguments{"rtps.param.expression_parameter_list", "Expression parameters"};
const Octets filterArgument = textField("rtps.param.expression_parameters", "Parameter");

void walkContentFilter(Cursor& cursor, Announcement& to)
{
    walkString(cursor, filteredTopic);
    walkString(cursor, relatedTopic);
    walkString(cursor, filterClass);
    to.filtersContent = !walkString(cursor, filterExpression).empty();
    walkSequence(cursor, filterArguments, stringGroup, [&] {
        const auto group = cursor.group(stringGroup);
        walkString(cursor, filterArgument);
    });
}

template <std::vector<Locator> Announcement::*List>
void walkLocatorInto(Cursor& cursor, Announcement& to)
{
    (to.*List).push_back(walkLocator(cursor, to.vendor));
}

Guid walkGuid(Cursor& cursor, const Octets& field)
{
    const Guid guid = Guid::from(cursor.read(field));
    if (cursor.asksFor(entityOfGuid))
        cursor.addGenerated(entityOfGuid, guid.entity);
    return guid;
}

/// The ids of the parameters that are also built below.
namespace pid {
constexpr u16 typeInformation = 0x0075;
constexpr u16 protocolVersion = 0x0015;
constexpr u16 vendorId = 0x0016;
constexpr u16 participantGuid = 0x0050;
constexpr u16 domainId = 0x000F;
constexpr u16 participantLeaseDuration = 0x0002;
constexpr u16 metatrafficUnicastLocator = 0x0032;
constexpr u16 defaultUnicastLocator = 0x0031;
constexpr u16 builtInEndpointSet = 0x0058;
constexpr u16 entityName = 0x0062;
constexpr u16 endpointGuid = 0x005A;
constexpr u16 typeName = 0x0007;
constexpr u16 topicName = 0x0005;
} // namespace pid

using A = Announcement;

constexpr auto table = std::to_array<Parameter>({
    {pid::protocolVersion, "PID_PROTOCOL_VERSION", [](Cursor& cursor, A&) { walkVersion(cursor); }},
    {pid::vendorId, "PID_VENDOR_ID", [](Cursor& cursor, A& to) { to.vendor = walkVendor(cursor); }},
    {pid::participantGuid, "PID_PARTICIPANT_GUID",
     [](Cursor& cursor, A& to) { to.participant = walkGuid(cursor, participantGuid); }},
    {0x0051, "PID_PARTICIPANT_ENTITY_ID", [](Cursor& cursor, A&) { cursor.read(entityId); }},
    {pid::domainId, "PID_DOMAIN_ID", [](Cursor& cursor, A& to) { to.domain = cursor.read(domainId); }},
    {0x4014, "PID_DOMAIN_TAG", [](Cursor& cursor, A& to) { to.domainTag = walkString(cursor, domainTag); }},
    {pid::participantLeaseDuration, "PID_PARTICIPANT_LEASE_DURATION",
     [](Cursor& cursor, A& to) { to.lease = walkDuration(cursor, lease, to.vendor); }},
    {pid::metatrafficUnicastLocator, "PID_METATRAFFIC_UNICAST_LOCATOR", walkLocatorInto<&A::discoveryUnicast>},
    {0x0033, "PID_METATRAFFIC_MULTICAST_LOCATOR", walkLocatorInto<&A::discoveryMulticast>},
    {pid::defaultUnicastLocator, "PID_DEFAULT_UNICAST_LOCATOR", walkLocatorInto<&A::unicast>},
    {0x0048, "PID_DEFAULT_MULTICAST_LOCATOR", walkLocatorInto<&A::multicast>},
    {pid::builtInEndpointSet, "PID_BUILTIN_ENDPOINT_SET",
     [](Cursor& cursor, A& to) { to.builtInEndpoints = cursor.read(builtInEndpoints); }},
    {0x0044, "PID_PARTICIPANT_BUILTIN_ENDPOINTS",
     [](Cursor& cursor, A& to) { to.builtInEndpoints = cursor.read(builtInEndpoints); }},
    {0x0077, "PID_BUILTIN_ENDPOINT_QOS", [](Cursor& cursor, A&) { cursor.read(builtInQos); }},
    {0x0034, "PID_PARTICIPANT_MANUAL_LIVELINESS_COUNT", [](Cursor& cursor, A&) { cursor.read(livelinessCount); }},
    {pid::entityName, "PID_ENTITY_NAME", [](Cursor& cursor, A& to) { to.name = walkString(cursor, entityName); }},
    {0x0059, "PID_PROPERTY_LIST", walkProperties},
    {0x1001, "PID_IDENTITY_TOKEN", walkToken},
    {0x1002, "PID_PERMISSIONS_TOKEN", walkToken},
    {0x1003, "PID_DATA_TAGS", walkDataTags},
    {0x1004, "PID_ENDPOINT_SECURITY_INFO", walkSecurityInfo},
    {0x1005, "PID_PARTICIPANT_SECURITY_INFO", walkSecurityInfo},
    {0x1006, "PID_IDENTITY_STATUS_TOKEN", walkToken},
    {pid::endpointGuid, "PID_ENDPOINT_GUID", [](Cursor& cursor, A& to) { to.endpoint = walkGuid(cursor, endpointGuid); }},
    {0x0052, "PID_GROUP_GUID", [](Cursor& cursor, A&) { walkGuid(cursor, groupGuid); }},
    {0x0053, "PID_GROUP_ENTITY_ID", [](Cursor& cursor, A&) { cursor.read(entityId); }},
    {0x002F, "PID_UNICAST_LOCATOR", walkLocatorInto<&A::unicast>},
    {0x0030, "PID_MULTICAST_LOCATOR", walkLocatorInto<&A::multicast>},
    {0x0043, "PID_EXPECTS_INLINE_QOS", [](Cursor& cursor, A&) { cursor.read(expectsInlineQos); }},
    {0x0035, "PID_CONTENT_FILTER_PROPERTY", walkContentFilter},
    {0x0060, "PID_TYPE_MAX_SIZE_SERIALIZED", [](Cursor& cursor, A&) { cursor.read(largestSample); }},
    {0x0072, "PID_TYPE_OBJECT"},
    {pid::typeInformation, "PID_TYPE_INFORMATION",
     [](Cursor& cursor, A& to) {
 const ByteView information = cursor.rest(typeInformation);
 append(to.typeInformation, information);
 xtypes::showInformation(cursor, information); }},
    {pid::typeName, "PID_TYPE_NAME", [](Cursor& cursor, A& to) { to.type = walkString(cursor, typeName); }},
    {pid::topicName, "PID_TOPIC_NAME", [](Cursor& cursor, A& to) { to.topic = walkString(cursor, topicName); }},
});

} // namespace

std::string_view walkDataHolder(Cursor& cursor)
{
    const std::string_view classId = walkString(cursor, tokenClass);
    Announcement token;
    walkProperties(cursor, token);
    return classId;
}

std::span<const Parameter> discoveryParameters()
{
    return table;
}

Node makeParticipantGuid(const Guid& guid)
{
    return makeParameter(pid::participantGuid, {leafNode(participantGuid, guid.octets())});
}

Nodes makeParticipantParameters(const ParticipantValues& participant)
{
    return {makeParameter(pid::protocolVersion),
            makeParameter(pid::vendorId),
            makeParticipantGuid(participant.guid),
            makeParameter(pid::domainId, {leafNode(domainId, participant.domain)}),
            makeParameter(pid::entityName, {textNode(entityName, participant.name)}),
            makeParameter(pid::builtInEndpointSet, {leafNode(builtInEndpoints, participant.builtInEndpoints)}),
            makeParameter(pid::metatrafficUnicastLocator, {makeLocator(participant.locator)}),
            makeParameter(pid::defaultUnicastLocator, {makeLocator(participant.locator)}),
            makeParameter(pid::participantLeaseDuration, {makeDuration(lease, participant.lease)})};
}

Node makeEndpointGuid(const Guid& guid)
{
    return makeParameter(pid::endpointGuid, {leafNode(endpointGuid, guid.octets())});
}

Nodes makeEndpointParameters(const Guid& guid, std::string_view topic, std::string_view type, const Qos& qos,
                             ByteView information)
{
    Nodes parameters = makeQosParameters(qos);
    parameters.insert(parameters.begin(),
                      {makeEndpointGuid(guid), makeParticipantGuid({guid.prefix, entity::participant}),
                       makeParameter(pid::topicName, {textNode(topicName, topic)}),
                       makeParameter(pid::typeName, {textNode(typeName, type)})});
    if (!information.empty())
        parameters.push_back(makeParameter(pid::typeInformation, {leafNode(typeInformation, information)}));
    return parameters;
}

} // namespace reprowire::rtps
