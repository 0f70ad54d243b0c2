#pragma once

#include "core/wire/packed_bits.h"
#include "core/wire/scaling.h"
#include "core/wire/text_coding.h"

#include <forward_list>
#include <optional>
#include <string>
#include <vector>

namespace reprowire::wire {

/// What a `FieldPool` needs to make a descriptor. Unlike a descriptor, it owns its texts.
struct FieldSpec {
    std::string name;
    std::string label;
    /// The pool fills in `names`, `bits`, `coding`, `scaling`, `place` and `owner`.
    Traits traits{};
    std::vector<std::pair<u64, std::string>> names{};
    std::vector<const Field*> bits{};
    std::optional<TextCoding> coding{};
    std::optional<Scaling> scaling{};
    std::optional<BitPlace> place{};
};

/// Makes descriptors for a type that is only known at run time, and frees them when it is destroyed.
///
/// Their names must start with "value", because the registry is constant. The exception is a pool that
/// `Registry::Deferred` fills, and that lasts as long as the program.
class FieldPool {
public:
    /// `owner` is the object that contains this pool. It is null for a pool that lasts as long as the program.
    explicit FieldPool(const DescriptorOwner* owner) : m_owner(owner) {}
    FieldPool(const FieldPool&) = delete;
    FieldPool& operator=(const FieldPool&) = delete;

    const Field& addNumber(FieldSpec spec, FieldType type, u8 width);
    const Field& addBits(FieldSpec spec, u64 mask);
    const Octets& addOctets(FieldSpec spec, FieldType type = FieldType::Blob);
    const Group& addGroup(FieldSpec spec);
    const GeneratedField& addGenerated(FieldSpec spec, FieldType type, u8 width);

private:
    struct NumberOfAnyWidth : Field {
        NumberOfAnyWidth(std::string_view filterName, std::string_view shownLabel, FieldType valueType, u8 size,
                         Traits details)
            : Field(filterName, shownLabel, valueType, {.width = size}, std::move(details))
        {
        }
    };

    std::string_view keep(std::string& text) { return m_texts.emplace_front(std::move(text)); }
    Traits takeTraits(FieldSpec& spec);

    const DescriptorOwner* m_owner;
    std::forward_list<std::string> m_texts;
    std::forward_list<TextCoding> m_codings;
    std::forward_list<NumberOfAnyWidth> m_numbers;
    std::forward_list<Bits> m_bits;
    std::forward_list<Octets> m_octets;
    std::forward_list<Group> m_groups;
    std::forward_list<GeneratedField> m_generated;
    std::forward_list<Scaling> m_scalings;
    std::forward_list<BitPlace> m_places;
};

} // namespace reprowire::wire
