#include "core/capture/merged_input.h"

#include "core/capture/blank_payloads.h"
#include "core/capture/container.h"
#include "core/capture/pcapng.h"
#include "core/util/text.h"

#include <filesystem>
#include <map>
#include <queue>
#include <stdexcept>

namespace reprowire::capture {
namespace {

/// Reads one of the merged files. `record` is its next frame.
struct PartReader {
    const MergedPart& part;
    std::unique_ptr<Container> container;
    Record record{};
    /// Maps this file's interface numbers to those of the merged capture.
    std::map<u32, u32> interfaces{};

    bool advance()
    {
        while (container->next(record)) {
            if (record.kind != Record::Kind::Frame)
                continue;
            record.frame.time = std::max<Nanoseconds>(part.clock.corrected(record.frame.time), 0);
            return true;
        }
        if (const Result<> intact = part.source->check(); !intact)
            throw std::runtime_error(fmt::format("{}: {}", printable(part.name), intact.error()));
        return false;
    }

    void write(Bytes& out, u32& interfaceCount)
    {
        const auto [known, isNew] = interfaces.try_emplace(record.frame.interface, interfaceCount);
        if (isNew) {
            Interface interface = container->interfaces()[record.frame.interface];
            interface.name = interface.name.empty() ? part.name : fmt::format("{} ({})", interface.name, part.name);
            pcapng::writeInterface(out, interface);
            ++interfaceCount;
        }
        record.frame.interface = known->second;
        pcapng::writeFrame(out, record.frame, record.data, record.comment);
    }
};

std::vector<std::string> commentsOfMerge(const std::vector<PartReader>& readers)
{
    const auto commentsOf = [](const PartReader& reader) { return reader.container->comments(); };
    if (std::ranges::all_of(readers, hasBlankPayloads, commentsOf))
        return {std::string(blankPayloadsComment)};
    if (std::ranges::any_of(readers, hasAnyBlankPayloads, commentsOf))
        return {std::string(someBlankPayloadsComment)};
    return {};
}

class MergedInput final : public Input {
public:
    MergedInput(std::vector<MergedPart> parts, Source::MergePlanner plan)
        : m_parts(std::move(parts)), m_plan(std::move(plan))
    {
    }

    Result<> copyTo(const Output& output, const std::atomic<bool>& stop) override
    {
        m_plan(m_parts, stop);
        std::vector<PartReader> readers;
        for (const MergedPart& part : m_parts) {
            Result<std::unique_ptr<Container>> opened = Container::open(*part.source, stop);
            if (!opened)
                return failure("{}: {}", printable(part.name), opened.error());
            readers.push_back({part, std::move(*opened)});
        }
        using NextFrame = std::pair<Nanoseconds, std::size_t>;
        std::priority_queue<NextFrame, std::vector<NextFrame>, std::greater<>> queue;
        const auto enqueue = [&](std::size_t index) {
            if (readers[index].advance())
                queue.emplace(readers[index].record.frame.time, index);
        };
        for (std::size_t index = 0; index < readers.size(); ++index)
            enqueue(index);

        Bytes out;
        pcapng::writeSectionHeader(out, commentsOfMerge(readers));
        for (u32 interfaceCount = 0; !queue.empty() && !stop;) {
            const std::size_t index = queue.top().second;
            queue.pop();
            readers[index].write(out, interfaceCount);
            enqueue(index);
            if (out.size() < 1 << 18)
                continue;
            noteProgress(readers);
            if (Result<> written = output(std::exchange(out, {})); !written)
                return written;
        }
        noteProgress(readers);
        return finish(readers, out, output);
    }

    std::optional<double> progress() const override { return m_progress; }

private:
    void noteProgress(const std::vector<PartReader>& readers)
    {
        double sum = 0;
        for (const PartReader& reader : readers)
            sum += reader.part.source->progressAt(reader.container->offset()).value_or(0);
        m_progress = sum / static_cast<double>(readers.size());
    }

    static Result<> finish(const std::vector<PartReader>& readers, Bytes& out, const Output& output)
    {
        std::vector<std::string> damage;
        for (const PartReader& reader : readers) {
            if (reader.container->drops() > 0 && !reader.interfaces.empty())
                pcapng::writeDrops(out, reader.record.frame.time, 0, reader.container->drops(),
                                   reader.interfaces.begin()->second);
            if (!reader.container->damage().empty())
                damage.push_back(fmt::format("{}: {}", printable(reader.part.name), reader.container->damage()));
        }
        return output(out).and_then([&] { return damage.empty() ? Result<>() : failure("{}", joined(damage, "; ")); });
    }

    std::vector<MergedPart> m_parts;
    Source::MergePlanner m_plan;
    std::atomic<double> m_progress = 0;
};

} // namespace

std::vector<std::string> distinctNames(const std::vector<std::string>& paths)
{
    const auto fileOf = [](const std::string& path) { return std::filesystem::path(path).filename().string(); };
    std::vector<std::string> names;
    for (const std::string& path : paths) {
        const std::string name = std::ranges::count(paths, fileOf(path), fileOf) > 1 ? path : fileOf(path);
        names.push_back(std::ranges::count(names, name) > 0 ? fmt::format("{} #{}", name, names.size() + 1) : name);
    }
    return names;
}

bool isOfPart(const Interface& interface, const std::string& part)
{
    return interface.name == part || interface.name.ends_with(" (" + part + ")");
}

std::unique_ptr<Input> mergeByTime(std::vector<MergedPart> parts, Source::MergePlanner plan)
{
    return std::make_unique<MergedInput>(std::move(parts), std::move(plan));
}

} // namespace reprowire::capture
