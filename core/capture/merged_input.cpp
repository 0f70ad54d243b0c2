#include "core/capture/merged_input.h"

#include "core/capture/container.h"
#include "core/capture/pcapng.h"
#include "core/util/text.h"

#include <map>
#include <queue>

namespace reprowire::capture {
namespace {

/// One part, with the frame that comes next in it.
struct Strand {
    const MergedPart& part;
    std::unique_ptr<Container> container;
    Record record{};
    /// By its own numbers.
    std::map<u32, u32> interfaces{};

    bool advance()
    {
        while (container->next(record)) {
            if (record.kind == Record::Kind::Frame)
                return true;
        }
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

class MergedInput final : public Input {
public:
    explicit MergedInput(std::vector<MergedPart> parts) : m_parts(std::move(parts)) {}

    Result<> copyTo(const Output& output, const std::atomic<bool>& stop) override
    {
        std::vector<Strand> strands;
        for (const MergedPart& part : m_parts) {
            Result<std::unique_ptr<Container>> opened = Container::open(*part.source, stop);
            if (!opened)
                return failure("{}: {}", printable(part.name), opened.error());
            strands.push_back({part, std::move(*opened)});
        }
        using Turn = std::pair<Nanoseconds, std::size_t>;
        std::priority_queue<Turn, std::vector<Turn>, std::greater<>> turns;
        const auto line = [&](std::size_t index) {
            if (strands[index].advance())
                turns.emplace(strands[index].record.frame.time, index);
        };
        for (std::size_t index = 0; index < strands.size(); ++index)
            line(index);

        Bytes out;
        pcapng::writeSectionHeader(out);
        for (u32 interfaceCount = 0; !turns.empty() && !stop;) {
            const std::size_t index = turns.top().second;
            turns.pop();
            strands[index].write(out, interfaceCount);
            line(index);
            if (out.size() < 1 << 18)
                continue;
            noteProgress(strands);
            if (Result<> written = output(std::exchange(out, {})); !written)
                return written;
        }
        noteProgress(strands);
        return finish(strands, out, output);
    }

    std::optional<double> progress() const override { return m_progress; }

private:
    void noteProgress(const std::vector<Strand>& strands)
    {
        double sum = 0;
        for (const Strand& strand : strands)
            sum += strand.part.source->progressAt(strand.container->offset()).value_or(0);
        m_progress = sum / static_cast<double>(strands.size());
    }

    static Result<> finish(const std::vector<Strand>& strands, Bytes& out, const Output& output)
    {
        std::vector<std::string> damage;
        for (const Strand& strand : strands) {
            if (strand.container->drops() > 0 && !strand.interfaces.empty())
                pcapng::writeDrops(out, strand.record.frame.time, 0, strand.container->drops(),
                                   strand.interfaces.begin()->second);
            if (!strand.container->damage().empty())
                damage.push_back(fmt::format("{}: {}", printable(strand.part.name), strand.container->damage()));
        }
        return output(out).and_then([&] { return damage.empty() ? Result<>() : failure("{}", joined(damage, "; ")); });
    }

    std::vector<MergedPart> m_parts;
    std::atomic<double> m_progress = 0;
};

} // namespace

std::unique_ptr<Input> mergeByTime(std::vector<MergedPart> parts)
{
    return std::make_unique<MergedInput>(std::move(parts));
}

} // namespace reprowire::capture
