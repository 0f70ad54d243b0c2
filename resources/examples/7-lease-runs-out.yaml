# Provokes rtps.lease_expired.
reprowire: 1
note: A lease that runs out
steps:
  - participant: {name: listener, lease: 1s}
  - participant: {name: talker, lease: 500ms}
  - await: {state: discovered}
  - wait: 300ms
  - silence: {note: As if it had crashed; it says no goodbye, peer: talker}
  - expect: {filter: rtps.participant_name == "talker", absent: true, within: 1s}
