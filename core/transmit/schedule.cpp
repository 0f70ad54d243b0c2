#include "core/transmit/schedule.h"

#include "core/compose/splitting.h"
#include "core/compose/step_settings.h"
#include "core/compose/templates.h"
#include "core/someip/header.h"
#include "core/transmit/traffic_log.h"
#include "core/util/text.h"
#include "core/wire/encoder.h"

#include <cmath>
#include <stdexcept>

namespace reprowire::transmit {

using compose::Repeat;
using Kind = compose::Link::Kind;

namespace {

Result<std::vector<Bytes>> choose(const compose::Split& split, Result<std::vector<Bytes>> all)
{
    return all.and_then([&](const std::vector<Bytes>& pieces) {
        return split.chosen(pieces.size())
            .and_then([&](const std::vector<std::size_t>& indices) -> Result<std::vector<Bytes>> {
                if (indices.size() * pieces.front().size() > 16 * compose::Draft::largestSize)
                    return failure("the pieces come to more than 256 MB");
                std::vector<Bytes> chosen;
                std::transform(indices.begin(), indices.end(), std::back_inserter(chosen),
                               [&](std::size_t index) { return pieces[index]; });
                return chosen;
            });
    });
}

/// Puts the line number before the error, if the scenario has just been read from a file.
std::string withLine(const std::vector<int>& lines, std::size_t index, const std::string& error)
{
    return index < lines.size() ? phrase("line {}: {}", lines[index], error) : error;
}

Bytes magicCookie(bool fromClient)
{
    for (const compose::Template& candidate : compose::templates()) {
        const compose::Draft& message = candidate.step.message;
        if (message.format() != compose::Format::SomeIp || message.bytes().size() != someip::headerSize)
            continue;
        if (const someip::Header header = someip::readHeader(message.bytes());
            header.isCookie() && (header.method == 0) == fromClient)
            return message.bytes();
    }
    throw std::logic_error("the templates have no magic cookie");
}

} // namespace

Schedule::Schedule(compose::Scenario scenario) : m_scenario(std::move(scenario)), m_targets(m_scenario.links.size()) {}

Result<std::unique_ptr<Schedule>> Schedule::plan(compose::Scenario scenario, const std::string& interface,
                                                 std::size_t* failedStep)
{
    std::unique_ptr<Schedule> schedule(new Schedule(std::move(scenario)));
    const compose::Scenario& planned = schedule->m_scenario;
    if (planned.steps.empty())
        return failure("there is no message to send");
    for (const std::shared_ptr<const compose::Step>& step : planned.steps) {
        if (failedStep)
            *failedStep = schedule->m_linkOfStep.size();
        const compose::Link* link = planned.link(step->via);
        if (!link && !step->action && (!planned.hasActions() || step->split.size != 0))
            return step->split.size != 0
                       ? failure("{}: split cannot be used with a peer; send the message through a link",
                                 planned.placeOf(schedule->m_linkOfStep.size()))
                       : failure("there is no link named {}", printable(step->via));
        if (const Result<> added = schedule->addLoop(*step); !added)
            return failure("{}: {}", planned.placeOf(schedule->m_linkOfStep.size()), added.error());
        const auto index = link && !step->action ? static_cast<std::size_t>(link - planned.links.data()) : noLink;
        if (index != noLink && !schedule->m_targets[index]) {
            const Result<Target> target = Target::of(*link, planned, interface);
            if (!target)
                return tl::make_unexpected(
                    withLine(planned.linkLines, index, phrase("link {}: {}", printable(link->name), target.error())));
            schedule->m_targets[index] = *target;
        }
        schedule->m_step = schedule->m_linkOfStep.size();
        schedule->m_linkOfStep.push_back(index);
        if (const Result<> produced = schedule->produce(0); !produced)
            return tl::make_unexpected(produced.error());
    }
    schedule->rewind();
    return schedule;
}

Result<> Schedule::addLoop(const compose::Step& step)
{
    if (!step.action || !step.action->traits.loops)
        return {};
    try {
        const compose::StepSettings settings(step, m_scenario);
        const Loop loop{settings.number<u32>("last").value_or(0),
                        settings.number<u64>("rounds").value_or(Loop::forever)};
        if (loop.stepCount == 0 || loop.stepCount > m_linkOfStep.size())
            return failure("last: give a number from 1 to the number of steps before this one");
        m_loops.emplace(m_linkOfStep.size(), loop);
        return {};
    } catch (const compose::StepError& error) {
        return tl::make_unexpected(error.text);
    }
}

std::size_t Schedule::nextStep()
{
    const auto found = m_loops.find(m_step);
    if (found == m_loops.end())
        return m_step + 1;
    Loop& loop = found->second;
    loop.done = loop.done + 1 < loop.rounds ? loop.done + 1 : 0;
    return loop.done > 0 ? m_step - loop.stepCount : m_step + 1;
}

bool Schedule::isEndless() const
{
    return m_scenario.repeat.times == Repeat::forever ||
           std::ranges::any_of(m_loops, [](const auto& entry) { return entry.second.rounds == Loop::forever; }) ||
           std::any_of(m_scenario.steps.begin(), m_scenario.steps.end(),
                       [](const auto& step) { return step->repeat.times == Repeat::forever; });
}

bool Schedule::hasChecksLeft() const
{
    const bool hasMoreRounds = m_scenario.repeat.times != Repeat::forever && m_round + 1 < m_scenario.repeat.times;
    std::size_t first = hasMoreRounds ? 0 : m_step;
    for (const auto& [step, loop] : m_loops) {
        if (step >= m_step && loop.rounds != Loop::forever && loop.done + 1 < loop.rounds)
            first = std::min(first, step - loop.stepCount);
    }
    return hasChecksFrom(m_scenario, first);
}

bool hasChecksFrom(const compose::Scenario& scenario, std::size_t firstStep)
{
    const auto rest = std::span(scenario.steps).subspan(firstStep);
    return std::any_of(rest.begin(), rest.end(), [](const auto& step) {
        return step->action && (step->action->traits.isCheck || step->action->traits.isFault);
    });
}

Result<const Schedule::ScheduledPacket*> Schedule::next(Nanoseconds start, Nanoseconds now)
{
    if (m_next == m_packets.size()) {
        if (!advance())
            return nullptr;
        if (const Result<> produced = produce(std::max(start + m_due, now)); !produced)
            return tl::make_unexpected(produced.error());
    }
    return &m_packets[m_next++];
}

void Schedule::rewind()
{
    m_series.clear();
    m_framers.clear();
    m_packets.clear();
    m_step = m_next = 0;
    m_due = 0;
}

/// Times count from the start of a step or a round, and never from the previous packet, so that delays do not add up.
bool Schedule::advance()
{
    const Repeat& repeat = m_scenario.steps[m_step]->repeat;
    if (m_begun && ++m_repeat != repeat.times) {
        m_due = std::max(m_due, m_stepStart + scaled(repeat.every, m_repeat));
        return true;
    }
    if (m_begun)
        m_step = nextStep();
    m_begun = true;
    if (m_step == m_scenario.steps.size()) {
        if (++m_round == m_scenario.repeat.times) {
            --m_step;
            return false;
        }
        m_step = 0;
        m_due = std::max(m_due, scaled(m_scenario.repeat.every, m_round));
    }
    m_repeat = 0;
    m_stepStart = m_due = std::min(m_due, INT64_MAX / 4) + scaled(m_scenario.steps[m_step]->after);
    return true;
}

Nanoseconds Schedule::scaled(Nanoseconds pause, u64 times) const
{
    constexpr double longest = 1e18;
    return std::llround(std::min(static_cast<double>(pause) * static_cast<double>(times) / m_scenario.speed, longest));
}

Result<> Schedule::produce(Nanoseconds now)
{
    const compose::Step& step = *m_scenario.steps[m_step];
    m_packets.clear();
    m_next = 0;
    return messagesOf(step, now)
        .and_then([&](std::vector<Bytes> messages) {
            Result<> added;
            for (std::size_t i = 0; added && i < messages.size(); ++i)
                added = add(std::move(messages[i]), m_due + (i ? scaled(step.split.gap) : 0), now);
            return added;
        })
        .map_error([&](const std::string& error) {
            return withLine(m_scenario.stepLines, m_step,
                            m_scenario.steps.size() > 1 ? phrase("step {}: {}", m_step + 1, error) : error);
        });
}

Result<std::vector<Bytes>> Schedule::messagesOf(const compose::Step& step, Nanoseconds now)
{
    const compose::Draft& message = step.message;
    wire::Series* series = nullptr;
    if (message.varies()) {
        const auto found = m_series.find(m_step);
        series = &(found != m_series.end() ? found : m_series.try_emplace(m_step, message.tree()).first)->second;
        if (const Result<> advanced = series->advance(now, m_scenario.variables); !advanced)
            return tl::make_unexpected(advanced.error());
    }
    if (step.split.size != 0)
        return choose(
            step.split,
            splitMessage(series ? compose::Draft(message.messageFormat(), series->tree()) : message, step.split.size));
    std::vector<Bytes> whole{message.bytes()};
    const Result<> encoded = series                    ? encode(series->tree(), whole.front())
                             : message.error().empty() ? Result<>()
                                                       : failure("{}", message.error());
    return encoded.map([&] { return std::move(whole); });
}

Result<> Schedule::add(Bytes message, Nanoseconds due, Nanoseconds now)
{
    const std::size_t index = m_linkOfStep[m_step];
    if (index == noLink) {
        m_packets.push_back({m_due = due, m_step, index, std::move(message)});
        return {};
    }
    const compose::Link& link = m_scenario.links[index];
    const compose::Format format = m_scenario.steps[m_step]->message.format();
    const std::size_t largest = m_targets[index].value_or(Target()).address.address.isV4() ? 65507 : 65527;
    m_due = due;
    if ((link.kind == Kind::Udp || link.kind == Kind::Raw) && message.size() > largest)
        return failure("the message has {}, and a datagram holds at most {}; split it, or use TCP",
                       counted(message.size(), "byte"), grouped(largest));
    if (link.kind != Kind::Raw) {
        if (link.cookies && link.kind != Kind::Udp && format == compose::Format::SomeIp) {
            static const std::array cookies{magicCookie(false), magicCookie(true)};
            const Bytes& cookie = cookies[link.kind == Kind::TcpClient ? 1 : 0];
            message.insert(message.begin(), cookie.begin(), cookie.end());
        }
        m_packets.push_back({due, m_step, index, std::move(message)});
        return {};
    }
    compose::FrameBuilder& framer = m_framers.try_emplace(index, link.headers).first->second;
    return framer.advance(now, m_scenario.variables).and_then([&]() -> Result<> {
        if (link.fragments.size == 0)
            return framer.frame(message, m_packets.emplace_back(ScheduledPacket{due, m_step, index}).bytes);
        return choose(link.fragments, framer.fragments(message, link.fragments.size))
            .map([&](std::vector<Bytes> frames) {
                for (std::size_t i = 0; i < frames.size(); ++i)
                    m_packets.push_back(
                        {m_due = due + scaled(link.fragments.gap, i), m_step, index, std::move(frames[i])});
            });
    });
}

} // namespace reprowire::transmit
