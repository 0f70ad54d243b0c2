#include "core/compare/changes.h"

#include "core/analysis/property.h"
#include "core/util/text.h"
#include "core/util/time_text.h"

#include <cmath>

namespace reprowire::compare {

namespace {

using analysis::Severity;

/// With fewer values, a stream's spread is not known.
constexpr std::size_t fewestValues = 5;

std::string secondsAsText(double seconds)
{
    return durationText(std::llround(seconds * second));
}

Change::Side sideOf(const Item& item)
{
    return {.nodeKey = item.nodeKey, .rows = item.rows};
}

Change::Side sideOf(const Item& item, double value, std::string text)
{
    return {value, std::move(text), item.nodeKey, item.rows};
}

Change::Side sideOf(const Item& item, const Item::Fact& fact)
{
    const std::string text = joined(fact.values, ", ");
    if (fact.property == "matched" && fact.values.size() == 1)
        return {text == "true", text == "true" ? translated("yes") : translated("no"), item.nodeKey, item.rows};
    return {text, text, item.nodeKey, item.rows};
}

Change::Side sideOf(const Item& item, const Frequency& frequency)
{
    Change::Side side = sideOf(item, frequency.share(), phrase("{} of {}", frequency.count, frequency.total));
    if (!item.figures->lossRows.empty())
        side.rows = item.figures->lossRows;
    return side;
}

class Comparer {
public:
    Comparer(const Profile& before, const Profile& after) : m_before(before), m_after(after) {}

    Changes run() &&
    {
        for (const auto& [key, item] : m_before.items) {
            if (const auto same = m_after.items.find(key); same != m_after.items.end())
                compare(item, same->second);
        }
        constexpr std::size_t mostLooseKeys = 3;
        for (std::size_t level = 0; level < mostLooseKeys; ++level)
            matchLoosely(level);
        addUnmatched(m_before, m_after, Change::Kind::Removed);
        addUnmatched(m_after, m_before, Change::Kind::Added);
        std::ranges::stable_sort(m_changes.list, std::greater(), [](const Change& change) {
            return std::pair(change.severity, change.property != "finding");
        });
        addRemarks();
        return std::move(m_changes);
    }

private:
    void matchLoosely(std::size_t level)
    {
        std::map<std::string_view, std::array<std::vector<const Item*>, 2>> candidates;
        for (const Profile* profile : {&m_before, &m_after}) {
            for (const auto& [key, item] : profile->items) {
                if (!m_matched.contains(&item) && level < item.looseKeys.size())
                    candidates[item.looseKeys[level]].at(profile == &m_before ? 0 : 1).push_back(&item);
            }
        }
        for (const auto& [key, sides] : candidates) {
            if (sides[0].size() == 1 && sides[1].size() == 1)
                compare(*sides[0].front(), *sides[1].front());
        }
    }

    void add(const Item& after, std::string property, std::string_view label, Severity severity, Change::Side from,
             Change::Side to)
    {
        std::string text = phrase("{}: {} was {}, and is now {}.", after.title, label, from.text, to.text);
        m_changes.list.push_back({Change::Kind::Changed, severity, after.subject, std::move(property), std::move(text),
                                  std::move(from), std::move(to)});
    }

    void compare(const Item& before, const Item& after)
    {
        m_matched.insert({&before, &after});
        if (after.presence == Item::Presence::Finding)
            return;
        ++m_changes.compared;
        std::set<std::string> changed;
        for (const auto& [key, now] : after.facts) {
            const auto old = before.facts.find(key);
            if (old == before.facts.end() || old->second.values == now.values || !changed.insert(now.property).second)
                continue;
            const bool isRepair = now.property == "matched" && !now.values.contains("false");
            add(after, now.property, now.label, isRepair ? Severity::Info : now.severity, sideOf(before, old->second),
                sideOf(after, now));
        }
        if (before.figures && after.figures) {
            compareRates(before, after);
            compareSizes(before, after);
            compareAnswers(before, after);
        }
        // Each run gives only one start-up time, so its spread is not known and the limits are wide.
        if (before.startUp && after.startUp &&
            std::abs(*after.startUp - *before.startUp) >
                std::max(3 * second / 2, std::min(*before.startUp, *after.startUp) / 2))
            add(after, "startup_time", translated("Start-up time"),
                after.startUp > before.startUp ? Severity::Warning : Severity::Info,
                sideOf(before, static_cast<double>(*before.startUp) / second, durationText(*before.startUp)),
                sideOf(after, static_cast<double>(*after.startUp) / second, durationText(*after.startUp)));
    }

    /// The number of messages that a stream would send in that time.
    static double expectedIn(const Item& item, Nanoseconds time)
    {
        const Item::Figures& figures = *item.figures;
        return figures.sizes.count < fewestValues
                   ? 0
                   : static_cast<double>(figures.sizes.count) * static_cast<double>(time) /
                         static_cast<double>(std::max<Nanoseconds>(figures.life, 1));
    }

    void compareRates(const Item& before, const Item& after)
    {
        const Series& old = before.figures->intervals;
        const Series& now = after.figures->intervals;
        const auto side = [](const Item& item, double rate) { return sideOf(item, rate, analysis::rateText(rate)); };
        const auto report = [&](double from, double to) {
            add(after, "rate", translated("Rate"), Severity::Warning, side(before, from), side(after, to));
        };
        if (std::min(old.count, now.count) < fewestValues) {
            const auto rateOf = [](const Item& item) {
                const Series& intervals = item.figures->intervals;
                return intervals.count == 0 || intervals.mean.value <= 0 ? 0 : 1 / intervals.mean.value;
            };
            // One of the streams has hardly any messages. That is a change if it had the time to send many more.
            const auto lacks = [&](const Item& full, const Item& sparse) {
                return expectedIn(full, sparse.figures->life) >
                       3.0 * static_cast<double>(sparse.figures->sizes.count) + 7;
            };
            if (lacks(before, after) || lacks(after, before))
                report(rateOf(before), rateOf(after));
            else if (before.figures->sizes.count + after.figures->sizes.count > 0)
                m_sparse.push_back(after.title);
            return;
        }
        const bool isRegular = old.isRegular && now.isRegular;
        const Estimate& from = isRegular ? old.median : old.mean;
        const Estimate& to = isRegular ? now.median : now.mean;
        // Timers of a busy machine run a few percent late.
        if (from.value > 0 && to.value > 0 && from.differsFrom(to, isRegular ? 0.07 : 0.3, isRegular ? 1e-4 : 0))
            report(1 / from.value, 1 / to.value);
    }

    void compareSizes(const Item& before, const Item& after)
    {
        const Series& old = before.figures->sizes;
        const Series& now = after.figures->sizes;
        const bool isFixed = old.isConstant() && now.isConstant();
        const auto side = [](const Item& item, double size) {
            return sideOf(item, size, counted(static_cast<u64>(std::llround(size)), "byte"));
        };
        if (std::min(old.count, now.count) >= (isFixed ? 2 : fewestValues) &&
            old.mean.differsFrom(now.mean, isFixed ? 0 : 0.1, isFixed ? 0 : 8))
            add(after, "size", translated("Payload size"), Severity::Warning, side(before, old.mean.value),
                side(after, now.mean.value));
    }

    void compareAnswers(const Item& before, const Item& after)
    {
        for (const auto& [property, label, member] :
             {std::tuple("loss", translated("Loss"), &Item::Figures::losses),
              {"errors", translated("Error answers"), &Item::Figures::errors}}) {
            const Frequency& old = *before.figures.*member;
            const Frequency& now = *after.figures.*member;
            if (old.differsFrom(now))
                add(after, property, label, now.share() > old.share() ? Severity::Error : Severity::Info,
                    sideOf(before, old), sideOf(after, now));
        }
        const Series& old = before.figures->responseTimes;
        const Series& now = after.figures->responseTimes;
        // The response times of one program differ much from run to run, with the load of its machine.
        if (std::min(old.count, now.count) >= 3 && old.median.differsFrom(now.median, 0.5, 1e-3))
            add(after, "response_time", translated("Response time"),
                now.median.value > old.median.value ? Severity::Warning : Severity::Info,
                sideOf(before, old.median.value, secondsAsText(old.median.value)),
                sideOf(after, now.median.value, secondsAsText(now.median.value)));
    }

    void addFinding(const Item& item, bool isNew)
    {
        const Item::Fact& fact = item.facts.begin()->second;
        Change change{Change::Kind::Changed, isNew ? fact.severity : Severity::Info, item.subject, fact.property,
                      isNew ? phrase("New finding: {}. {}", fact.label, item.title)
                            : phrase("No longer found: {}. {}", fact.label, item.title)};
        (isNew ? change.after : change.before) = sideOf(item, fact);
        m_changes.list.push_back(std::move(change));
    }

    void addUnmatched(const Profile& own, const Profile& other, Change::Kind kind)
    {
        const bool isNew = kind == Change::Kind::Added;
        for (const auto& [key, item] : own.items) {
            const auto parent = own.items.find(item.parent);
            if (m_matched.contains(&item) || item.presence == Item::Presence::NotListed ||
                (parent != own.items.end() && !m_matched.contains(&parent->second)))
                continue;
            if (item.presence == Item::Presence::Finding) {
                // A shorter run cannot show that a late fault is gone.
                if (!isNew && item.firstSeen > other.duration)
                    m_late.push_back(item.facts.begin()->second.label);
                else
                    addFinding(item, isNew);
            } else if (item.firstSeen > other.duration) {
                m_late.push_back(item.title);
            } else if (item.presence == Item::Presence::ByTraffic &&
                       expectedIn(item, other.duration - item.firstSeen) < fewestValues) {
                m_sparse.push_back(item.title);
            } else {
                Change change{kind,
                              isNew ? Severity::Info : Severity::Error,
                              item.subject,
                              {},
                              isNew ? phrase("{} is new.", item.title) : phrase("{} is gone.", item.title)};
                (isNew ? change.after : change.before) = sideOf(item);
                m_changes.list.push_back(std::move(change));
            }
        }
    }

    void addRemarks()
    {
        analysis::Sentences& remarks = m_changes.remarks;
        if (!m_sparse.empty())
            remarks.push_back(
                phrase("These have too few messages to compare their rates: {}.", analysis::listed(m_sparse)));
        if (!m_late.empty())
            remarks.push_back(phrase("These begin later than the other capture ends, and are not compared: {}.",
                                     analysis::listed(m_late)));
        for (const std::string& doubt : m_before.doubts)
            remarks.push_back(phrase("About the earlier capture: {}", doubt));
        for (const std::string& doubt : m_after.doubts)
            remarks.push_back(phrase("About the later capture: {}", doubt));
    }

    const Profile& m_before;
    const Profile& m_after;
    std::set<const Item*> m_matched;
    std::vector<std::string> m_sparse;
    std::vector<std::string> m_late;
    Changes m_changes;
};

} // namespace

std::string_view kindName(Change::Kind kind)
{
    return std::array{"added", "removed", "changed"}.at(static_cast<std::size_t>(kind));
}

Changes Changes::between(const Profile& before, const Profile& after)
{
    return Comparer(before, after).run();
}

std::string Changes::summary() const
{
    if (!list.empty())
        return phrase("{}. The runs have {} in common.", counted(list.size(), "change"), counted(compared, "item"));
    return compared == 0
               ? translated("Nothing was compared, because the captures show no node, topic or service.")
               : phrase("No change in {}: nodes, topics, endpoints, services and streams.", counted(compared, "item"));
}

} // namespace reprowire::compare
