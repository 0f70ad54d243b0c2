#pragma once

#include "core/analysis/delivery.h"
#include "ui/common/style.h"

namespace reprowire::ui {

inline Tone toneOf(analysis::Severity severity)
{
    return severity == analysis::Severity::Error     ? Tone::Error
           : severity == analysis::Severity::Warning ? Tone::Warning
                                                     : Tone::Info;
}

inline Tone toneOf(analysis::Verdict verdict)
{
    return verdict == analysis::Verdict::Ok       ? Tone::Good
           : verdict == analysis::Verdict::Failed ? Tone::Error
                                                  : Tone::Muted;
}

} // namespace reprowire::ui
