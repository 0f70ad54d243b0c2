#include "core/capture/input.h"

#include <archive.h>

namespace reprowire::capture {
namespace {

class Archive {
public:
    Archive(const File& file, const std::atomic<bool>& stop, std::atomic<u64>& consumed)
        : m_file(file), m_regular(file.isRegular()), m_stop(stop), m_consumed(consumed)
    {
        for (const auto support :
             {archive_read_support_filter_gzip, archive_read_support_filter_zstd, archive_read_support_filter_xz,
              archive_read_support_filter_lz4, archive_read_support_filter_bzip2, archive_read_support_format_raw,
              archive_read_support_format_empty})
            support(handle());
        m_status = archive_read_open(handle(), this, nullptr, &Archive::supply, nullptr);
    }

    /// Only an unpacker can fail on a regular file.
    bool isCompressed() const
    {
        return m_status != ARCHIVE_OK || archive_filter_code(handle(), 0) != ARCHIVE_FILTER_NONE;
    }

    Result<> copyTo(const Output& output)
    {
        archive_entry* entry = nullptr;
        if (m_status == ARCHIVE_OK)
            m_status = archive_read_next_header(handle(), &entry);
        while (m_status == ARCHIVE_OK && !m_stop) {
            const void* data = nullptr;
            std::size_t size = 0;
            la_int64_t offset = 0;
            m_status = archive_read_data_block(handle(), &data, &size, &offset);
            if (Result<> written = m_status == ARCHIVE_OK ? output({static_cast<const u8*>(data), size}) : Result<>{};
                !written)
                return written;
        }
        if (m_status == ARCHIVE_EOF || m_stop)
            return {};
        const char* cause = archive_error_string(handle());
        return failure("the compressed data is cut or damaged ({})", cause ? cause : "it ends early");
    }

private:
    archive* handle() const { return m_archive.get(); }

    static la_ssize_t supply(archive* /*reader*/, void* context, const void** data)
    {
        auto& self = *static_cast<Archive*>(context);
        *data = self.m_buffer.data();
        if (self.m_regular) {
            const std::size_t count = self.m_file.readAt(self.m_consumed, self.m_buffer);
            self.m_consumed += count;
            return static_cast<la_ssize_t>(count);
        }
        while (!self.m_stop) {
            if (!self.m_file.waitUntilReadable(50))
                continue;
            const i64 count = self.m_file.read(self.m_buffer);
            self.m_consumed += static_cast<u64>(std::max<i64>(count, 0));
            return count;
        }
        return 0;
    }

    std::unique_ptr<archive, decltype(&archive_read_free)> m_archive{archive_read_new(), archive_read_free};
    const File& m_file;
    bool m_regular;
    const std::atomic<bool>& m_stop;
    std::atomic<u64>& m_consumed;
    Bytes m_buffer = Bytes(std::size_t{64} << 10);
    int m_status = ARCHIVE_OK;
};

class PackedInput final : public Input {
public:
    explicit PackedInput(File file) : m_file(std::move(file)), m_total(m_file.isRegular() ? m_file.size() : 0) {}

    Result<> copyTo(const Output& output, const std::atomic<bool>& stop) override
    {
        // Captures shrink to a thousandth at the very best; what does better is made to fill the disk.
        constexpr u64 bestRatio = 5000;
        constexpr u64 harmless = u64{256} << 20;
        u64 unpacked = 0;
        return Archive(m_file, stop, m_consumed).copyTo([&](ByteView bytes) -> Result<> {
            if ((unpacked += bytes.size()) > harmless && unpacked / bestRatio > m_consumed)
                return failure("it unpacks to more than {} times its size; unpack it yourself if that is meant",
                               bestRatio);
            return output(bytes);
        });
    }

    std::optional<double> progress() const override
    {
        return m_total ? std::optional(static_cast<double>(m_consumed) / static_cast<double>(m_total)) : std::nullopt;
    }

private:
    File m_file;
    u64 m_total;
    std::atomic<u64> m_consumed = 0;
};

} // namespace

std::unique_ptr<Input> unpack(File file)
{
    return std::make_unique<PackedInput>(std::move(file));
}

bool isCompressed(const File& regularFile)
{
    const std::atomic<bool> stop = false;
    std::atomic<u64> consumed = 0;
    return Archive(regularFile, stop, consumed).isCompressed();
}

} // namespace reprowire::capture
