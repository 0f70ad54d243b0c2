#include "core/analysis/meter.h"

#include "core/util/text.h"

namespace reprowire::analysis {
namespace {

Property measure(std::string_view key, std::string_view label, std::optional<double> value, std::string_view unit)
{
    return value ? Property{key, label, *value, quantityText(*value, unit)} : Property{key, label};
}

} // namespace

void Meter::describe(Properties& properties) const
{
    const std::optional<double> perSecond = rate();
    const double meanSize = static_cast<double>(m_bytes) / static_cast<double>(std::max<u64>(m_count, 1));
    properties.insert(
        properties.end(),
        {property::count("count", "Count", m_count), property::count("bytes", "Payload bytes", m_bytes),
         measure("rate", "Rate", perSecond, "Hz"),
         measure("bandwidth", "Bandwidth", perSecond ? std::optional(*perSecond * meanSize) : std::nullopt, "B/s"),
         property::percentile("cycle", "Cycle time, median", m_cycle, 0.5),
         property::duration("jitter", "Jitter",
                            m_cycle.count() > 1 ? std::optional(m_cycle.deviation()) : std::nullopt),
         property::percentile("longest_pause", "Longest pause", m_cycle, 1)});
}

std::string Meter::brief(std::string_view noun) const
{
    const std::optional<double> perSecond = rate();
    return counted(m_count, noun) + (perSecond && m_count > 2 ? ", " + quantityText(*perSecond, "Hz") : "");
}

std::optional<double> Meter::rate() const
{
    if (m_count < 2 || m_period.length() <= 0)
        return std::nullopt;
    return static_cast<double>(m_count - 1) * second / static_cast<double>(m_period.length());
}

} // namespace reprowire::analysis
