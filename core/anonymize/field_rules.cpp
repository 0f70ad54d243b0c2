#include "core/anonymize/field_rules.h"

#include "core/wire/registry.h"

#include <QRegularExpression>

#include <map>

namespace reprowire::anonymize {

namespace {

const std::map<std::string_view, Content>& ruleTable()
{
    using enum Content;
    static const std::map<std::string_view, Content> table{
        {"fpp.preamble", Harmless},
        // Linux leaves old bytes of another address here.
        {"sll.unused", Padding},
        {"ip.checksum", Checksum},
        {"udp.checksum", Checksum},
        {"tcp.checksum", Checksum},
        {"tcp.options", TcpOptions},
        {"icmp.checksum", Checksum},
        {"icmpv6.checksum", Checksum},
        {"icmpv6.nd.ra.parameters", Harmless},
        {"igmp.checksum", Checksum},

        {"rtps.tcp.magic", Harmless},
        {"rtps.tcp.checksum", Checksum},
        {"rtps.header_extension.checksum", Checksum},
        {"rtps.guidPrefix", Guid},
        {"rtps.guid", Guid},
        {"rtps.participant_message.guidPrefix", Guid},
        {"rtps.param.key_hash", KeyHash},
        {"rtps.sm.id", SubmessageId},
        {"rtps.sm.body", SubmessageBody},
        {"rtps.sm.wrEntityId", WriterId},
        {"rtps.param.id", ParameterId},
        {"rtps.parameter_data", ParameterValue},
        {"rtps.issueData", Payload},
        {"rtps.non_standard_data", Payload},
        {"rtps.locator.ipv4_prefix", Unknown},
        {"rtps.locator.address", Id},
        {"rtps.filter_signature", Id},
        {"rtps.secure.data_header.transformation_key", Id},
        {"rtps.secure.data_header.session_id", Id},
        {"rtps.secure.data_header.init_vector_suffix", Id},
        {"rtps.param.topicName", Topic},
        {"rtps.param.contentFilterTopicName", Topic},
        {"rtps.param.relatedTopicName", Topic},
        {"rtps.param.typeName", Type},
        {"rtps.param.partition", Partition},
        {"rtps.param.entityName", Text},
        {"rtps.domain_tag", Text},
        {"rtps.property_name", Text},
        {"rtps.property_value", PropertyValue},
        {"rtps.param.token_class", Text},
        {"rtps.pgm.data_holder.message_class_id", Text},
        {"rtps.param.filterClassName", Text},
        {"rtps.param.filter_expression", Text},
        {"rtps.param.expression_parameters", Text},
        {"rtps.param.userData", UserData},
        // The fields of TypeInformation follow as an overlay.
        {"rtps.param.type_information", Padding},
        {"dds.xtypes.hash", TypeHash},
        {"dds.xtypes.name_hash", NameHash},
        {"dds.xtypes.type_name", Type},
        {"dds.xtypes.name", Name},
        {"dds.xtypes.writer", Guid},
        {"dds.xtypes.instance", Text},
        {"dds.xtypes.small_sizes", Harmless},

        {"someip.payload", Payload},
        {"someipsd.option.config_string_element", Setting},
        {"someipsd.option.crc", Unknown},
    };
    return table;
}

} // namespace

Content contentOf(const wire::Field& field)
{
    for (const std::string_view name : {field.name, field.traits.alias}) {
        if (const auto rule = ruleTable().find(name); rule != ruleTable().end())
            return rule->second;
    }
    if (wire::isPadding(field))
        return Content::Padding;
    // The only values that are walked are those of the ROS 2 graph: names of nodes, and GUIDs.
    if (wire::isValueName(field.name) && holdsBytes(field.type))
        return isText(field.type) ? Content::Name : Content::Guid;
    switch (field.type) {
    case wire::FieldType::Mac: return Content::Mac;
    case wire::FieldType::Ipv4: return Content::Ipv4;
    case wire::FieldType::Ipv6: return Content::Ipv6;
    default: return holdsBytes(field.type) ? Content::Unknown : Content::Harmless;
    }
}

std::vector<std::string_view> fieldsWithRules()
{
    std::vector<std::string_view> names;
    for (const auto& [name, content] : ruleTable())
        names.push_back(name);
    return names;
}

bool isStandardText(std::string_view text)
{
    static const QRegularExpression standard(
        R"(\A(RTPSParticipant|\[ENTITY\]|DDSSQL|PARTICIPANT_TYPE|DS_VERSION|__(ProcessName|Hostname|Pid|NetworkAddresses))"
        R"(|fastdds\.physical_data\.(host|user|process)|fastdds\.type_propagation)"
        R"(|dds\.sys_info\.(hostname|process_id|username|executable_filepath|target|creation_timestamp|execution_timestamp))"
        R"(|dds\.(cert|ca|perm_ca)\.(sn|algo)|dds\.sec\.(auth|auth_request))"
        R"(|DDS:Auth:PKI-DH:\d\.\d(\+(AuthReq|Req|Reply|Final))?|DDS:Access:Permissions:\d\.\d)\z)");
    return standard.match(QString::fromUtf8(text.data(), std::ssize(text))).hasMatch();
}

bool hasStandardValues(std::string_view property)
{
    return property == "PARTICIPANT_TYPE" || property == "DS_VERSION";
}

} // namespace reprowire::anonymize
