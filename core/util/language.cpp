#include "core/util/language.h"

#include "core/wire/interned.h"

#include <QCoreApplication>

#include <atomic>

namespace reprowire {
namespace {

std::atomic<bool> isTranslating = false;

} // namespace

void startTranslating()
{
    isTranslating = true;
}

std::string_view translated(std::string_view english, const char* context)
{
    if (!isTranslating.load(std::memory_order_relaxed))
        return english;
    const std::string source(english);
    const QString found = QCoreApplication::translate(context, source.c_str());
    return found == QString::fromUtf8(source.c_str()) ? english : wire::intern(found.toStdString());
}

std::string phraseOf(fmt::string_view english, fmt::format_args arguments)
{
    return fmt::vformat(translated(std::string_view(english.data(), english.size())), arguments);
}

} // namespace reprowire
