#include "core/peers/fault_rule.h"

#include "core/net/packet.h"
#include "core/util/text.h"
#include "core/wire/value_text.h"

#include <algorithm>
#include <array>

namespace reprowire::peers {

namespace {

index::Layers layersOwning(std::string_view name)
{
    return index::Layers::owning(name).value_or(index::Layers());
}

/// Whether a fault can know the field's value. A peer's message is examined at its socket, where it has no frame yet,
/// and where the only known parts of its headers are the addresses, the ports and the size. A bridge has the headers,
/// but not what only the indexer finds out.
bool isKnownAt(FaultSite site, std::string_view name)
{
    constexpr std::array<std::string_view, 18> socketFields{
        "ip",           "ip.version", "ip.proto",    "ip.src",   "ip.dst",      "ipv6",
        "ipv6.version", "ipv6.nxt",   "ipv6.src",    "ipv6.dst", "udp",         "udp.srcport",
        "udp.dstport",  "udp.length", "udp.payload", "tcp",      "tcp.srcport", "tcp.dstport"};
    const index::Layers layers = layersOwning(name);
    if (layers.protocols != 0)
        return !name.starts_with("rtps.reassembled") && name != "someip.time";
    if (layers.malformed || layers.summary)
        return true;
    if (site == FaultSite::Peer)
        return std::ranges::count(socketFields, name) > 0;
    return layers.network && !layers.encapsulation && !name.ends_with(".stream") &&
           name != "tcp.analysis.retransmission";
}

filter::Filter matchFilterOf(const Settings& settings, FaultSite site, const filter::KnownMembers& members)
{
    const filter::Checked<filter::Filter> filter = filter::Filter::compile(settings.text("match"), members);
    if (!filter)
        throw StepError{"match: " + filter.error().text};
    for (const wire::FieldNamePtr& name : filter->names()) {
        if (std::ranges::any_of(name->fields, [&](const wire::Field* field) { return isKnownAt(site, field->name); }))
            continue;
        if (site == FaultSite::Bridge)
            throw StepError{phrase("match: {} has a value only in a capture. On a bridge, use the fields of the "
                                   "headers and of the message, and choose the direction with from",
                                   name->name)};
        throw StepError{phrase("match: {} has no value here, because a fault sees each message at its socket and not "
                               "in a capture. Use the message's own fields, malformed, summary, addresses or ports",
                               name->name)};
    }
    return *filter;
}

/// A mistake that shows only at the first message would end the fault. The type of a payload's value is not known yet.
void checkNewValue(const wire::FieldName& name, const std::string& text)
{
    const auto takesText = [&](const wire::Field* field) {
        return field->type == wire::FieldType::Tree || wire::parseValue(*field, text).has_value();
    };
    if (!wire::isValueName(name.name) && !text.starts_with('+') && std::ranges::none_of(name.fields, takesText))
        orThrow(wire::parseValue(name.first(), text), name.name);
}

std::vector<NewValue> newValuesOf(const Settings& settings, FaultSite site, const filter::KnownMembers& members)
{
    std::vector<NewValue> result;
    const yaml::Item* values = settings.tree("set");
    if (!values)
        return result;
    if (values->kind != yaml::Item::Kind::Map)
        throw StepError{phrase("set: give fields with their values, as in {{someip.length: +10}}")};
    for (const yaml::Item& value : values->children) {
        const wire::FieldNamePtr name = orThrow(members.require(value.key), "set");
        const std::string_view fullName = name->first().name;
        const bool isHeaderField = std::ranges::count(net::fieldPrefixes, fullName.substr(0, fullName.find('.'))) > 0;
        if (layersOwning(fullName).protocols == 0 && !(isHeaderField && site == FaultSite::Bridge))
            throw StepError{phrase("set: {} is not part of the message, so a fault cannot change it", name->name)};
        checkNewValue(*name, value.text);
        result.push_back({name, value.text, isHeaderField});
    }
    return result;
}

std::vector<const wire::FieldName*> fieldsOf(const std::vector<NewValue>& values)
{
    std::vector<const wire::FieldName*> fields;
    for (const NewValue& value : values)
        fields.push_back(value.field.get());
    return fields;
}

bool isFragmentField(const wire::FieldName* field)
{
    const std::string& name = field->name;
    return name == "ip.flags.mf" || name == "ip.frag_offset" || name == "ip.fragmentation" ||
           name.starts_with("ipv6.fraghdr");
}

/// The fields that a rule names decide what it counts.
void chooseUnit(FaultRule& rule, bool wholeDatagram)
{
    std::vector<const wire::FieldName*> names = fieldsOf(rule.values);
    for (const wire::FieldNamePtr& name : rule.filter.names())
        names.push_back(name.get());
    const index::Layers layers = index::Layers::holding(names);
    rule.namesMessageFields = layers.protocols != 0 || layers.malformed || layers.summary;
    rule.namesValues = layers.values;
    rule.needsDiscovery = layers.values || std::ranges::any_of(names, [](const wire::FieldName* name) {
                              return filter::namesTopics(*name) || name->name == "rtps.param.typeName";
                          });
    rule.filterNamesValues = index::Layers::holding(wire::borrow(rule.filter.names())).values;
    if (std::ranges::any_of(names, isFragmentField))
        rule.unit = FaultUnit::Frame;
    else if (rule.namesMessageFields && !wholeDatagram)
        rule.unit = FaultUnit::Message;
    if (rule.unit == FaultUnit::Frame && rule.namesMessageFields)
        throw StepError{phrase("a fault that names the fields of IP fragments sees single frames, so it cannot also "
                               "name the fields of a message")};
}

void checkEffects(const FaultRule& rule, FaultSite site)
{
    if (site == FaultSite::Peer && (rule.resets || !rule.fromInterface.empty()))
        throw StepError{
            phrase("{}: this setting needs a bridge, and the fault applies to a peer", rule.resets ? "reset" : "from")};
    if (site == FaultSite::Bridge && rule.forReceived)
        throw StepError{phrase("of: on a bridge, choose the direction with from, as in from: eth0")};
    if (rule.forReceived && !rule.drops && (rule.values.empty() || rule.reorders || rule.delay > 0 || rule.copies > 1))
        throw StepError{phrase("received messages can only be dropped or changed; give drop: true, or set")};
    const bool changesMessages =
        rule.drops || !rule.values.empty() || rule.reorders || rule.delay > 0 || rule.copies > 1;
    if (rule.resets && changesMessages)
        throw StepError{phrase("reset: the connection ends at the message, so the fault can do nothing else to it")};
    if (!changesMessages && !rule.resets)
        throw StepError{phrase("the fault does nothing; give set, drop, delay, copies or reorder")};
    if (rule.requiresCrc && !rule.setsMessageField())
        throw StepError{phrase("update_crc: the fault sets no field of a message, so the CRC stays as it is")};
}

} // namespace

FaultRule::FaultRule(const Settings& settings, FaultSite site, const filter::KnownMembers& members, FaultRecord& record)
    : filter(matchFilterOf(settings, site, members)),
      matcher(filter),
      values(newValuesOf(settings, site, members)),
      valueReader(fieldsOf(values)),
      activation(record),
      description(descriptionOf(settings)),
      forReceived(settings.is("of", "received")),
      fromInterface(settings.text("from")),
      toSkip(settings.number<u32>("skip").value_or(0)),
      remaining(settings.number<u32>("count")),
      oneIn(std::max(settings.number<u32>("one_in").value_or(1), 1U)),
      updatesCrc(settings.has("update_crc") ? settings.isOn("update_crc") : site == FaultSite::Peer),
      requiresCrc(settings.isOn("update_crc")),
      drops(settings.isOn("drop") || settings.number<u16>("copies") == 0),
      reorders(settings.isOn("reorder")),
      resets(settings.isOn("reset")),
      delay(settings.pause("delay")),
      copies(settings.number<u16>("copies").value_or(1))
{
    checkEffects(*this, site);
    if (site == FaultSite::Bridge)
        chooseUnit(*this, settings.isOn("whole_datagram"));
}

std::string descriptionOf(const Settings& settings)
{
    const std::string_view key = settings.action().key;
    return printable(fmt::format("{}: {}", key, settings.identity().substr(key.size())));
}

} // namespace reprowire::peers
