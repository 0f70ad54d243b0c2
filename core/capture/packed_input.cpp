#include "core/capture/blf.h"
#include "core/capture/input.h"
#include "core/capture/pcap_reader.h"
#include "core/capture/pcapng.h"

#include <archive.h>
#include <zlib.h>

#include <cerrno>
#include <new>
#include <stdexcept>

namespace reprowire::capture {
namespace {

bool startsCapture(ByteView magic)
{
    return PcapReader::variantOf(magic) || isBlf(magic) ||
           load<u32>(magic.data(), ByteOrder::Big) == pcapng::sectionHeader;
}

class Archive {
public:
    Archive(const platform::File& file, const std::atomic<bool>& stop, std::atomic<u64>& consumed)
        : m_file(file), m_regular(file.isRegular()), m_stop(stop), m_consumed(consumed)
    {
        if (!handle())
            throw std::bad_alloc();
        for (const auto support :
             {archive_read_support_filter_gzip, archive_read_support_filter_zstd, archive_read_support_filter_xz,
              archive_read_support_filter_lz4, archive_read_support_filter_bzip2, archive_read_support_format_raw,
              archive_read_support_format_zip_streamable, archive_read_support_format_empty})
            support(handle());
        call([this] { return archive_read_open(handle(), this, nullptr, &Archive::supply, nullptr); });
    }

    /// Opening a regular file fails only in a decompressor, so a failure also means that the file is compressed.
    bool isCompressed() const
    {
        return m_status != ARCHIVE_OK || archive_filter_code(handle(), 0) != ARCHIVE_FILTER_NONE;
    }

    Result<> copyTo(const Output& output)
    {
        archive_entry* entry = nullptr;
        if (m_status == ARCHIVE_OK)
            call([&] { return archive_read_next_header(handle(), &entry); });
        if (m_status == ARCHIVE_OK && archive_format(handle()) == ARCHIVE_FORMAT_ZIP)
            return copyFromZip(output);
        const bool isGzip = archive_filter_code(handle(), 0) == ARCHIVE_FILTER_GZIP;
        uLong crc = 0;
        u32 size = 0;
        return copyEntry([&](ByteView bytes) {
                   crc = isGzip ? crc32_z(crc, bytes.data(), bytes.size()) : 0;
                   size += static_cast<u32>(bytes.size());
                   return output(bytes);
               })
            .and_then([&]() -> Result<> {
                // libarchive does not check the CRC of gzip. The size in the trailer shows that the file is a single
                // stream.
                if (isGzip && !m_stop && load<u32>(&m_lastBytes[4], ByteOrder::Little) == size &&
                    load<u32>(m_lastBytes.data(), ByteOrder::Little) != crc)
                    return failure("the CRC of the gzip file is wrong, so some of its bytes are damaged");
                return {};
            });
    }

private:
    static constexpr std::size_t trailerSize = 8;

    /// Copies the first capture of the zip. Other files, such as notes, are passed over.
    Result<> copyFromZip(const Output& output)
    {
        int captures = 0;
        for (archive_entry* entry = nullptr; m_status == ARCHIVE_OK && !m_stop;
             call([&] { return archive_read_next_header(handle(), &entry); })) {
            std::array<u8, 4> magic{};
            if (archive_read_data(handle(), magic.data(), magic.size()) != 4 || !startsCapture(magic))
                continue;
            if (++captures > 1)
                return failure("the zip file holds several captures, and only the first was read; unpack it to open "
                               "them together");
            if (Result<> copied = output(magic).and_then([&] { return copyEntry(output); }); !copied)
                return copied;
        }
        return captures > 0 ? outcome() : failure("the zip file holds no pcap, pcapng or BLF capture that can be read");
    }

    Result<> copyEntry(const Output& output)
    {
        const bool isZip = archive_format(handle()) == ARCHIVE_FORMAT_ZIP;
        for (Bytes piece(isZip ? m_buffer.size() : 0); m_status == ARCHIVE_OK && !m_stop;) {
            const void* data = piece.data();
            std::size_t size = 0;
            la_int64_t offset = 0;
            call([&] {
                if (!isZip)
                    return archive_read_data_block(handle(), &data, &size, &offset);
                // This function goes on after the bytes that it gave for the magic number.
                const la_ssize_t count = archive_read_data(handle(), piece.data(), piece.size());
                size = static_cast<std::size_t>(count);
                return count > 0 ? ARCHIVE_OK : count == 0 ? ARCHIVE_EOF : ARCHIVE_FATAL;
            });
            if (Result<> written = m_status == ARCHIVE_OK ? output({static_cast<const u8*>(data), size}) : Result<>{};
                !written)
                return written;
        }
        return outcome();
    }

    Result<> outcome() const
    {
        if (const Result<> read = m_file.checkReads(); !read)
            throw std::runtime_error(read.error());
        if (m_status == ARCHIVE_EOF || m_stop)
            return {};
        if (const char* cause = archive_error_string(handle()))
            return failure("the compressed data is cut or damaged ({})", std::string_view(cause));
        return failure("the compressed data is cut short");
    }

    archive* handle() const { return m_archive.get(); }

    /// Some of libarchive's decompressors report a failed allocation as damaged data, so `errno` must tell them apart.
    template <class Function>
    void call(const Function& function)
    {
        errno = 0;
        m_status = function();
        if (m_status < ARCHIVE_OK && (errno == ENOMEM || archive_errno(handle()) == ENOMEM))
            throw std::bad_alloc();
    }

    la_ssize_t consume(std::size_t count)
    {
        m_consumed += count;
        const ByteView last = ByteView(m_buffer).first(count).last(std::min(count, trailerSize));
        std::ranges::copy(last, std::shift_left(m_lastBytes.begin(), m_lastBytes.end(), std::ssize(last)));
        return static_cast<la_ssize_t>(count);
    }

    static la_ssize_t supply(archive* /*reader*/, void* context, const void** data)
    {
        auto& self = *static_cast<Archive*>(context);
        *data = self.m_buffer.data();
        if (self.m_regular) {
            return self.consume(self.m_file.readAt(self.m_consumed, self.m_buffer));
        }
        while (!self.m_stop) {
            if (!self.m_file.waitUntilReadable(50))
                continue;
            return self.consume(self.m_file.read(self.m_buffer));
        }
        return 0;
    }

    std::unique_ptr<archive, decltype(&archive_read_free)> m_archive{archive_read_new(), archive_read_free};
    const platform::File& m_file;
    bool m_regular;
    const std::atomic<bool>& m_stop;
    std::atomic<u64>& m_consumed;
    Bytes m_buffer = Bytes(std::size_t{64} << 10);
    std::array<u8, trailerSize> m_lastBytes{};
    int m_status = ARCHIVE_OK;
};

class PackedInput final : public Input {
public:
    explicit PackedInput(platform::File file) : m_file(std::move(file)), m_total(m_file.isRegular() ? m_file.size() : 0)
    {
    }

    Result<> copyTo(const Output& output, const std::atomic<bool>& stop) override
    {
        // Real captures compress by a factor of 1,000 at most. A file with a far higher ratio is made to fill the disk.
        constexpr u64 bestRatio = 5000;
        constexpr u64 harmless = u64{256} << 20;
        u64 unpacked = 0;
        return Archive(m_file, stop, m_consumed).copyTo([&](ByteView bytes) -> Result<> {
            if ((unpacked += bytes.size()) > harmless && unpacked / bestRatio > m_consumed)
                return failure("the file unpacks to more than {} times its size; if you trust it, unpack it first",
                               bestRatio);
            return output(bytes);
        });
    }

    std::optional<double> progress() const override
    {
        return m_total ? std::optional(static_cast<double>(m_consumed) / static_cast<double>(m_total)) : std::nullopt;
    }

private:
    platform::File m_file;
    u64 m_total;
    std::atomic<u64> m_consumed = 0;
};

} // namespace

std::unique_ptr<Input> unpack(platform::File file)
{
    return std::make_unique<PackedInput>(std::move(file));
}

bool isCompressed(const platform::File& regularFile)
{
    if (std::array<u8, 4> head{}; regularFile.readAt(0, head) == head.size() && asText(head) == "PK\x03\x04")
        return true;
    const std::atomic<bool> stop = false;
    std::atomic<u64> consumed = 0;
    return Archive(regularFile, stop, consumed).isCompressed();
}

} // namespace reprowire::capture
