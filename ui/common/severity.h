#pragma once

#include "core/analysis/finding.h"
#include "ui/common/style.h"

namespace reprowire::ui {

inline Tone toneOf(analysis::Severity severity)
{
    return severity == analysis::Severity::Error     ? Tone::Error
           : severity == analysis::Severity::Warning ? Tone::Warning
                                                     : Tone::Info;
}

} // namespace reprowire::ui
