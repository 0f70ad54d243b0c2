#include "core/analysis/evidence.h"

namespace reprowire::analysis {

void Evidence::add(Period period, std::initializer_list<RowId> proof)
{
    ++count;
    longest = std::max(longest, period.length());
    if (periods.size() < mostKept)
        periods.push_back(period);
    for (const RowId row : proof)
        cite(row);
}

void Evidence::cite(RowId row)
{
    if (rows.size() < 2 * mostKept && (rows.empty() || rows.back() != row))
        rows.push_back(row);
}

void Evidence::retract(const Moment& at)
{
    --count;
    std::erase(rows, at.row);
    if (const auto found = std::ranges::find(periods, at.time, &Period::begin); found != periods.end())
        periods.erase(found);
}

void Evidence::merge(const Evidence& other)
{
    count += other.count;
    longest = std::max(longest, other.longest);
    std::copy_n(other.periods.begin(), std::min(other.periods.size(), mostKept - periods.size()),
                std::back_inserter(periods));
    for (const RowId row : other.rows)
        cite(row);
}

} // namespace reprowire::analysis
