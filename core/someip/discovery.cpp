#include "core/someip/discovery.h"

#include "core/wire/tree.h"

#include "core/someip/building.h"
#include "core/someip/option_runs.h"
#include "core/wire/variation.h"
#include <fmt/core.h>
#include <utility>

namespace reprowire::someip {
namespace {

using namespace wire;
using enum FieldType;

const U8 entryType{"someipsd.entry.type",
                   "Type",
                   Hex,
                   {.names = {{entry_type::find, "Find"},
                              {entry_type::subscribe, "Subscribe"},
                              {entry_type::subscribeAck, "SubscribeAck"},
                              {entry_type::offer, "Offer"}},
                    .caption = Caption::Kind,
                    .affectsLayout = true,
                    .initial = entry_type::offer}};

const U16 service{"someipsd.entry.serviceid", "Service ID", Hex, {.names = {{anyService, "any"}}}};
const U16 instance{"someipsd.entry.instanceid", "Instance ID", Hex, {.names = {{anyInstance, "any"}}, .initial = 1}};
const U8 majorVersion{
    "someipsd.entry.majorver", "Major version", Unsigned, {.names = {{anyMajor, "any"}}, .initial = 1}};
const U24 ttl{
    "someipsd.entry.ttl", "TTL (seconds)", Unsigned, {.names = {{untilReboot, "until reboot"}}, .initial = 3}};
const U32 minorVersion{"someipsd.entry.minorver", "Minor version", Unsigned, {.names = {{anyMinor, "any"}}}};
const U8 entryReserved{"someipsd.entry.reserved", "Reserved", Hex};
const Bits wantsInitialData{"someipsd.entry.initialevents", "Initial data requested", 0x80};
const Bits counter{"someipsd.entry.counter", "Counter", 0x0F, Hex};
const U8 eventgroupFlags{"someipsd.entry.flags", "Flags and counter", Hex, {.bits = {&wantsInitialData, &counter}}};
const U16 eventgroup{"someipsd.entry.eventgroupid", "Eventgroup ID", Hex};

/// Wireshark's filter fields for the actions, in the order of `Action`. Each value combines the service, instance and
/// eventgroup ids.
const std::array actionFields{
    GeneratedField{"someipsd.entry.findservice", "Find key", Hex},
    GeneratedField{"someipsd.entry.offerservice", "Offer key", Hex},
    GeneratedField{"someipsd.entry.stopofferservice", "StopOffer key", Hex},
    GeneratedField{"someipsd.entry.subscribeeventgroup", "Subscribe key", Hex},
    GeneratedField{"someipsd.entry.stopsubscribeeventgroup", "StopSubscribe key", Hex},
    GeneratedField{"someipsd.entry.subscribeeventgroupack", "SubscribeAck key", Hex},
    GeneratedField{"someipsd.entry.subscribeeventgroupnack", "SubscribeNack key", Hex},
};

std::string describeEntry(const Node& group)
{
    const auto value = [&]<class T, u8 Width>(const Number<T, Width>& field) {
        const Node* node = group.child(field);
        return static_cast<T>(node ? node->bits : 0);
    };
    return describe({value(entryType),
                     {},
                     value(service),
                     value(instance),
                     value(majorVersion),
                     value(ttl),
                     value(minorVersion),
                     value(eventgroup)});
}

const Group entryGroup{
    "someipsd.entry", "Entry", {.caption = Caption::Summary, .describe = describeEntry, .titled = true}};

Entry walkEntry(Cursor& cursor)
{
    const auto group = cursor.group(entryGroup);
    Entry entry;
    entry.type = cursor.read(entryType);
    cursor.expect(!entryType.nameOf(entry.type).empty(), entryType, "Receivers ignore an entry of an unknown type");
    entry.runs = walkRuns(cursor);
    entry.service = cursor.read(service);
    entry.instance = cursor.read(instance);
    entry.major = cursor.read(majorVersion);
    entry.ttl = cursor.read(ttl);
    if (entry.isForEventgroup()) {
        cursor.read(entryReserved);
        entry.counter = static_cast<u8>(counter.of(cursor.read(eventgroupFlags)));
        entry.eventgroup = cursor.read(eventgroup);
    } else {
        entry.minor = cursor.read(minorVersion);
    }
    if (const EntryAction action = entry.action(); action != EntryAction::Unknown)
        cursor.addGenerated(actionFields[static_cast<std::size_t>(action) - 1],
                            u64{entry.service} << 32 | u64{entry.instance} << 16 | entry.eventgroup);
    return entry;
}

const Group discoveryGroup{"someipsd", "Service discovery", {.caption = Caption::Summary}};
const Bits rebootFlag{"someipsd.flags.reboot", "Reboot", 0x80};
const Bits unicastFlag{"someipsd.flags.unicast", "Unicast", 0x40};
const Bits initialDataFlag{"someipsd.flags.exp_init_events", "Explicit initial data", 0x20};
const U8 flags{
    "someipsd.flags", "Flags", Hex, {.bits = {&rebootFlag, &unicastFlag, &initialDataFlag}, .initial = 0xC0}};
const U24 reserved{"someipsd.reserved", "Reserved", Hex};
const U32 entriesLength{
    "someipsd.length_entriesarray", "Length of the entries", Unsigned, {.derived = Derived::SizeOfNext}};
const Group entries{"someipsd.entries", "Entries", {.caption = Caption::Summary}};
const U32 optionsLength{
    "someipsd.length_optionsarray", "Length of the options", Unsigned, {.derived = Derived::SizeOfNext}};
const Group options{"someipsd.options", "Options"};

void walkEntries(Cursor& cursor, Discovery& discovery)
{
    constexpr std::size_t entrySize = 16;
    const u32 size = cursor.read(entriesLength);
    cursor.require(size % entrySize == 0, entriesLength, "The length of the entries must be a multiple of 16");
    const auto group = cursor.group(entries);
    const auto limit = cursor.limit(size, entriesLength);
    while (cursor.more(entryGroup, entrySize))
        discovery.entries.push_back(walkEntry(cursor));
}

void walkOptions(Cursor& cursor, Discovery& discovery)
{
    const u32 size = cursor.read(optionsLength);
    const auto group = cursor.group(options);
    const auto limit = cursor.limit(size, optionsLength);
    while (cursor.more(optionGroup))
        discovery.options.push_back(walkOption(cursor));
}

} // namespace

EntryAction Entry::action() const
{
    switch (type) {
    case entry_type::find: return EntryAction::Find;
    case entry_type::offer: return ttl ? EntryAction::Offer : EntryAction::StopOffer;
    case entry_type::subscribe: return ttl ? EntryAction::Subscribe : EntryAction::StopSubscribe;
    case entry_type::subscribeAck: return ttl ? EntryAction::Ack : EntryAction::Nack;
    default: return EntryAction::Unknown;
    }
}

std::vector<const Option*> Discovery::optionsOf(const Entry& entry) const
{
    std::vector<const Option*> found;
    for (const Entry::OptionRun run : entry.runs) {
        for (std::size_t index = run.first; index < std::min<std::size_t>(run.first + run.count, options.size());
             ++index)
            found.push_back(&options[index]);
    }
    return found;
}

Discovery walkDiscovery(Cursor& cursor)
{
    const auto group = cursor.group(discoveryGroup);
    Discovery discovery;
    const u8 set = cursor.read(flags);
    discovery.reboot = rebootFlag.in(set);
    discovery.unicast = unicastFlag.in(set);
    cursor.expect(discovery.unicast, flags, "The unicast flag should always be set; vsomeip ignores a Find without it");
    cursor.read(reserved);
    walkEntries(cursor, discovery);
    walkOptions(cursor, discovery);
    const bool allOptionsExist =
        std::all_of(discovery.entries.begin(), discovery.entries.end(), [&](const Entry& entry) {
            return discovery.optionsOf(entry).size() == std::size_t{entry.runs[0].count} + entry.runs[1].count;
        });
    cursor.require(allOptionsExist, entries, "An entry refers to an option that the message does not have");
    return discovery;
}

std::string_view actionName(EntryAction action)
{
    constexpr std::array<std::string_view, 8> names{"Unknown entry", "Find",          "Offer",        "StopOffer",
                                                    "Subscribe",     "StopSubscribe", "SubscribeAck", "SubscribeNack"};
    return names[static_cast<std::size_t>(action)];
}

std::string describe(const Entry& entry)
{
    const auto orAny = [](u32 value, u32 wildcard) {
        return value == wildcard ? std::string("*") : std::to_string(value);
    };
    const std::string start = fmt::format("{} 0x{:04x}.{} v{}", actionName(entry.action()), entry.service,
                                          entry.instance == anyInstance ? "*" : fmt::format("0x{:04x}", entry.instance),
                                          orAny(entry.major, anyMajor));
    if (entry.isForEventgroup())
        return fmt::format("{} group 0x{:04x}", start, entry.eventgroup);
    return fmt::format("{}.{}", start, orAny(entry.minor, anyMinor));
}

Node makeDiscovery(const Entry& entry, const std::vector<Option>& endpoints)
{
    // The walk takes either the minor version or the eventgroup, as the entry's type calls for.
    const Node entryNode = groupNode(
        entryGroup,
        {leafNode(entryType, entry.type), leafNode(service, entry.service), leafNode(instance, entry.instance),
         leafNode(majorVersion, entry.major), leafNode(ttl, entry.ttl), leafNode(minorVersion, entry.minor),
         leafNode(eventgroupFlags, counter.insert(entry.counter)), leafNode(eventgroup, entry.eventgroup)});
    Nodes optionNodes;
    for (const Option& option : endpoints)
        optionNodes.push_back(makeEndpointOption(option));
    return groupNode(discoveryGroup, {groupNode(entries, {entryNode}), groupNode(options, std::move(optionNodes))});
}

void setRebootFlag(Node& tree, bool reboot)
{
    if (Node* word = findField(tree, flags))
        assign(*word, &rebootFlag, {reboot});
}

} // namespace reprowire::someip
