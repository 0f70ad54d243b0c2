#include "core/rtps/building.h"
#include "core/rtps/parameters.h"

#include <utility>

namespace reprowire::rtps {
namespace {

using namespace wire;
using enum FieldType;

constexpr u16 padId = 0x0000;
constexpr u16 sentinelId = 0x0001;
constexpr u16 vendorBit = 0x8000;
constexpr u16 mustUnderstandBit = 0x4000;

/// The parameter types, for one family of vendors.
class ParameterTable {
public:
    explicit ParameterTable(vendor::Family family)
        : m_parameters(collect(family)), m_id{"rtps.param.id", "Parameter ID", Hex, traits()}
    {
    }

    const U16& id() const { return m_id; }
    const Parameter* find(u16 id) const
    {
        const auto found = std::find_if(m_parameters.begin(), m_parameters.end(),
                                        [&](const Parameter& known) { return known.id == id; });
        return found == m_parameters.end() ? nullptr : &*found;
    }
    bool isOfDiscovery(const Parameter* known) const { return known && known - m_parameters.data() >= m_inlineCount; }

private:
    std::vector<Parameter> collect(vendor::Family family)
    {
        std::vector<Parameter> all{{sentinelId, "PID_SENTINEL"}, {padId, "PID_PAD"}};
        const auto add = [&](std::span<const Parameter> part) {
            std::copy_if(part.begin(), part.end(), std::back_inserter(all), [&](const Parameter& known) {
                return known.family == family || known.family == vendor::Family::Other;
            });
        };
        // Inline QoS is searched first, because it is the only parameter list that user data carries.
        add(inlineParameters());
        m_inlineCount = std::ssize(all);
        for (const auto part : {discoveryParameters(), qosParameters(), vendorParameters()})
            add(part);
        return all;
    }

    Traits traits() const
    {
        Traits result{.caption = Caption::Title, .affectsLayout = true, .initial = sentinelId};
        for (const Parameter& known : m_parameters)
            result.names.push_back({known.id, known.name});
        return result;
    }

    std::ptrdiff_t m_inlineCount = 0;
    std::vector<Parameter> m_parameters;
    U16 m_id;
};

const vendor::PerFamily<ParameterTable> tables([](vendor::Family family) { return ParameterTable(family); });
const Group parameter{"rtps.param", "Parameter", {.titled = true, .terminated = true}};
const U16 length{"rtps.param.length", "Length", Unsigned, {.derived = Derived::SizeOfRest}};
const Octets opaqueValue{"rtps.parameter_data", "Value"};

/// A value that is cut off would read as zeros, so the announcement does not get it.
[[gnu::noinline]] void walkCutValue(Cursor& cursor, const Parameter& known, VendorId vendor)
{
    Announcement discarded;
    discarded.vendor = vendor;
    known.walk(cursor, discarded);
}

/// Returns false at the end of the list.
bool walkParameter(Cursor& cursor, Announcement& announcement, bool& hasDiscoveryData)
{
    const ParameterTable& table = tables.of(announcement.vendor);
    const auto group = cursor.group(parameter);
    const u16 id = cursor.read(table.id());
    const u16 size = cursor.read(length);
    if (id == sentinelId || cursor.failed())
        return false;
    cursor.require(size % 4 == 0, length, "A parameter's length must be a multiple of 4");

    const auto limit = cursor.limit(size, length);
    const Parameter* known = table.find(id);
    hasDiscoveryData = hasDiscoveryData || table.isOfDiscovery(known);
    cursor.expect(known || (id & (vendorBit | mustUnderstandBit)) != mustUnderstandBit, table.id(),
                  "A receiver that does not know this parameter must reject the sample");
    if (known && known->walk && cursor.missing() > 0) {
        walkCutValue(cursor, *known, announcement.vendor);
    } else if (known && known->walk) {
        known->walk(cursor, announcement);
    } else if (const ByteView value = cursor.rest(opaqueValue); known && known->interpret) {
        known->interpret(value, announcement);
    }
    cursor.pad();
    return true;
}

} // namespace

bool walkParameterList(Cursor& cursor, const Group& list, Announcement& announcement)
{
    const auto group = cursor.group(list);
    // A list in the composer must get a sentinel. One more parameter is walked for that, since its initial id is
    // PID_SENTINEL.
    bool ended = false;
    bool hasDiscoveryData = false;
    while (cursor.more(parameter) || (cursor.reshaping() && !ended)) {
        ended = !walkParameter(cursor, announcement, hasDiscoveryData) || ended;
        // A draft may have parameters after its sentinel.
        if (ended && !cursor.reshaping())
            return hasDiscoveryData;
    }
    cursor.require(cursor.incomplete(), list, "A parameter list must end with PID_SENTINEL");
    return hasDiscoveryData;
}

Node makeParameter(u16 id, Nodes fields)
{
    fields.push_back(leafNode(tables.of(0).id(), id));
    return groupNode(parameter, std::move(fields));
}

} // namespace reprowire::rtps
