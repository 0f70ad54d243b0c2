#pragma once

#include <fastcdr/Cdr.h>

#include <cstddef>

/// Hides the differences between Fast CDR 1 (Debian 12) and Fast CDR 2 (Debian 13).
namespace fast_cdr {

using eprosima::fastcdr::Cdr;
using eprosima::fastcdr::FastBuffer;

#if __has_include(<fastcdr/CdrEncoding.hpp>)
constexpr int majorVersion = 2;
constexpr auto xcdr1 = eprosima::fastcdr::CdrVersion::XCDRv1;

inline std::size_t bytesWritten(const Cdr& cdr)
{
    return cdr.get_serialized_data_length();
}
#else
constexpr int majorVersion = 1;
constexpr auto xcdr1 = Cdr::DDS_CDR;

inline std::size_t bytesWritten(const Cdr& cdr)
{
    return cdr.getSerializedDataLength();
}
#endif

} // namespace fast_cdr
