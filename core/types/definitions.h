#pragma once

#include "core/types/type.h"
#include <functional>

namespace reprowire::types {

/// How a message is protected end to end. Nothing on the wire says so.
struct Protection {
    enum class IdMode : u8 { Both, Alternating, Low, Nibble };

    u8 profile = 4;
    u32 dataId = 0;
    /// For profiles 2 and 22.
    std::array<u8, 16> dataIds{};
    /// For profiles 1 and 11.
    IdMode mode = IdMode::Both;
    /// The byte of the message at which the protected data starts.
    u32 start = 8;
    /// Of the header, in bytes from there.
    u32 offset = 8;
    /// For profiles 1 and 11: where the two nibbles are, in bits from the CRC.
    i32 counterBit = 8;
    i32 nibbleBit = 12;
    /// For profile 5.
    bool bigEndianCrc = false;
    /// A larger step of the counter is a wrong sequence; 0 takes any step forward.
    u32 largestStep = 0;
    /// vsomeip's habits: the application's arguments make room for the header, and the Data ID's top byte is the
    /// instance.
    bool ofVsomeip = false;

    auto operator<=>(const Protection&) const = default;
};

/// A method, an event, or one face of a field.
struct Operation {
    enum class Kind : u8 { Method, FireAndForget, Event, Getter, Setter, Notifier };

    std::string name;
    Kind kind = Kind::Method;
    u16 id = 0;
    /// Structs of the arguments, or null if they are unknown. An event's are `out`.
    TypePtr in{};
    TypePtr out{};
    TypePtr error{};
    Layout layout{};
    Origin origin{};

    bool isEvent() const { return kind == Kind::Event || kind == Kind::Notifier; }
};

struct Service {
    std::string name;
    u16 id = 0;
    std::optional<u8> major{};
    u32 minor = 0;
    std::vector<Operation> operations{};
    std::map<u16, std::string> eventgroups{};
    /// Where it is served: whether over TCP, and the port.
    std::vector<std::pair<bool, u16>> ports{};
    Origin origin{};

    /// Adds the getter, the setter and the notifier that have ids.
    Result<> addField(const Operation& common, const TypePtr& type, const std::array<std::optional<u16>, 3>& ids);
};

/// All that a set of files defines.
struct Definitions {
    struct File {
        std::string path;
        /// "ARXML"; empty if it is none that is known.
        std::string_view format{};
    };
    struct Remark {
        Origin origin;
        std::string text;
    };
    struct Named {
        std::string name;
        TypePtr type;
        Origin origin{};
        /// A struct or a union that a DDS topic can have.
        bool ofSamples = false;
    };

    /// As the user gave them: files and folders.
    std::vector<std::string> paths{};
    std::vector<File> files{};
    std::vector<Service> services{};
    std::vector<Named> types{};
    /// What references stand for.
    std::vector<TypePtr> referred{};
    /// By service and method.
    std::map<std::pair<u16, u16>, Protection> protections{};
    std::vector<Remark> skipped{};
    /// What was read, but not quite as it stands.
    std::vector<Remark> notes{};
    std::vector<Remark> conflicts{};

    /// Notes the failure, if it is one.
    void check(const Result<>& outcome, const Origin& origin, std::string_view what);
};

/// Absent if it does not fit.
template <class T>
std::optional<T> narrowed(std::optional<u64> number)
{
    return number && *number <= std::numeric_limits<T>::max() ? std::optional(static_cast<T>(*number)) : std::nullopt;
}

/// A file, in UTF-8.
struct Source {
    std::string path;
    std::string text;
};

/// Gives a file that another one asks for, if it exists.
using SourceReader = std::function<std::optional<Source>(const std::string& path)>;

} // namespace reprowire::types
