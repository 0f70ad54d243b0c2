#pragma once

#include "core/types/arxml/model.h"

/// What the transformers do to a payload: serialization settings, E2E and SecOC. Both platforms name these alike.
namespace reprowire::types::arxml {

/// Reads SOME/IP transformation properties.
Layout layoutOf(const Element& properties);

/// Applies the transformation properties of one data prototype to the struct of the arguments. `selection` holds the
/// references that lead to that prototype, and `properties` holds the settings.
Result<TypePtr> withElementProperties(const TypePtr& arguments, const Element& selection, const Element& properties,
                                      ElementIndex& index, DataTypes& types);

/// `profile` is an END-TO-END-TRANSFORMATION-DESCRIPTION or an E-2-E-PROFILE-CONFIGURATION, and `user` has the
/// DATA-IDS.
Result<Protection> protectionOf(const Element& profile, const Element& user);

/// The bits that SecOC appends to a payload.
struct Authenticator {
    u64 freshnessBits = 0;
    u64 codeBits = 0;

    auto operator<=>(const Authenticator&) const = default;
};
Result<TypePtr> withAuthenticator(const TypePtr& arguments, Authenticator authenticator);

/// Fails if a struct has an optional member but no Data IDs, because nothing then says whether the member is there.
Result<> checkOptionalMembers(const Type& type);

} // namespace reprowire::types::arxml
