#pragma once

#include "core/types/type.h"
#include "core/util/time_text.h"

#include <functional>

namespace reprowire::types {

/// The E2E protection of a message. Only a definition can give it, because nothing on the wire names the profile.
struct Protection {
    enum class IdMode : u8 { Both, Alternating, Low, Nibble };

    /// Stands for vsomeip's own profile, which is a CRC-32 with no counter.
    static constexpr u8 crc32Profile = 32;

    u8 profile = 4;
    u32 dataId = 0;
    /// The list of Data IDs, for profiles 2 and 22.
    std::array<u8, 16> dataIds{};
    /// The Data ID mode, for profiles 1 and 11.
    IdMode mode = IdMode::Both;
    /// The offset in the message at which the protected data starts.
    u32 start = 8;
    /// The offset of the E2E header, in bytes from `start`.
    u32 offset = 8;
    /// For profiles 1 and 11: the positions of the counter and of the Data ID nibble, in bits from the CRC.
    i32 counterBit = 8;
    i32 nibbleBit = 12;
    /// Only for profile 5.
    bool bigEndianCrc = false;
    /// A larger step of the counter counts as a wrong sequence. With 0, any step forward is accepted.
    u32 largestStep = 0;
    /// Follows the conventions of vsomeip: the application's arguments include room for the E2E header, and the top
    /// byte of the Data ID is the instance id.
    bool ofVsomeip = false;

    /// Other instances of the service have these Data IDs.
    std::set<u32> otherDataIds{};

    auto operator<=>(const Protection&) const = default;
};

/// "4" or "CRC32"
std::string profileName(u8 profile);

/// A method, an event, or the getter, setter or notifier of a field.
struct Operation {
    enum class Kind : u8 { Method, FireAndForget, Event, Getter, Setter, Notifier };

    std::string name;
    Kind kind = Kind::Method;
    u16 id = 0;
    /// Structs of the arguments, or null if the arguments are unknown. The arguments of an event are in `out`.
    TypePtr in{};
    TypePtr out{};
    TypePtr error{};
    Layout layout{};
    Origin origin{};
    /// For a getter, a setter or a notifier: the name of the field that it belongs to.
    std::string fieldName{};
    /// Why the payload is not decoded: something affects its layout, and is missing or not understood.
    std::string notDecoded{};
    /// The protection of the request, and that of the response or the event. See also `Definitions::protections`.
    std::array<std::optional<Protection>, 2> protections{};
    /// For an event: the eventgroups that have it, and its cycle time if it is cyclic.
    std::set<u16> eventgroups{};
    std::optional<Nanoseconds> cycle{};
    /// The file allows two layouts, and this is the second one. It is used for the messages that it fits better.
    bool isAlternative = false;

    /// False if the file gives only a name.
    bool isDescribed() const { return in || out || !notDecoded.empty(); }
    bool isEvent() const { return kind == Kind::Event || kind == Kind::Notifier; }
};

struct Service {
    std::string name;
    u16 id = 0;
    std::optional<u8> major{};
    u32 minor = 0;
    std::vector<Operation> operations{};
    std::map<u16, std::string> eventgroups{};
    /// The ports at which the service is offered. The flag is true for TCP.
    std::vector<std::pair<bool, u16>> ports{};
    Origin origin{};

    /// Adds the operation, and returns `arguments`. If that is an error, the operation is added as not decoded.
    Result<> add(Operation operation, Result<> arguments);
    /// Adds the operations of a field in the same way. `ids` are those of the getter, the setter and the notifier; each
    /// may be absent.
    Result<> addField(const Operation& common, const Result<TypePtr>& type,
                      const std::array<std::optional<u16>, 3>& ids);
    /// Says that the event or the notifier with that id is in the eventgroup.
    void addToEventgroup(u16 event, u16 eventgroup);
};

/// Everything that a set of definition files defines.
struct Definitions {
    struct LoadedFile {
        std::string path;
        /// The name of the format, such as "ARXML".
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
        /// True for a struct or a union that can be the type of a DDS topic.
        bool ofSamples = false;
    };

    /// The files and folders as the user gave them.
    std::vector<std::string> paths{};
    std::vector<LoadedFile> files{};
    std::vector<Service> services{};
    std::vector<Named> types{};
    /// Owns the types that references point to, since a reference is only a weak pointer.
    std::vector<TypePtr> referred{};
    /// For operations that have no protection of their own. The key is the service id and the method id.
    std::map<std::pair<u16, u16>, Protection> protections{};
    /// The macros that are set for all IDL files, as `#define` lines.
    std::string idlMacros{};
    std::vector<Remark> skipped{};
    /// Remarks on definitions that were read, but only in part or with an assumption.
    std::vector<Remark> notes{};
    std::vector<Remark> conflicts{};

    /// If `outcome` is an error, adds `name` to `skipped` with that error as the reason.
    void check(const Result<>& outcome, const Origin& origin, std::string_view name);
    /// Adds a whole file to `skipped`.
    void skipFile(const Origin& origin, std::string_view reason);
};

/// The number as a `T`, or nothing if it is absent or too large.
template <class T>
std::optional<T> narrowed(std::optional<u64> number)
{
    return number && *number <= std::numeric_limits<T>::max() ? std::optional(static_cast<T>(*number)) : std::nullopt;
}

/// A definition file. Its text has been converted to UTF-8.
struct SourceFile {
    std::string path;
    std::string text;
};

/// Reads a file that another file includes or imports. Returns nothing if the file cannot be read.
using SourceReader = std::function<std::optional<SourceFile>(const std::string& path)>;

} // namespace reprowire::types
