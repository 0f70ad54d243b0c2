#include "core/report/output.h"

#include "core/util/exceptions.h"

#include <stdexcept>
#include <utility>

namespace reprowire::report {

Result<> writeLines(const Output& output, const std::atomic<bool>& cancelled,
                    const std::function<void(const TakeLine&)>& make)
{
    constexpr std::size_t pieceSize = 1 << 20;
    std::string piece;
    const auto take = [&](std::string_view line) {
        throwIfCancelled(cancelled);
        piece += line;
        if (piece.size() < pieceSize)
            return;
        if (const Result<> written = output(std::exchange(piece, {})); !written)
            throw std::runtime_error(written.error());
    };
    return catchExceptions([&] {
        make(take);
        return output(piece);
    });
}

} // namespace reprowire::report
