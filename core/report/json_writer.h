#pragma once

#include "core/report/output.h"
#include "core/util/bytes.h"

namespace reprowire::report {

/// Writes JSON without keeping it, in the layout of `textOf(Json)`. It throws if the output fails.
class JsonWriter {
public:
    explicit JsonWriter(const Output& output) : m_output(output) {}

    /// `fill` writes the members or the elements.
    template <class Fill>
    void object(const Fill& fill)
    {
        open('{');
        fill();
        close('}');
    }
    template <class Fill>
    void array(const Fill& fill)
    {
        open('[');
        fill();
        close(']');
    }
    /// The name of the next value.
    JsonWriter& key(std::string_view name);
    void text(std::string_view value);
    void integer(i64 value);
    void real(double value);
    void boolean(bool value) { literal(value ? "true" : "false"); }
    void null() { literal("null"); }
    void finish();

private:
    void open(char bracket);
    void close(char bracket);
    void startValue();
    void literal(std::string_view value);
    void flush();

    const Output& m_output;
    std::string m_text;
    std::size_t m_depth = 0;
    /// The innermost object or array has nothing yet.
    bool m_isEmpty = true;
    bool m_followsKey = false;
};

} // namespace reprowire::report
