# Provokes someip.tp_incomplete.
reprowire: 1
note: A missing TP segment
steps:
  - someip_server: {service: 0x1234}
  - someip_client: {service: 0x1234}
  - subscribe: {eventgroup: 1}
  - await: {state: subscribed}
  - fault: {note: The second of three segments is lost, peer: server, match: someip.tp.offset == 1392, drop: true}
  - notify: {event: 0x8001, payload: {fill: count, size: 4000}}
  - expect: {note: The event never becomes whole, filter: someip.methodid == 0x8001 and someip.messagetype.tp == 0, absent: true, within: 300ms}
  - notify: {note: The next one does, event: 0x8001, payload: {fill: count, size: 4000}}
  - await: {peer: client, state: received}
  - wait: {note: Time for a receiver to give the first up, for: 1s}
