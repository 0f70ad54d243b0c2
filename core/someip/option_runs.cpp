#include "core/someip/option_runs.h"

#include "core/util/text.h"
#include "core/wire/tree.h"
#include "core/wire/value_text.h"

#include <numeric>

namespace reprowire::someip {

namespace {

using namespace wire;
using enum FieldType;
using Runs = std::array<Entry::OptionRun, 2>;

constexpr u8 longestRun = 15;
const GeneratedField usedOptions{"someipsd.entry.options", "Uses options", Text, {.choice = "all"}};

std::size_t optionCount(const Node& discovery)
{
    for (const Node& list : discovery.children) {
        if (list.item == &optionGroup)
            return list.children.size();
    }
    return 0;
}

Result<std::vector<u64>> numbersIn(const Node* used, std::size_t options)
{
    const std::string_view text = used ? trimmed(asText(used->bytes)) : "none";
    if (!equalIgnoringCase(text, "all"))
        return parseNumbers(equalIgnoringCase(text, "none") ? "" : text, std::size_t{2} * longestRun);
    std::vector<u64> all(options);
    std::iota(all.begin(), all.end(), 0);
    return all;
}

Bytes textOf(const std::vector<u64>& numbers)
{
    const std::string text = numbers.empty() ? "none" : numbersText(numbers);
    return {text.begin(), text.end()};
}

Result<Runs> runsAt(const NodeContext& context)
{
    const NodeContext& entry = *context.parent;
    return numbersIn(entry.node.child(usedOptions), optionCount(entry.parent->parent->node))
        .and_then([](const std::vector<u64>& numbers) -> Result<Runs> {
            Runs runs{};
            std::size_t next = 0;
            for (Entry::OptionRun& run : runs) {
                if (next < numbers.size())
                    run.first = static_cast<u8>(numbers[next]);
                for (; next < numbers.size() && run.count < longestRun && numbers[next] == u64{run.first} + run.count;
                     ++next)
                    ++run.count;
            }
            if (next < numbers.size())
                return failure("an entry refers to at most two runs of up to 15 consecutive options, so it cannot use "
                               "the options {}",
                               numbersText(numbers));
            return runs;
        });
}

template <std::size_t Index>
Result<OwnedValue> startOfRun(const NodeContext& context)
{
    return runsAt(context).map([](const Runs& runs) { return OwnedValue{runs[Index].first}; });
}

const U8 firstIndex{
    "someipsd.entry.index1", "First option of run 1", Hex, {.derived = Derived::Rule, .compute = startOfRun<0>}};
const U8 secondIndex{
    "someipsd.entry.index2", "First option of run 2", Hex, {.derived = Derived::Rule, .compute = startOfRun<1>}};
const Bits firstCount{"someipsd.entry.numopt1", "Options in run 1", 0xF0, Hex};
const Bits secondCount{"someipsd.entry.numopt2", "Options in run 2", 0x0F, Hex};

Result<OwnedValue> sizesOfRuns(const NodeContext& context)
{
    return runsAt(context).map([](const Runs& runs) {
        return OwnedValue{firstCount.insert(runs[0].count) | secondCount.insert(runs[1].count)};
    });
}

const U8 optionCounts{"someipsd.entry.numopts",
                      "Option counts",
                      Hex,
                      {.bits = {&firstCount, &secondCount}, .derived = Derived::Rule, .compute = sizesOfRuns}};

} // namespace

Runs walkRuns(Cursor& cursor)
{
    Runs runs{};
    runs[0].first = cursor.read(firstIndex);
    runs[1].first = cursor.read(secondIndex);
    const u8 counts = cursor.read(optionCounts);
    runs[0].count = static_cast<u8>(firstCount.of(counts));
    runs[1].count = static_cast<u8>(secondCount.of(counts));
    if (!cursor.wants(usedOptions))
        return runs;
    std::vector<u64> numbers;
    for (const Entry::OptionRun run : runs) {
        for (u64 i = 0; i < run.count; ++i)
            numbers.push_back(run.first + i);
    }
    cursor.addGenerated(usedOptions, textOf(numbers));
    return runs;
}

void generalizeRuns(Node& root)
{
    forAll(root, [](Node& discovery) {
        if (!discovery.field || discovery.field->name != "someipsd")
            return;
        const Node all{.bytes = {'a', 'l', 'l'}};
        const Bytes every = textOf(numbersIn(&all, optionCount(discovery)).value_or(std::vector<u64>()));
        forAll(discovery, [&](Node& node) {
            if (node.field == &usedOptions && node.bytes == every)
                node.bytes = all.bytes;
        });
    });
}

void renumberOptions(Node& discovery, const std::vector<std::optional<std::size_t>>& origins)
{
    forAll(discovery, [&](Node& node) {
        if (node.field != &usedOptions || equalIgnoringCase(trimmed(asText(node.bytes)), "all"))
            return;
        const std::vector<u64> before = numbersIn(&node, 0).value_or(std::vector<u64>());
        std::vector<u64> after;
        for (std::size_t place = 0; place < origins.size(); ++place) {
            if (std::find(before.begin(), before.end(), origins[place]) != before.end())
                after.push_back(place);
        }
        node.bytes = textOf(after);
    });
}

} // namespace reprowire::someip
