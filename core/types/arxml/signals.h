#pragma once

#include "core/types/arxml/model.h"

/// Payloads whose values lie at the bit positions of an I-SIGNAL-I-PDU.
namespace reprowire::types::arxml {

/// The I-SIGNAL-TO-I-PDU-MAPPINGs of the PDU's signals. Those of signal groups are left out.
std::vector<Element> signalMappingsOf(const Element& pdu);

/// `prototype` is the data element that the signal carries. It may be null.
Result<Member> signalOf(const Element& mapping, const Element& prototype, ElementIndex& index, DataTypes& types);
/// The struct of the signals of a PDU, without those in its first `skipped` bytes.
Result<TypePtr> structOfSignals(const Element& pdu, std::vector<Member> members, u32 skipped = 0);

std::optional<Nanoseconds> cycleOf(const Element& pdu);
/// A time in seconds. It is absent unless it is positive.
std::optional<Nanoseconds> periodOf(const Element& seconds);

} // namespace reprowire::types::arxml
