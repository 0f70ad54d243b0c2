# Provokes rtps.guid_collision.
reprowire: 1
note: A duplicate GUID
steps:
  - participant: {name: first, prefix: 00000001 00000002 00000003}
  - participant: {note: As on two ECUs that were flashed from one image, name: second, prefix: 00000001 00000002 00000003}
  - wait: 300ms
  - expect: {note: Each takes the other for itself, filter: rtps.sm.id == HEARTBEAT, absent: true, within: 200ms}
