#include "core/requirements/checker.h"

#include "core/filter/filter.h"
#include "core/requirements/judging.h"
#include "core/wire/scaling.h"
#include "core/wire/value_text.h"

namespace reprowire::requirements {

namespace {

/// Finds the rows of one requirement.
class HitFinder {
public:
    /// If a filter names a member that no known type has, `hits` gets an obstacle.
    HitFinder(const Requirement& requirement, const filter::KnownMembers& members, Checker::Hits& hits)
        : m_hits(hits),
          m_subject(compiled(requirement.subject, members)),
          m_partner(compiled(requirement.partner, members)),
          m_subjectMatcher(m_subject),
          m_partnerMatcher(m_partner),
          m_isPhysical(rawFieldOf(requirement) != requirement.field)
    {
        if (requirement.kind != Requirement::Kind::Range)
            return;
        if (const Result<wire::FieldNamePtr> field = members.require(rawFieldOf(requirement)))
            m_field.emplace(std::vector{field->get()});
        else
            hits.obstacle = field.error();
    }

    void add(index::RowReader& reader, index::RowId id, bool isMessage)
    {
        const analysis::Moment at{reader.snapshot().frameOf(id).time, id};
        try {
            if (m_hits.obstacle.empty() && (isMessage || m_subject.namesOtherFrames()) &&
                m_subjectMatcher.matches(reader, id))
                addSubject(reader, at);
            if (!m_partner.isBlank() && (isMessage || m_partner.namesOtherFrames()) &&
                m_partnerMatcher.matches(reader, id))
                m_hits.partners.push_back({at});
        } catch (const filter::MatchError& error) {
            m_hits.obstacle = error.what();
        }
    }

private:
    filter::Filter compiled(const std::string& text, const filter::KnownMembers& members)
    {
        const filter::Checked<filter::Filter> checked = filter::Filter::compile(text, members);
        if (!checked)
            m_hits.obstacle = checked.error().text;
        return checked.value_or(filter::Filter());
    }

    /// A mirror port and the "any" interface show a frame twice, which would be an interval of nearly 0.
    bool isMirrored(index::RowReader& reader, const analysis::Moment& at) const
    {
        const index::Snapshot& snapshot = reader.snapshot();
        const auto digestOf = [&](index::RowId row) {
            return std::hash<std::string_view>()(asText(reader.message(row)));
        };
        // A frame may have several messages that match.
        constexpr std::size_t mostCompared = 64;
        const auto& hits = m_hits.subjects;
        for (std::size_t back = 1; back <= std::min(hits.size(), mostCompared); ++back) {
            const Checker::Hit& hit = hits[hits.size() - back];
            if (std::abs(at.time - hit.at.time) >= millisecond / 2)
                break;
            if (snapshot.row(hit.at.row).flow == snapshot.row(at.row).flow &&
                snapshot.row(hit.at.row).frame != snapshot.row(at.row).frame &&
                digestOf(hit.at.row) == digestOf(at.row))
                return true;
        }
        return false;
    }

    void addSubject(index::RowReader& reader, const analysis::Moment& at)
    {
        if (isMirrored(reader, at))
            return;
        if (!m_field)
            return m_hits.subjects.push_back({at});
        const std::vector<wire::Collector::Found>& values = m_field->read(reader, at.row).values(0);
        if (values.empty() && !m_subject.isBlank())
            m_hits.subjects.push_back({at});
        for (const auto& [field, value] : values) {
            if (wire::holdsBytes(field->type) || field->type == wire::FieldType::Tree)
                m_hits.subjects.push_back({at});
            else if (m_isPhysical && field->traits.scaling)
                m_hits.subjects.push_back({at, wire::physicalOf(*field, value.bits)});
            else
                m_hits.subjects.push_back({at, wire::numberOf(*field, value.bits)});
        }
    }

    Checker::Hits& m_hits;
    filter::Filter m_subject;
    filter::Filter m_partner;
    filter::Matcher m_subjectMatcher;
    filter::Matcher m_partnerMatcher;
    std::optional<index::FieldReader> m_field;
    bool m_isPhysical;
};

} // namespace

void Checker::read(const index::Snapshot& snapshot, index::RowId end, CancelToken& token)
{
    // A name or a type that is learnt late also applies to the earlier rows.
    if (!m_read.readsLike(snapshot)) {
        m_hits.assign(m_requirements.size(), {});
        m_messages = 0;
        m_read.rowCount = 0;
    }
    const index::RowId start = m_read.rowCount;
    m_read = snapshot;
    m_read.rowCount = std::max(start, end);
    const filter::KnownMembers members(snapshot);
    std::deque<HitFinder> finders;
    for (std::size_t i = 0; i < m_requirements.size(); ++i)
        finders.emplace_back(m_requirements[i], members, m_hits[i]);
    index::RowReader reader(snapshot);
    for (index::RowId id = start; id < end && !token.cancelled; ++id) {
        if (id % 4096 == 0)
            token.progress = static_cast<double>(id - start) / (end - start);
        if (snapshot.row(id).isUpstream)
            continue;
        const bool isMessage = snapshot.row(id).protocol != index::Protocol::Other;
        m_messages += isMessage ? 1 : 0;
        for (HitFinder& finder : finders)
            finder.add(reader, id, isMessage);
    }
}

Outcomes Checker::check(const index::Snapshot& snapshot, const analysis::AnalysisResult& analysisResult,
                        bool isListening, CancelToken& token)
{
    read(snapshot, analysisResult.rowCount, token);
    Judge judge(snapshot, analysisResult, isListening, m_messages);
    Outcomes outcomes;
    for (std::size_t i = 0; i < m_requirements.size(); ++i)
        outcomes.push_back(judge.outcomeOf(m_requirements[i], m_hits[i]));
    return outcomes;
}

} // namespace reprowire::requirements
